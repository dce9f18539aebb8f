/* SDL2 input. pkg-config: vantage-sdl2. */
#ifndef VANTAGE_SDL2_H
#define VANTAGE_SDL2_H

#include <SDL.h>
#include <vantage/types.h>

/* Queues keyboard and mouse events as device 0, and a game controller's as 1 plus its player index. It
 * opens and closes controllers as they come and go. Other events are ignored. */
VTG_API vtg_result vtg_sdl_event(vtg_world *world, const SDL_Event *event);
/* Captures, frees, shows or hides the mouse, as the view's active InputCursor wants. Call it after a step. */
VTG_API vtg_result vtg_sdl_apply_mouse(vtg_world *world, vtg_id view);

#endif
