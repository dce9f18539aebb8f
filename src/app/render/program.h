/* Shader programs. This part of gl.c is for C++ too. */
#ifndef VTG_APP_PROGRAM_H
#define VTG_APP_PROGRAM_H

#include <epoxy/gl.h>
#include <vantage/types.h>

/* The sources leave out the #version line. The attributes are `position` and `colour`. */
VTG_EXTERN GLuint program_make(const char *vertex_source, const char *fragment_source);
VTG_EXTERN void program_matrix(GLuint program, const char *name, const float matrix[16]);

#endif
