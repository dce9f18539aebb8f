/* The objects of one world: ids, names, owners and lifetimes. */
#ifndef VTG_OBJECT_STORE_H
#define VTG_OBJECT_STORE_H

#include "object/class.h"

#define MAX_OBJECTS 262144
#define MAX_ANSWER 64
#define MAX_DEPTH 64 /* of providers that use providers */

/* Stands for an object that was destroyed before a save: valid to store, and never found. */
#define GONE_ID ((vtg_id)UINT32_MAX)

/* The world itself owns what it makes for its own use. Scripts come after these two. */
enum { HOST_OWNER, WORLD_OWNER };

enum { MAX_SCRIPTS = 256, MAX_OWNERS = MAX_SCRIPTS + 2 };

typedef struct slot {
    object *object;
    uint32_t generation, holds, next_free;
} slot;

typedef struct owner {
    vtg_owner id;
    uint64_t serial;    /* of its next unnamed object, which identifies that in a save */
    uint64_t colliders; /* how many unnamed ones it has made */
    uint64_t loaded_in; /* the transaction of its last load */
    vtg_vec3 origin; /* how far the world has shifted since its first, which its declarations do not know */
    char name[64];   /* its personality's, with a number after it if that was taken */
    size_t name_length; /* without the number */
    char source[128];   /* the end of its path */
    vtg_personality personality;
    vtg_world *handle; /* the space that its callbacks speak */
} owner;

typedef struct list {
    object *first, *last;
} list;

typedef struct collector {
    list piles[PILE_COUNT];
    uint64_t cycle;
    bool running;
    bool interrupted; /* by a transaction, which can change any object */
    object *next_to_sort;
    size_t earned; /* visits, by what has been done since the last step */
} collector;

struct store {
    heap heap;
    buffer slots, owners;
    uint32_t first_free; /* index + 1 */
    size_t count;
    list all, rosters[ROSTER_COUNT];
    list movers;    /* those that a teleport may have to carry */
    object **index; /* by name, or else by serial number */
    size_t bucket_count;

    uint64_t frame;                        /* the number of the frame that is being prepared */
    uint64_t transaction;                  /* the number of the open one, or 0 */
    uint64_t mark, pass;                   /* stamps for graph walks and for sampling */
    uint64_t collider_set, collider_poses; /* change counts */
    uint64_t links, indexed_links; /* counts changes to what follows what; its value at the last index */
    uint64_t teleported_in;        /* the last frame that had a teleport */
    uint64_t ease_began_in;        /* the last in which an ease took its first step */
    float first_ease_step;         /* the longest of those, in its property's unit */
    uint64_t part_surged_in;       /* the last frame in which a layer surged on anything but one camera */
    buffer overlay;                /* see overlay.h */
    bool layers_changed;           /* those that sleep must be looked at again */
    bool traces;                   /* some view is explaining: see trace.h */
    buffer trace;
    size_t doomed, maybe_garbage;
    collector collector;
    bool must_count_users; /* some `users_above` may be too low */

    vtg_value answer[MAX_ANSWER]; /* room for a computed property that is a list, until the next is read */

    void (*log)(void *user, vtg_log_level level, const char *message);
    void *log_user;
    /* While the world records: told before each call of a host's function, and then given its result. */
    void (*watch_call)(store *s, const object *function, const vtg_value *result);

    int callbacks; /* how deep in the host's or scripts' code */
    int depth;     /* of sampling */
    bool locked;   /* only `writer`'s own properties may change */
    vtg_id writer;
    bool reads_stored; /* what earlier releases accepted and stored is not refused now */
};

#define EACH_OBJECT(o, s)                                                                                    \
    for (object * (o) = (s)->all.first; (o); (o) = (o)->next)                                                \
        if (!(o)->dead)
#define EACH_LISTED(o, s, which)                                                                             \
    for (object * (o) = (s)->rosters[which].first; (o); (o) = (o)->next_listed)                              \
        if (!(o)->dead)

static inline slot *store_slot(const store *s, vtg_id id) {
    size_t index = (uint32_t)id;
    slot *slots = s->slots.data;
    return index < s->slots.size / sizeof *slots && slots[index].generation == id >> 32 ? &slots[index]
                                                                                        : NULL;
}

/* NULL for a stale id. */
static inline object *store_get(const store *s, vtg_id id) {
    const slot *at = store_slot(s, id);
    return at && at->object && !at->object->dead ? at->object : NULL;
}

/* For an id that cannot be stale. */
static inline object *store_known(const store *s, vtg_id id) {
    return ((slot *)s->slots.data)[(uint32_t)id].object;
}

/* NULL unless it has one of these roles. */
static inline object *store_get_as(const store *s, vtg_id id, unsigned roles) {
    object *o = store_get(s, id);
    return o && o->class->roles & roles ? o : NULL;
}

static inline object *store_get_class(const store *s, vtg_id id, const class *c) {
    object *o = store_get(s, id);
    return o && class_is(o->class, c) ? o : NULL;
}

/* NULL sets an error. Roles of 0 accept any object that users can see. */
object *store_expect(store *s, vtg_id id, unsigned roles);
object *store_find(const store *s, const char *name);
/* Goes through the unnamed objects that have a serial number, newest first. `after` is NULL at the start. */
object *store_next_numbered(const store *s, uint64_t serial, const object *after);
/* For an unnamed object that has just been made. */
void store_renumber(store *s, object *o, uint64_t serial);
owner *store_owner(const store *s, vtg_owner id);

/* Makes an object with default values. `name` may be NULL. With `replaced`, which must be of the same
 * roles, it takes that object's id, name and place, and ends it. */
object *store_make(store *s, const class *c, vtg_owner owner, const char *name, object *replaced);
/* Invalidates the id at once. The memory stays until the collector frees it. */
void store_destroy(object *o, const frame *f);
/* The same for an object that never came into use. */
void store_discard(store *s, object *o);
/* Frees one that has been destroyed. Only the collector does. */
void store_free_object(store *s, object *o);
void store_free(store *s);

/* Whether it has motion that a teleport must carry even while it is dormant. */
bool class_keeps_motion(const class *c);
/* An object that has none of that is a mover only from when it wakes until a teleport finds it dormant. */
void store_add_mover(store *s, object *o);
void store_drop_mover(store *s, object *o);

void store_list(store *s, object *o, roster which);
void store_unlist(store *s, object *o);

/* Counts or drops references to all of an object's boxes. */
void object_retain_cells(object *o);
void object_release_cells(store *s, object *o);

static inline vtg_value store_pair(store *s, float first, float second) {
    s->answer[0] = vtg_number(first);
    s->answer[1] = vtg_number(second);
    return vtg_list(s->answer, 2);
}

/* Tells the host. */
void store_log(store *s, vtg_log_level level, const char *message);
void store_warn(store *s, const char *format, ...) PRINTF_LIKE(2);

/* Queues an event handler, if there is one. The argument may not be a string or a list. */
void store_call_later(const frame *f, vtg_id function, vtg_value argument);

/* Brackets a call of the host's or a script's code. */
typedef struct permission {
    bool locked;
    vtg_id writer;
} permission;

static inline permission store_enter(store *s, bool locked, vtg_id writer) {
    permission before = {s->locked, s->writer};
    s->callbacks++;
    s->locked |= locked;
    s->writer = writer;
    return before;
}

static inline void store_leave(store *s, permission before) {
    assert(s->callbacks > 0);
    s->callbacks--;
    s->locked = before.locked;
    s->writer = before.writer;
}

#endif
