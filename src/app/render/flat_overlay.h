/* Unlit lines, panels and text, gathered and then drawn together. */
#ifndef VTG_APP_OVERLAY_H
#define VTG_APP_OVERLAY_H

#include "render/gl.h"

enum {
    LINE_HEIGHT = 22,
    WHITE = 0xffffff,
    GREY = 0xb8c4d0,
    YELLOW = 0xffd23f,
    RED = 0xff7b72,
    GREEN = 0x7ee2a8,
    INK = 0x10161d
};

typedef struct strokes {
    vertex *vertices;
    size_t count, capacity;
} strokes;

typedef struct overlay {
    GLuint program;
    batch batch;
    strokes lines, triangles;
} overlay;

void overlay_prepare(overlay *o);
void overlay_free(overlay *o);
void overlay_line(overlay *o, vtg_vec3 from, vtg_vec3 to, uint32_t colour);
/* These are in pixels. */
void overlay_panel(overlay *o, float x, float y, float width, float height, uint32_t colour, float opacity);
void overlay_text(overlay *o, float x, float y, const char *text, uint32_t colour);
float text_width(const char *text);
/* Draws what was gathered: in the world, or over a picture of this many pixels. */
void overlay_flush(overlay *o, const float to_clip[16]);
void overlay_flush_pixels(overlay *o, float width, float height);

#endif
