#include "render/gl.h"

GLuint program_make(const char *vertex_source, const char *fragment_source) {
    GLuint program = glCreateProgram();
    GLint linked;
    char log[1024];
    for (int i = 0; i < 2; i++) {
        const char *parts[] = {"#version 330 core\n", i ? fragment_source : vertex_source};
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 2, parts, NULL);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &linked);
        if (!linked) complain("a shader does not compile: %s", log);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glBindAttribLocation(program, 0, "position");
    glBindAttribLocation(program, 1, "colour");
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        complain("a shader does not build: %s", log);
    }
    return program;
}

void program_matrix(GLuint program, const char *name, const float matrix[16]) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, matrix);
}

void batch_fill(batch *b, const vertex *vertices, size_t count) {
    if (!b->array) {
        glGenVertexArrays(1, &b->array);
        glGenBuffers(1, &b->buffer);
    }
    glBindVertexArray(b->array);
    glBindBuffer(GL_ARRAY_BUFFER, b->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *vertices), vertices, GL_DYNAMIC_DRAW);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof *vertices, NULL);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof *vertices,
                          (void *)offsetof(vertex, colour)); // NOLINT(performance-no-int-to-ptr)
    b->count = (GLsizei)count;
}

void batch_draw(const batch *b, GLenum mode) {
    glBindVertexArray(b->array);
    glDrawArrays(mode, 0, b->count);
}
