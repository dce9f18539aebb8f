/* The inspector, in the viewer's window. A build with no Dear ImGui has no_panel.c in place of panel.cpp. */
#ifndef VTG_APP_PANEL_H
#define VTG_APP_PANEL_H

#include <SDL.h>
#include <vantage/lua.h>

typedef struct panel panel;

/* It needs the window's OpenGL context. NULL if the build has none, which the other calls accept. */
VTG_EXTERN panel *panel_open(void);
VTG_EXTERN void panel_close(panel *p);
/* Returns whether the event was the panel's alone. */
VTG_EXTERN bool panel_event(panel *p, const SDL_Event *e);
/* `scale` is the window's pixels for each of a view's. */
VTG_EXTERN void panel_draw(panel *p, vtg_world *world, vtg_script *script, int width, int height,
                           float scale);
VTG_EXTERN void panel_hide(panel *p, vtg_world *world);

#endif
