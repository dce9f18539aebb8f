/* The header that every object starts with, the class record, and the context of a frame. */
#ifndef VTG_OBJECT_CLASS_H
#define VTG_OBJECT_CLASS_H

#include "math/shot.h"
#include "object/field.h"
#include <vantage/debug.h>
#include <vantage/owner.h>

/* The lists that a step walks, so that dormant objects cost nothing. An object is in at most one. */
typedef enum roster {
    UNLISTED,
    TICKING,
    CURSORS,
    VIEWS,
    COLLIDERS,
    ALWAYS_LIVE,
    BEHAVIOURS,
    EASES,
    IMPULSES,
    GROUPS,
    PARAMS,
    LAYERS,
    ROSTER_COUNT
} roster;

/* Where the collector has an object. */
typedef enum pile { NO_PILE, UNREACHED, TO_VISIT, DOOMED, PILE_COUNT } pile;

enum { FAULT_UPDATE = 1, FAULT_INPUT = 2 };

/* What is known of a sudden change, from least to most. continuity.h says how it is used. */
typedef enum jump {
    NO_JUMP,
    MAY_JUMP,
    SWAPPED, /* it was teleported, or now stands for other objects: its step is not motion */
    WILL_JUMP
} jump;

struct object {
    /* The store's own links, which a rollback leaves alone. */
    const struct class *class;
    vtg_id id;
    object *previous, *next; /* in order of creation */
    object *previous_listed, *next_listed, *next_indexed;
    object *previous_piled, *next_piled;    /* see collector.c */
    object *previous_mover, *next_mover;    /* see world/teleport.c */
    object *first_follower, *next_follower; /* the same */
    roster roster;
    pile pile;
    vtg_owner payer;
    int users_above; /* at least as many as the longest chain of objects that depend on it has */
    uint64_t mark, born, reached_in;
    bool is_mover;
    bool busy; /* being sampled: stops cycles that run through functions */

    /* From here to the end of the class's struct is what a snapshot holds. */
    cell name;     /* a leading HIDDEN_MARK makes it a key that users do not see */
    cell declared; /* the settings of the constructor that last declared it */
    uint64_t declared_in, serial;
    uint64_t stepped, written_in, jumped_in, surged_in; /* frame numbers */
    jump jump;                                          /* in the last of those */
    bool is_driven;    /* it was also written in the frame before `written_in` */
    vtg_id view;       /* the last to be given it */
    vtg_id first_ease; /* of those that are moving its properties */
    vtg_owner owner;
    unsigned faults;
    bool dead, permanent;
};

#define HIDDEN_MARK '\1'

/* What the lower folders need to know of a frame. Between steps dt is 0. */
struct frame {
    store *store;
    struct scene *scene;
    struct viewport *viewport; /* of the view that is being served */
    buffer *calls;   /* event handlers to run once the views are published: function, then argument */
    double dt, time; /* on the clock of whatever is stepping */
    double real_dt, real_time, game_dt, game_time;
    bool steps_cameras; /* sampling a camera steps it, once */
    jump *jump;         /* gathers what classes say of this frame; NULL if nobody asks */
    bool fresh;         /* the camera or modifier has no past to lag behind */
    bool matched;       /* and that is because it has just been matched */
    vtg_vec3 drift;     /* when fresh: the velocity that it should seem to have been following */
};

static inline frame frame_on_clock(const frame *f, int clock) {
    frame timed = *f;
    timed.dt = clock == VTG_CLOCK_REAL ? f->real_dt : f->game_dt;
    timed.time = clock == VTG_CLOCK_REAL ? f->real_time : f->game_time;
    return timed;
}

/* These extend the public VTG_ROLE_ bits. */
enum {
    PUBLIC_ROLES = 0xffff,
    ROOT = 1 << 16,            /* never collected */
    LOOKS = 1 << 17,           /* as the active cursor it wants the mouse captured */
    NOT_MADE = 1 << 18,        /* a base class, or one with a constructor of its own */
    INTERNAL = 1 << 19,        /* users never see one */
    DEFINED = 1 << 20,         /* made by vtg_define */
    KEEPS_PLACE = 1 << 23,     /* a camera whose motion outlasts a sleep */
    PART_OF_ANOTHER = 1 << 24, /* users cannot make one, but a save or a packet can */
    TIMELINE = 1 << 22,        /* a Sequence seeks it even when its shot's camera only uses it */
    SHADOWABLE_CLASS = 1 << 21 /* newer than the first release, so a defined class may take its name */
};

/* How a class's objects go into saves and state packets. */
typedef enum saving {
    SAVED_WHOLE,          /* with its fields; if it is missing, it is made again */
    SAVED_BY_NAME,        /* the host's: a packet has only its name */
    SAVED_AS_LAST_RESULT, /* code, which cannot be stored, so a copy holds what it last gave */
    SAVED_WITH_SUBJECT,   /* it works on one object, and goes into a packet with that */
    SAVED_AS_REFERENCE    /* the host loads it again, and a save only refers to it */
} saving;

struct steering;
struct look_pull;
struct event;
struct sketch;

typedef struct class {
    const char *name, *doc;
    const struct class *base; /* its tables come after this class's own; its slots are not inherited */
    bool shown_as_base;       /* the `class` property gives the base's name */
    size_t size;
    unsigned roles;
    roster roster;
    saving saving;
    const field *properties, *state;
    const struct method *methods;

    /* These three run for the base first. `check` sees a write in place and may refuse it; `adjust`
     * follows every accepted write; `end` runs when the object is destroyed. */
    vtg_result (*check)(object *self, store *s);
    void (*adjust)(object *self, const frame *f);
    void (*end)(object *self, const frame *f);
    vtg_result (*begin)(object *self, const frame *f); /* makes any objects that come with a new one */
    void (*tick)(object *self, const frame *f);        /* time has advanced */

    /* A provider: false if it has no pose now. */
    bool (*sample)(object *self, const frame *f, vtg_transform *pose);
    /* An InputCursor: `input` returns true if it used the event, and `drive` integrates what is held. */
    bool (*input)(object *self, const frame *f, const struct event *e);
    void (*drive)(object *self, const frame *f);
    /* A camera fills the shot in, and a modifier changes it. False leaves it as it was. */
    bool (*step)(object *self, const frame *f, shot *s);
    /* Keeps the promise that `step` made, after a later stage has moved the eye from where `was` has it. */
    void (*reframe)(object *self, const frame *f, const shot *was, shot *s, bool by_wall);
    /* A modifier that limits the eye: the nearest place that it allows. */
    vtg_vec3 (*bound)(const object *self, const store *s, vtg_vec3 eye, bool is_wish);
    /* A camera's limits, held on its shot once all modifiers have run. */
    void (*apply_limits)(object *self, const frame *f, shot *s);
    /* Keeps an eye that is on its way to the camera's own, and was at `last`, within those limits. */
    void (*limit_travel)(object *self, const frame *f, const shot *last, shot *s);
    /* A camera's last word on the picture that is shown. It is `alone` unless it blends or settles. */
    void (*finish)(object *self, const frame *f, shot *s, bool alone);
    /* A camera that turns the player's look adds its wish. `share` is its share of the picture. */
    void (*pull_look)(object *self, const frame *f, float share, struct look_pull *pull);
    /* A camera that is made of others: one of them and its share, or NULL if that is gone. False past the
     * end. */
    bool (*part)(const object *self, const store *s, size_t index, const object **part, float *share);
    /* One that runs on a timeline: makes it show this time, in this frame. */
    void (*seek)(object *self, const frame *f, double time);
    /* A camera that makes a matched pose its own. True if it takes the velocity too. */
    bool (*adopt)(object *self, const frame *f, vtg_transform pose, vtg_vec3 velocity);
    /* What it follows has gone through a portal. This turns what its motion fields do not cover. */
    void (*turn)(object *self, const frame *f, vtg_quat portal);
    /* A 2D control: true if it wants to move the camera. */
    bool (*steer)(object *self, const frame *f, struct steering *plan);
    /* A director or a cutscene: writes a few words on why it shows the camera that it does. */
    void (*give_reason)(const object *self, char *text, size_t size);
    void (*draw)(object *self, const frame *f, const struct sketch *sketch);
} class;

/* Walks a class's properties and then its bases', including those that it overrides. */
#define EACH_FIELD(d, of_class)                                                                              \
    for (const class *in_ = (of_class); in_; in_ = in_->base)                                                \
        for (const field *(d) = in_->properties; (d) && (d)->name; (d)++)

extern const class vtg_object_class;

const field *class_field(const class *c, const char *name);
/* The same, but NULL sets an error that suggests the nearest name. */
const field *class_expect_field(heap *h, const class *c, const char *name);

/* Whether it is that class, or is based on it. */
static inline bool class_is(const class *c, const class *base) {
    while (c && c != base) c = c->base;
    return c != NULL;
}

/* "a provider", for errors. */
const char *role_noun(unsigned roles);

/* Visits each stored field once: a property that overrides one at the same place stands for both. */
void object_each_field(object *o, field_visitor *visit, void *context);
/* NULL if it has none that users see. */
const char *object_name(const object *o);

#endif
