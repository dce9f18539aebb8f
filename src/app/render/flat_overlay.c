#include "render/flat_overlay.h"

#include <stb_easy_font.h>

enum { TEXT_SCALE = 2, MAX_LINE = 400 };

void overlay_prepare(overlay *o) {
    *o = (overlay){program_make("uniform mat4 to_clip; in vec3 position; in vec4 colour; out vec4 paint;"
                                "void main() { paint = colour; gl_Position = to_clip * vec4(position, 1); }",
                                "in vec4 paint; out vec4 pixel; void main() { pixel = paint; }")};
    stb_easy_font_spacing(-0.5f);
}

void overlay_free(overlay *o) {
    free(o->lines.vertices);
    free(o->triangles.vertices);
}

static void add(strokes *s, vertex v) {
    if (s->count == s->capacity)
        s->vertices = resize(s->vertices, (s->capacity = 2 * s->capacity + 1024) * sizeof v);
    s->vertices[s->count++] = v;
}

void overlay_line(overlay *o, vtg_vec3 from, vtg_vec3 to, uint32_t colour) {
    add(&o->lines, vertex_of(from, colour, 1));
    add(&o->lines, vertex_of(to, colour, 1));
}

void overlay_panel(overlay *o, float x, float y, float width, float height, uint32_t colour, float opacity) {
    static const int corners[] = {0, 1, 3, 0, 3, 2};
    for (size_t i = 0; i < COUNT(corners); i++)
        add(&o->triangles,
            vertex_of(vtg_vec(corners[i] & 1 ? x + width : x, corners[i] & 2 ? y + height : y, 0), colour,
                      opacity));
}

/* The font has printable ASCII only, so any other character shows as one question mark. */
static char *printable(const char *text, char line[MAX_LINE]) {
    size_t length = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at && length + 1 < MAX_LINE; at++)
        if ((*at & 0xc0) != 0x80) line[length++] = (char)(*at < ' ' ? ' ' : *at > '~' ? '?' : *at);
    line[length] = 0;
    return line;
}

float text_width(const char *text) {
    return TEXT_SCALE * (float)stb_easy_font_width(printable(text, (char[MAX_LINE]){0}));
}

void overlay_text(overlay *o, float x, float y, const char *text, uint32_t colour) {
    static vertex quads[MAX_LINE * 40][4];
    int count = stb_easy_font_print(0, 0, printable(text, (char[MAX_LINE]){0}), NULL, quads, sizeof quads);
    for (int i = 0; i < count; i++) {
        vtg_vec3 low = vtg_scale(quads[i][0].position, TEXT_SCALE);
        vtg_vec3 size = vtg_sub(vtg_scale(quads[i][2].position, TEXT_SCALE), low);
        overlay_panel(o, roundf(x) + low.x, roundf(y) + low.y, size.x, size.y, colour, 1);
    }
}

void overlay_flush(overlay *o, const float to_clip[16]) {
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glLineWidth(2);
    glUseProgram(o->program);
    program_matrix(o->program, "to_clip", to_clip);
    batch_fill(&o->batch, o->lines.vertices, o->lines.count);
    batch_draw(&o->batch, GL_LINES);
    batch_fill(&o->batch, o->triangles.vertices, o->triangles.count);
    batch_draw(&o->batch, GL_TRIANGLES);
    o->lines.count = o->triangles.count = 0;
    glDisable(GL_BLEND);
}

void overlay_flush_pixels(overlay *o, float width, float height) {
    overlay_flush(o, (float[16]){2 / width, 0, 0, 0, 0, -2 / height, 0, 0, 0, 0, 1, 0, -1, 1, 0, 1});
}
