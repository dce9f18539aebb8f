#include "world/drawing.h"

enum { MAX_STROKES = 16384 };

vtg_result drawing_add(core *c, const stroke *added) {
    if (c->strokes.size >= MAX_STROKES * sizeof *added)
        return FAIL(&c->store.heap, VTG_ERROR_LIMIT, "draw: a frame holds at most %d", MAX_STROKES);
    stroke *place = buffer_grow(&c->store.heap, &c->strokes, sizeof *place);
    if (!place) return VTG_ERROR_MEMORY;
    *place = *added;
    return VTG_OK;
}

/* A painter may add more, which can move the list. */
void drawing_show(const core *c, const sketch *pen) {
    for (size_t i = 0, count = c->strokes.size / sizeof(stroke); i < count; i++) {
        stroke each = ((const stroke *)c->strokes.data)[i];
        if (each.kind == LINE_STROKE) sketch_line(pen, each.at, each.to, each.colour);
        if (each.kind == SPHERE_STROKE) sketch_sphere(pen, each.at, each.radius, each.colour);
        if (each.kind == LABEL_STROKE) sketch_label(pen, each.at, each.text, each.colour);
    }
}

void drawing_begin_frame(core *c) {
    c->strokes.size -= c->strokes_shown;
    memmove(c->strokes.data, (char *)c->strokes.data + c->strokes_shown, c->strokes.size);
}
