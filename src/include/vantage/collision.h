/* What cameras collide with: the host's own physics, built-in colliders, or both. */
#ifndef VANTAGE_COLLISION_H
#define VANTAGE_COLLISION_H

#include <vantage/types.h>

typedef struct vtg_hit {
    float distance;    /* that the sphere's centre travelled */
    vtg_vec3 position; /* of its centre there */
    vtg_vec3 normal;   /* from the surface toward the centre */
} vtg_hit;

/* Why the library asks. Only the first kind keeps the eye out of walls, so slow physics may answer the rest
 * more roughly. */
typedef enum vtg_sweep_purpose {
    VTG_SWEEP_EXACT,
    VTG_SWEEP_FORESIGHT, /* where a boom will soon be; a missed wall costs a pop */
    VTG_SWEEP_WHISKER,   /* how much room there is to one side; a ray will do */
    VTG_SWEEP_PLAN       /* a step in the search for a blend's route */
} vtg_sweep_purpose;

/* Only the library makes one, so it can grow. */
typedef struct vtg_sweep_query {
    vtg_vec3 from, to;
    float radius;
    uint32_t mask;
    void *const *ignore; /* the user_data pointers of targets whose bodies must not block */
    size_t ignore_count;
    vtg_value *what; /* may be set to an integer, a pointer or an object that names what was hit */
    vtg_sweep_purpose purpose;
} vtg_sweep_query;

/* On a hit, sets distance and normal and returns true. A sphere that starts in contact with a surface
 * should be free to move away from it. The callback may not change the world. */
typedef bool vtg_sweep_callback(void *user, const vtg_sweep_query *query, vtg_hit *hit);
/* NULL removes it. */
VTG_API vtg_result vtg_set_sweep(vtg_world *world, vtg_sweep_callback *callback, void *user);
/* Says how far to trust the callback. `error` is the most by which it may be late to find a contact, up to
 * 1 m; cameras keep that much more room. `sees_overlaps` is false if it may miss a shape that the sphere
 * starts in; each exact sweep is then asked up to four times, down to a ray, whose radius is 0. The defaults
 * are 0 and true. */
VTG_API vtg_result vtg_set_sweep_quality(vtg_world *world, float error, bool sees_overlaps);

enum {
    VTG_FLAW_MISSES = 1 << 0,   /* no hit on a face that is in the way */
    VTG_FLAW_GHOSTS = 1 << 1,   /* a hit where nothing is */
    VTG_FLAW_DISTANCE = 1 << 2, /* wrong by more than the stated error */
    VTG_FLAW_RADIUS = 1 << 3,   /* it casts a ray, whatever the radius */
    VTG_FLAW_NORMAL = 1 << 4,
    VTG_FLAW_BLIND = 1 << 5,  /* it misses what the sphere starts in, and has not said so */
    VTG_FLAW_STICKS = 1 << 6, /* a sphere in contact cannot move away */
    VTG_FLAW_MASK = 1 << 7    /* a mask of 0 still hits */
};

/* Tries the callback on a solid box that the host has put in its physics, with twice the box's size clear on
 * every side. If it finds flaws it fails, and vtg_last_error names each with its cure. `flaws` gets their
 * bits, and `error` the worst distance by which a hit was out. Either may be NULL. */
VTG_API vtg_result vtg_check_sweep(vtg_world *world, const vtg_vec3 *min, const vtg_vec3 *max,
                                   unsigned *flaws, float *error);

/* Each returns a collider, which has a writable `transform` and a `layer`. Triangles are two-sided. */
VTG_API vtg_id vtg_add_box(vtg_world *world, vtg_vec3 min, vtg_vec3 max);
/* xyz holds 3 floats per vertex, and indices 3 per triangle, from 0. With NULL indices the vertices are
 * taken in threes. */
VTG_API vtg_id vtg_add_mesh(vtg_world *world, const float *xyz, size_t vertex_count, const uint32_t *indices,
                            size_t triangle_count);
/* Another collider that shares this one's mesh. */
VTG_API vtg_id vtg_add_instance(vtg_world *world, vtg_id collider);

typedef struct vtg_filter {
    uint32_t mask;        /* colliders block if their `layer` shares a bit with it */
    const vtg_id *ignore; /* up to 16 targets */
    size_t ignore_count;
} vtg_filter;

/* Sweeps a sphere as cameras do. A NULL filter lets everything block. `hit` may be NULL. */
VTG_API vtg_result vtg_sweep(vtg_world *world, vtg_vec3 from, vtg_vec3 to, float radius,
                             const vtg_filter *filter, bool *blocked, vtg_hit *hit);
/* After a sweep that was blocked: the collider, or what the host's callback named, or nil. */
VTG_API vtg_value vtg_last_hit(vtg_world *world);

#endif
