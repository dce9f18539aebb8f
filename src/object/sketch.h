/* What a class's `draw` slot draws with. Coordinates are Vantage's own. */
#ifndef VTG_OBJECT_SKETCH_H
#define VTG_OBJECT_SKETCH_H

#include "object/class.h"

/* vtg_debug_legend says what each means. */
enum {
    COLOUR_ACTIVE = 0xffd23f,
    COLOUR_OTHER = 0x9fb4c7,
    COLOUR_PIVOT = 0xff4fd8,
    COLOUR_HIT = 0xff5a4e,
    COLOUR_GUIDE = 0x53c4ff,
    COLOUR_FORESEEN = 0x3fe0d0,
    COLOUR_WHISKER = 0xffa45c,
    COLOUR_BOUNDS = 0xd98cff,
    COLOUR_VOLUME = 0x5fe08a,
    COLOUR_FADE = 0x2f8f52
};

typedef struct sketch {
    vtg_painter painter;
    float x, y, width, height; /* the view, in pixels */
    vtg_vec3 eye;
    bool on_show; /* the object belongs to the active camera, so its zones apply to the screen */
} sketch;

void sketch_line(const sketch *s, vtg_vec3 from, vtg_vec3 to, uint32_t colour);
void sketch_label(const sketch *s, vtg_vec3 at, const char *text, uint32_t colour);
void sketch_sphere(const sketch *s, vtg_vec3 centre, float radius, uint32_t colour);
/* Joins two rings of four corners, as for a box or a frustum. */
void sketch_cage(const sketch *s, const vtg_vec3 corners[8], uint32_t colour);
/* A rectangle on the screen; centre and full size are fractions of the view. */
void sketch_zone(const sketch *s, float x, float y, float width, float height, uint32_t colour);

#endif
