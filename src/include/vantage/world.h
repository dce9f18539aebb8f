/* A world holds cameras, targets, views and colliders, and steps them. */
#ifndef VANTAGE_WORLD_H
#define VANTAGE_WORLD_H

#include <vantage/types.h>

/* The host's axes, as unit vectors along its X, Y or Z. Unreal's are right {0, 1, 0}, up {0, 0, 1},
 * forward {1, 0, 0} and 100 units per metre. */
typedef struct vtg_space {
    vtg_vec3 right, up, forward;
    float units_per_metre;
} vtg_space;

/* OpenGL: all false. Direct3D and Metal: zero_to_one. Vulkan: zero_to_one and flip_y. */
typedef struct vtg_projection {
    bool zero_to_one;  /* clip depth runs from 0 to 1, not from -1 to 1 */
    bool flip_y;       /* clip +Y is down */
    bool reversed_z;   /* the near plane has the greatest depth */
    bool infinite_far; /* perspective only */
} vtg_projection;

typedef enum vtg_log_level { VTG_LOG_PRINT, VTG_LOG_WARNING, VTG_LOG_FAULT } vtg_log_level;

typedef struct vtg_options {
    size_t size; /* set by vtg_default_options */
    vtg_space space;
    vtg_projection projection;
    uint64_t seed; /* for scripts' math.random */
    /* Like realloc, aligned as malloc is. A new_size of 0 frees. NULL uses the C library. */
    void *(*allocate)(void *user, void *block, size_t old_size, size_t new_size);
    /* Gets scripts' print output, warnings and faults. NULL drops them. */
    void (*log)(void *user, vtg_log_level level, const char *message);
    void *user;
} vtg_options;

/* Defaults functions are inline, so that `size` is that of the header which the host was built with. */
static inline vtg_options vtg_default_options(void) {
    vtg_options options = {sizeof options,
                           {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}, 1},
                           {false, false, false, false},
                           0,
                           NULL,
                           NULL,
                           NULL};
    return options;
}

/* NULL options are the defaults. On failure the cause goes to the log callback. */
VTG_API vtg_world *vtg_world_create(const vtg_options *options);
/* Also ends the world's scripts and recording. Refused inside a callback. */
VTG_API void vtg_world_destroy(vtg_world *world);
/* A second handle on the same world that speaks Vantage's own space, as scripts do. It is not destroyed. */
VTG_API vtg_world *vtg_world_native(vtg_world *world);
/* One frame of dt real seconds. Call it after moving targets and before rendering. */
VTG_API vtg_result vtg_world_step(vtg_world *world, double dt);
/* True inside any of the world's callbacks, where stepping, loading and restoring are refused. */
VTG_API bool vtg_world_busy(vtg_world *world);
VTG_API uint64_t vtg_world_seed(vtg_world *world);

/* Why the last failed call failed. Never NULL. */
VTG_API const char *vtg_last_error(vtg_world *world);
/* For layers built on this API: sets the last error and returns `result`. */
VTG_API vtg_result vtg_fail(vtg_world *world, vtg_result result, const char *message);
VTG_API void vtg_log(vtg_world *world, vtg_log_level level, const char *message);
/* The world's allocator. */
VTG_API void *vtg_allocate(vtg_world *world, void *block, size_t old_size, size_t new_size);
/* The candidate that `name` is most likely a misspelling of, or NULL. */
VTG_API const char *vtg_nearest_name(const char *name, const char *const *candidates, size_t count);

VTG_API double vtg_time(vtg_world *world, vtg_clock clock);
VTG_API double vtg_time_scale(vtg_world *world);
/* Game seconds per real second, from 0 (paused) to 1000. */
VTG_API vtg_result vtg_set_time_scale(vtg_world *world, double scale);
/* Adds delta to every world position, colliders included. Refused inside a transaction. */
VTG_API vtg_result vtg_shift_origin(vtg_world *world, vtg_vec3 delta);

/* Params are values that host and scripts share. Nil removes one. In params, events and notifications
 * a vec3 is taken for a position when it changes space. */
VTG_API vtg_result vtg_param_set(vtg_world *world, const char *name, vtg_value value);
VTG_API vtg_value vtg_param(vtg_world *world, const char *name);
/* The name of the param made after `name`, or of the first for NULL. NULL at the end. */
VTG_API const char *vtg_param_next(vtg_world *world, const char *name);

/* Queues on_event(name, value) for the next step. */
VTG_API vtg_result vtg_emit(vtg_world *world, const char *name, vtg_value value);
/* Queues a message for the host. A step keeps the newest 1024 unread ones. */
VTG_API vtg_result vtg_notify(vtg_world *world, const char *name, vtg_value value);
/* Takes the oldest message, if any. Both results are valid until the next call of this function. */
VTG_API bool vtg_next_notification(vtg_world *world, const char **name, vtg_value *value);

#endif
