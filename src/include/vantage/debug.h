/* Lines and labels that show what a view's cameras are doing, for the host to draw. */
#ifndef VANTAGE_DEBUG_H
#define VANTAGE_DEBUG_H

#include <vantage/types.h>

/* Colours are 0xRRGGBB. Every callback is optional, and none may change the world. */
typedef struct vtg_painter {
    size_t size; /* set by vtg_default_painter */
    void *user;
    void (*line)(void *user, vtg_vec3 from, vtg_vec3 to, uint32_t colour);
    void (*label)(void *user, vtg_vec3 at, const char *text, uint32_t colour);
    /* Dead zones and limits, in pixels. */
    void (*screen_line)(void *user, float x0, float y0, float x1, float y1, uint32_t colour);
} vtg_painter;

static inline vtg_painter vtg_default_painter(void *user) {
    vtg_painter painter = {sizeof painter, user, NULL, NULL, NULL};
    return painter;
}

/* Frusta, pivots, booms and their hits, foresight, whiskers, zones, paths, confiners and groups. */
VTG_API vtg_result vtg_debug_draw(vtg_world *world, vtg_id view, const vtg_painter *painter);
/* These add to this frame's drawing, from any stage. What is added between two steps lasts through the next.
 * A label keeps its first 63 bytes. */
VTG_API vtg_result vtg_draw_line(vtg_world *world, vtg_vec3 from, vtg_vec3 to, uint32_t colour);
VTG_API vtg_result vtg_draw_sphere(vtg_world *world, vtg_vec3 centre, float radius, uint32_t colour);
VTG_API vtg_result vtg_draw_label(vtg_world *world, vtg_vec3 at, const char *text, uint32_t colour);
/* What the library's own colours mean, in a few words each. NULL past the last. */
VTG_API const char *vtg_debug_legend(size_t index, uint32_t *colour);

/* Gives this frame's value of a line in the charts. A view's `explain` method lists up to 16. The name is 1
 * to 63 bytes. */
VTG_API vtg_result vtg_plot(vtg_world *world, const char *name, double number);

#endif
