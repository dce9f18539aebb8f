/* What a world holds, and the checks that the public calls share. */
#ifndef VTG_WORLD_WORLD_H
#define VTG_WORLD_WORLD_H

#include "object/method.h"
#include "object/space.h"
#include "provider/target.h"
#include "view/view.h"
#include <vantage/vantage.h>

#define MAX_QUEUED 65536 /* of each kind: input, events and notifications */
#define MAX_TIME_SCALE 1000
#define MAX_GYRO_RATE 1000 /* rad/s */

/* A handle: the same core, spoken to in one space. */
struct vtg_world {
    struct core *core;
    conversion in, out;
};

typedef struct device {
    key_set keys;
    float axes[AXIS_COUNT];
} device;

typedef struct gyros {
    bool in_use;
    gyro_samples of[VTG_MAX_DEVICES];
} gyros;

/* Each holds pairs of cells. */
enum { EVENTS, NOTIFICATIONS, CALLS, QUEUE_COUNT };

typedef struct snapshot {
    buffer objects, owners;
    size_t queue_sizes[QUEUE_COUNT], input_size;
    gyros gyros;
    double time_scale, game_time, real_time;
} snapshot;

enum { MAX_WATCHED = 16 };

/* See layering.c. */
typedef struct layering {
    buffer awake; /* ids, in the order in which they apply */
    float reach;  /* how far the targets of the others may go from their anchors */
    int watched_count;

    struct {
        vtg_id id;
        vtg_vec3 anchor;
    } watched[MAX_WATCHED];
} layering;

typedef struct key_memo {
    const class *class;
    const field *field;
    vtg_key key;
} key_memo;

typedef struct core {
    store store;
    scene scene;
    frame frame; /* for calls between steps: no time passes, and nothing steps */
    vtg_world host, native;
    vtg_options options;
    double time_scale, last_dt;
    double origin[3]; /* the sum of every shift */
    view *default_view;
    vtg_author author;
    vtg_owner last_owner;

    buffer queues[QUEUE_COUNT], input;
    size_t notifications_read; /* bytes */
    cell taken[2];             /* the notification that the host last took */
    device devices[VTG_MAX_DEVICES];
    gyros gyros;

    struct defined *defined;    /* newest first */
    const class *running_class; /* whose code has been called */
    bool has_retired;
    buffer keys; /* cells: the property names that have a vtg_key */
    key_memo key_memos[256];

    layering layering;

    uint64_t transactions;
    snapshot snapshot;
    buffer tallies;      /* of unnamed declarations in this transaction */
    buffer declarations; /* see declare.c */
    buffer load_calls;   /* see load_calls.c */
    size_t next_load_call;

    vtg_sweep_callback *sweep;
    void *sweep_user;
    vtg_world *sweep_handle;

    arena inbound, outbound; /* converted arguments and results */
    cell lent;               /* a result that the caller may still be reading */
    buffer blob, listing;
    vtg_value results[MAX_METHOD_VALUES]; /* of the last method */
    buffer strokes;                       /* see drawing.h */
    size_t strokes_shown;                 /* bytes, at the end of the last step */
    struct recorder *recorder;
    uint64_t unrecorded; /* bits: the kinds of call that the host made while nothing recorded them */
} core;

#define HEAP(world) (&(world)->core->store.heap)
#define STORE(world) (&(world)->core->store)
#define REFUSE(world, ...) FAIL(HEAP(world), VTG_ERROR_ARGUMENT, __VA_ARGS__)

/* The store comes first in a core. */
static inline core *core_of(const frame *f) { return (core *)f->store; }

/* The frame for a call on this object: it serves the object's view. */
static inline frame frame_of(core *c, const object *o) {
    frame f = c->frame;
    f.viewport = viewport_of(o, &f);
    return f;
}

/* Refuses a NULL world, and a change from a stage that may only read. */
vtg_result world_may_change(vtg_world *world);
/* Also refuses inside any callback or transaction. `what` is a verb, for the error. */
vtg_result world_is_idle(vtg_world *world, const char *what);
/* The object, if it has one of these roles; else NULL with the error set. Both accept a NULL world. */
object *world_read(vtg_world *world, vtg_id id, unsigned roles);
object *world_write(vtg_world *world, vtg_id id, unsigned roles);
/* The same for one class. */
object *world_read_class(vtg_world *world, vtg_id id, const class *of);

/* The code of the last error. */
static inline vtg_result world_failure(const vtg_world *world) {
    return world ? HEAP(world)->result : VTG_ERROR_ARGUMENT;
}

vtg_result check_name(heap *h, const char *what, const char *name);
/* Converts an argument and checks that it is finite and in range. */
vtg_result take_point(vtg_world *world, const char *what, vtg_vec3 *point);
vtg_result take_pose(vtg_world *world, const char *what, vtg_transform *pose);
/* A value in the handle's space, or nil without the memory for that. */
vtg_value give_value(vtg_world *world, const field *d, vtg_value v);

static inline vtg_hit give_hit(const vtg_world *world, vtg_hit hit) {
    return (vtg_hit){convert_length(&world->out, hit.distance), convert_point(&world->out, hit.position),
                     convert_direction(&world->out, hit.normal)};
}

/* step.c */
void world_step(core *c, double dt);
void world_collect(core *c);
/* delivery.c */
void input_deliver(core *c, const frame *f);
void input_drive(core *c, const frame *f);
vtg_event input_describe(const frame *f, const event *e);
view *input_view_of(core *c, int number);
/* Of the key or axis, or NULL. */
const char *input_name(const event *e);
/* messages.c */
#define MESSAGE_SIZE (2 * sizeof(cell))
void messages_deliver(core *c);
void queue_drop(core *c, int which, size_t from, size_t to); /* in bytes */
/* teleport.c */
/* With a rotation, it is a portal. */
void teleport_target(core *c, struct target *t, vtg_vec3 position, const vtg_quat *rotation);
/* Carries the followers of each Group whose members have all been teleported before this frame. */
void teleport_groups(core *c);
/* origin.c: refuses a shift that would take anything out of range */
vtg_result origin_shift(core *c, vtg_vec3 delta);
bool origin_can_move(object *o, vtg_vec3 delta);
/* transaction.c: the calls that the public ones make once they have checked that they may */
vtg_result snapshot_take(core *c);
void snapshot_drop(core *c);
void snapshot_restore(core *c);

#endif
