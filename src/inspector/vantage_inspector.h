/* An inspector for any game that has Dear ImGui 1.86 or later. Compile vantage_inspector.cpp into the game.
 * With VTG_INSPECTOR_NO_LUA defined it needs only the core, and has no Keep button. */
#ifndef VANTAGE_INSPECTOR_H
#define VANTAGE_INSPECTOR_H

#include <vantage/lua.h>

typedef struct vtg_inspector vtg_inspector;

typedef struct vtg_inspected {
    vtg_world *world;
    vtg_script *const *scripts; /* whose files Keep may write */
    size_t script_count;
    float pixel_scale; /* ImGui's units for each pixel of a view; 0 is taken for 1 */
} vtg_inspected;

VTG_EXTERN vtg_inspector *vtg_inspector_create(void);
/* Call it once in a frame: after the world's step, and between ImGui's NewFrame and Render. If the world is
 * another than last time, as when a replay starts again, the values that have not been kept are set in that
 * one. */
VTG_EXTERN void vtg_inspector_draw(vtg_inspector *inspector, const vtg_inspected *game);
/* For when it stops being drawn: ends a solo, and stops the view explaining. Changed values stay. */
VTG_EXTERN void vtg_inspector_hide(vtg_inspector *inspector, vtg_world *world);
VTG_EXTERN void vtg_inspector_destroy(vtg_inspector *inspector);

#endif
