/* The little of OpenGL that the two renderers share. */
#ifndef VTG_APP_GL_H
#define VTG_APP_GL_H

#include "base/support.h"
#include "render/program.h"

typedef struct vertex {
    vtg_vec3 position;
    uint8_t colour[4];
} vertex;

typedef struct batch {
    GLuint array, buffer;
    GLsizei count;
} batch;

static inline vertex vertex_of(vtg_vec3 position, uint32_t colour, float opacity) {
    return (vertex){
        position,
        {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour, (uint8_t)(255 * opacity)}};
}

void batch_fill(batch *b, const vertex *vertices, size_t count);
void batch_draw(const batch *b, GLenum mode);

#endif
