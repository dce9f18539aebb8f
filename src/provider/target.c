#include "provider/target.h"
#include "object/method.h"
#include "object/names.h"

#define PATIENCE 0.5f /* seconds for which a target may be followed before the host must have set it */

_Static_assert(offsetof(target, rotation) - offsetof(target, position) == offsetof(vtg_transform, rotation),
               "position and rotation form a transform");

static void wrote_pose(object *self, const frame *f) {
    target *t = (target *)self;
    t->placed = true;
    t->sample_count = 0;
    t->backlog_count = 0;
}

void target_place(target *t, vtg_transform pose) {
    t->position = pose.position;
    t->rotation = pose.rotation;
    wrote_pose(&t->base, NULL);
}

#define NEAR_SPELLING 2 /* edits */

/* A name that is nearly another's is almost surely a slip, so that is told at once. */
static void warn_if_never_set(target *t, const frame *f) {
    store *s = f->store;
    if (t->placed || t->warned || t->base.stepped + 1 != s->frame) return;
    bool is_first = t->missed == 0;
    t->missed += most((float)f->real_dt, 1e-6f);
    if (!is_first && t->missed < PATIENCE) return;

    guess g = guess_start(object_name(&t->base) ? object_name(&t->base) : "");
    EACH_LISTED (o, s, TICKING)
        if (o->class == t->base.class && ((target *)o)->placed && object_name(o))
            guess_offer(&g, object_name(o));
    if (g.distance > NEAR_SPELLING && t->missed < PATIENCE) g.best = NULL;
    t->warned = g.best || t->missed >= PATIENCE;
    if (t->warned)
        store_warn(s, "the target '%s' is followed, but the game has never set it%s", g.typed,
                   guess_hint(&g));
}

static void tick(object *self, const frame *f) {
    target *t = (target *)self;
    warn_if_never_set(t, f);
    if (t->sample_count) target_show_samples(t, f->game_time);
    if (t->tracked) {
        vtg_vec3 step = vtg_sub(t->position, t->last.position);
        float dt = (float)f->game_dt;
        bool turned = turn_leaps(t->last.rotation, t->rotation, &t->turn_step);
        bool leapt = step_leaps(vtg_length(step), vtg_length(t->velocity) * dt, 0);
        if (leapt || turned) object_say_jumped(self, f->store);
        if (dt > NO_TIME) {
            t->velocity = vec3_limit(vtg_scale(step, 1 / dt), MAX_LENGTH);
            if (!leapt) t->steady_velocity = t->velocity;
        }
    }
    t->tracked = t->placed;
    t->last = (vtg_transform){t->position, t->rotation};
}

static bool sample(object *self, const frame *f, vtg_transform *pose) {
    const target *t = (target *)self;
    if (!t->placed && f->real_dt > 0) self->stepped = f->store->frame; /* something wanted it */
    *pose = (vtg_transform){t->position, t->rotation};
    return t->placed;
}

#define SELF timed_pose
static const field sample_fields[] = {
    STATE_WITH(time, NUMBER, .flags = WIDE),
    MOTION(pose, TRANSFORM),
    END_FIELDS,
};
#undef SELF

#define SELF target
static const field properties[] = {
    POINT(position, "Where it is.", .flags = VTG_MOTION, .wrote = wrote_pose),
    PROPERTY(rotation, ROTATION, "How it is turned.", .wrote = wrote_pose),
    {ALIAS("transform", position, TRANSFORM), .flags = NO_STORAGE,
     .doc = "Its position and rotation together.", .wrote = wrote_pose},
    VECTOR(velocity, 0, 0, 0, "m/s", "How it moved in the last frame of game time.", .flags = VTG_READ_ONLY),
    NUMBER(delay, 0, 0, 10, "s", "How far behind game time it shows its samples: usually one tick.",
           .flags = WIDE),
    {ALIAS("base", stands_on, PROVIDER), .flags = WEAK,
     .doc = "What it stands on, such as a lift or a deck. Being carried by that is not running."},
    PROPERTY(user_data, DATA, "The host's own. A pointer here is what the sweep callback is told to ignore.",
             .flags = TRANSIENT),
    END_FIELDS,
};

static const field state[] = {
    STATE(placed, BOOL),
    STATE(tracked, BOOL),
    MOTION(last, TRANSFORM),
    MOTION(steady_velocity, VECTOR),
    STATE(turn_step, NUMBER),
    STATE(teleported, VECTOR),
    INTEGER(sample_count, 0, 0, TARGET_SAMPLES, NULL),
    STATE_WITH(samples, DATA, .members = sample_fields, ARRAY_OF(samples)),
    STATE_WITH(backlog, DATA, .flags = IN_WORLD),
    INTEGER(backlog_first, 0, 0, MAX_BACKLOG, NULL),
    INTEGER(backlog_count, 0, 0, MAX_BACKLOG, NULL),
    END_FIELDS,
};

const class vtg_target_class = {
    .name = "Target",
    .doc = "Something that the host moves, from `vt.target(name)`.",
    .base = &vtg_provider_class,
    .size = sizeof(target),
    .roles = VTG_ROLE_PROVIDER | VTG_ROLE_TARGET | ROOT | NOT_MADE,
    .roster = TICKING,
    .saving = SAVED_BY_NAME,
    .properties = properties,
    .methods = vtg_target_methods,
    .state = state,
    .check = target_check_backlog,
    .tick = tick,
    .sample = sample,
};
