/* Shows a camera that can see a target. */
#include "director/director.h"
#include "director/places.h"

#define LOYALTY 0.95f /* of the present choice's misfit, so that two which are as good do not take turns */

typedef struct clear_shot_director {
    director base;
    link target;
    vtg_vec3 offset;
    int64_t mask;
    float best_distance;
} clear_shot_director;

static void keep_live(object *o, const frame *f) {
    if (!(o->class->roles & VTG_ROLE_CAMERA) || ((camera *)o)->always_live) return;
    ((camera *)o)->always_live = true;
    store_list(f->store, o, ALWAYS_LIVE);
}

static bool is_in_picture(const object *o, vtg_transform pose, const viewport *in, vtg_vec3 point) {
    shot s = {.pose = pose, .lens = DEFAULT_LENS};
    if (o->class->roles & VTG_ROLE_CAMERA)
        s.lens = o->stepped ? ((camera *)o)->shown.now.lens : ((camera *)o)->lens;
    return shot_holds(&s, viewport_aspect(in), point);
}

typedef struct contest {
    ranking ranking;
    float misfit; /* of the best so far */
} contest;

static void offer(contest *c, const clear_shot_director *d, const vtg_value *entry, float misfit) {
    bool is_current = value_entry(entry, "camera")->id == d->base.current;
    misfit *= is_current ? LOYALTY : 1;
    ranking_offer(&c->ranking, entry, value_number_at(entry, "priority", 0),
                  d->best_distance > 0 ? misfit < c->misfit : is_current);
    if (c->ranking.best.entry == entry) c->misfit = misfit;
}

/* If none has the target in its picture, one with nothing in the way is the next best. */
static choice choose(director *base, const frame *f, const vtg_value *cameras) {
    const clear_shot_director *d = (clear_shot_director *)base;
    vtg_transform target;
    if (!director_subject(base, f, &d->target, &target)) return (choice){0};
    vtg_vec3 point = vtg_place(target, d->offset);
    probe line = {f, 0, {(uint32_t)d->mask, &base->subject, base->subject != 0}};

    contest seeing = {.misfit = 0};
    contest facing_away = {.misfit = 0};
    for (size_t i = 0; i < value_items(cameras); i++) {
        const vtg_value *entry = &cameras->items[i];
        object *o = entry_camera(entry, f->store);
        vtg_transform eye;
        if (!o) continue;
        keep_live(o, f);
        if (!provider_pose(o, f, &eye) || !place_sees(&line, eye.position, point, 0)) continue;
        bool sees = is_in_picture(o, eye, &behaviour_view(f, base->view)->viewport, point);
        offer(sees ? &seeing : &facing_away, d, entry, place_misfit(eye.position, point, d->best_distance));
    }
    return (seeing.ranking.best.camera ? seeing : facing_away).ranking.best;
}

static void tick(object *self, const frame *f) { director_tick((director *)self, f, choose); }

static void give_reason(const object *self, char *text, size_t size) {
    snprintf(text, size, "entry %zu has a clear view", ((const director *)self)->entry);
}

static vtg_result check(object *self, store *s) {
    TRY(director_check((director *)self, s));
    return director_check_list(self, s, "cameras");
}

static const field camera_keys[] = {CAMERA_ENTRY, PRIORITY_ENTRY, BLEND_ENTRY, END_FIELDS};

#define SELF clear_shot_director
static const field properties[] = {
    PROPERTY(target, PROVIDER, "What must be seen; nil for the view's control."),
    VECTOR(offset, 0, 1, 0, "m", "The point to see, in the target's frame."),
    DIRECTOR_ENTRIES("cameras", "A list of `{camera, priority = 0, blend}`. It makes each `always_live`.",
                     camera_keys),
    INTEGER(mask, UINT32_MAX, 0, 0, "The collider layers that hide the target."),
    LENGTH(best_distance, 0,
           "Above 0, the camera whose distance is nearest to this wins among those of one priority.",
           .flags = SHADOWABLE),
    DIRECTOR_PROPERTIES,
    END_FIELDS,
};

const class vtg_clear_shot_director_class = {
    .name = "ClearShotDirector",
    .doc = "Shows the first camera that has a clear view of a target, and stays on it while it does.",
    .base = &vtg_behaviour_class,
    .size = sizeof(clear_shot_director),
    .roles = DIRECTOR_ROLES,
    .roster = BEHAVIOURS,
    .properties = properties,
    .check = check,
    .tick = tick,
    .give_reason = give_reason,
};
