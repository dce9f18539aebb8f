/* Small helpers that all of the program uses. */
#ifndef VTG_APP_SUPPORT_H
#define VTG_APP_SUPPORT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vantage/lua.h>
#include <vantage/vantage.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define PI 3.14159265358979323846f

enum { EXIT_FAULT = 1, EXIT_USAGE = 2 };

/* Prints "vantage: ..." and returns false. */
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Like realloc, but the program ends if there is no memory. */
void *resize(void *block, size_t size);
double now_seconds(void);

/* From 0 up to 1. */
static inline float random_share(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (float)((*state ^ *state >> 29) * 0xbf58476d1ce4e5b9u >> 40) / (1 << 24);
}

/* Nil, or zero, if the object has no such property. */
vtg_value property_of(vtg_world *world, vtg_id object, const char *name);
vtg_id object_in(vtg_world *world, vtg_id object, const char *name);
float number_in(vtg_world *world, vtg_id object, const char *name);
bool flag_in(vtg_world *world, vtg_id object, const char *name);
/* Nil if it has none. */
vtg_value map_entry(vtg_value map, const char *name);
/* The view's, until the next call on the world. */
vtg_value explanation_of(vtg_world *world, vtg_id view);
/* False if the provider has no pose. */
bool pose_of(vtg_world *world, vtg_id object, vtg_transform *pose);
/* The History that a ReplayDirector is playing, or 0. */
vtg_id history_on_show(vtg_world *world);
/* The target, or in a replay its ghost. 0 if the replay has none. */
vtg_id shown_for(vtg_world *world, vtg_id target);
bool is_a(vtg_world *world, vtg_id object, const char *class_name);
/* Its name, else its class. */
const char *label_of(vtg_world *world, vtg_id object);
bool param_flag(vtg_world *world, const char *name, bool otherwise);
const char *param_text(vtg_world *world, const char *name, const char *otherwise);
/* The view after this one, or the first for 0. */
vtg_id next_view(vtg_world *world, vtg_id view);

static inline float clampf(float x, float low, float high) { return fminf(fmaxf(x, low), high); }

static inline vtg_vec3 heading_vector(float yaw) { return vtg_vec(-sinf(yaw), 0, -cosf(yaw)); }

static inline float yaw_along(vtg_vec3 way) { return atan2f(-way.x, -way.z); }

static inline vtg_vec3 raised(vtg_vec3 v, float by) { return vtg_vec(v.x, v.y + by, v.z); }

float angle_between(vtg_quat a, vtg_quat b);

#endif
