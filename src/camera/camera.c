#include "camera/camera.h"

#include "object/method.h"
#include "object/sketch.h"
#include "provider/target.h"

void camera_probe(probe *p, camera *c, const frame *f, full_lens lens) {
    float radius = most(c->collide_radius, lens_corner(lens, viewport_aspect(f->viewport)));
    probe_start(p, f, radius, (uint32_t)c->collide_mask, &c->ignore.value);
    if (c->ignore.value.type != VTG_NIL || !scene_has_bodies(f)) return;
    const object *followed = provider_anchor(&c->base, f->store);
    if (followed) p->ignored[p->filter.ignore_count++] = followed->id;
}

void camera_match(camera *c, const frame *f, const shot *source, const shot_delta *rate, float game_pace) {
    shot taken = *source;
    shot_delta backwards = *rate;
    const target *anchor = (target *)provider_anchor(&c->base, f->store);
    c->settle = (settle){.phase = MATCHED,
                         .velocity = backwards,
                         .first = taken,
                         .drift = anchor ? vtg_scale(anchor->steady_velocity, game_pace) : ZERO};
    if (c->base.class->adopt)
        c->settle.adopted = c->base.class->adopt(&c->base, f, taken.pose, backwards.position);
    c->shown = (track){taken, taken, 1.0f / 64};
    shot_apply(&c->shown.before, &backwards, -c->shown.dt, f->viewport->basis);
    if (!shot_repair(&c->shown.before)) c->shown.before = taken;
    c->own_eye = taken.pose.position;
    c->has_pose = true;
    c->snapped = false;
    store_add_mover(f->store, &c->base);
}

float camera_stride(const camera *c, const frame *f) {
    if (object_surges(&c->base, f->store)) return INFINITY;
    float stride = most(c->boom_change, vtg_length(c->pull_in));
    if (c->settle.phase == AT_REST) return stride;

    /* A spring pulls by its offset times the square of its rate, which is under 2 for each half-life. */
    float turned = 2 * (float)frame_on_clock(f, c->clock).dt / most(c->settle_half_life, 1e-3f);
    return stride + turned * turned * vtg_distance(c->shown.before.pose.position, c->own_eye);
}

void camera_preview(camera *c, vtg_transform pose) {
    if (c->base.stepped || c->settle.phase == MATCHED) return;
    c->shown.now.pose = pose;
    c->has_pose = true;
}

static vtg_result check_values(const vtg_value *map, heap *h) {
    if (map->type != VTG_MAP)
        return map->type == VTG_NIL || (map->type == VTG_LIST && !map->size)
                   ? VTG_OK
                   : value_refuse(h, "a table of named numbers", map);
    if (map->size > MAX_NAMED_VALUES) return FAIL(h, VTG_ERROR_LIMIT, "expected up to %d", MAX_NAMED_VALUES);
    for (size_t i = 0; i < map->size; i++) {
        double number;
        if (map->items[2 * i].type != VTG_STRING) return value_refuse(h, "a name", &map->items[2 * i]);
        if (!value_number(&map->items[2 * i + 1], &number) || !(fabs(number) <= MAX_COORDINATE))
            return value_refuse(h, "a finite number", &map->items[2 * i + 1]);
    }
    return VTG_OK;
}

static vtg_result check(object *self, store *s) {
    const camera *c = (camera *)self;
    if (!is_ortho(c->lens) && c->lens.near_clip < MIN_CLIP)
        return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "near_clip: expected %g or more in perspective, got %g",
                    (double)MIN_CLIP, (double)c->lens.near_clip);
    if (check_values(&c->values.value, &s->heap) != VTG_OK) return heap_explain(&s->heap, "values");
    if (c->lens.near_clip < c->lens.far_clip) return VTG_OK;
    return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "near_clip (%g) must be less than far_clip (%g)",
                (double)c->lens.near_clip, (double)c->lens.far_clip);
}

bool camera_needs_carrying(const camera *c, const store *s) {
    bool needs = c->settle.phase == MATCHED;
    for (size_t i = 0; i < value_items(&c->modifiers.value); i++) {
        const object *each = store_get(s, c->modifiers.value.items[i].id);
        needs |= each && class_keeps_motion(each->class);
    }
    return needs;
}

static void adjust(object *self, const frame *f) {
    if (camera_needs_carrying((camera *)self, f->store)) store_add_mover(f->store, self);
    if (((camera *)self)->always_live)
        store_list(f->store, self, ALWAYS_LIVE);
    else
        store_unlist(f->store, self);
}

static void draw(object *self, const frame *f, const sketch *pen) {
    const camera *c = (camera *)self;
    const shot *s = &c->shown.now;
    uint32_t colour = pen->on_show ? COLOUR_ACTIVE : COLOUR_OTHER;
    if (!c->has_pose) return;
    vtg_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        float depth = s->lens.near_clip + (i & 4 ? 0.8f : 0);

        vtg_vec3 ray = lens_ray(s->lens, pen->width / pen->height, (i + 1) & 2 ? 1 : -1, i & 2 ? 1 : -1);
        float reach = is_ortho(s->lens) ? 1 : depth;
        corners[i] = vtg_place(s->pose, vtg_vec(ray.x * reach, ray.y * reach, -depth));
    }
    sketch_cage(pen, corners, colour);
    sketch_label(pen, s->pose.position, object_name(self) ? object_name(self) : self->class->name, colour);
    if (c->boomless || self->stepped + 1 < f->store->frame) return;
    sketch_sphere(pen, s->pivot, 0.06f, COLOUR_PIVOT);
    sketch_line(pen, s->pivot, c->own_eye, COLOUR_PIVOT);
    if (c->sliding.running && pen->on_show) slide_draw((camera *)self, f, pen);
    if (c->sliding.running || !c->collide || !c->boom.blocked) return;
    vtg_vec3 hit = vtg_along(s->pivot, vtg_normalize(vtg_sub(c->boom.wanted, s->pivot)), c->boom.limit);
    sketch_sphere(pen, hit, c->collide_radius, COLOUR_HIT);
    sketch_line(pen, hit, c->boom.wanted, COLOUR_HIT);
}

static vtg_value get_boom_length(object *self, const frame *f) {
    return vtg_number(((camera *)self)->boom.length);
}

static vtg_value get_full_boom_length(object *self, const frame *f) {
    const shot *raw = &((camera *)self)->raw.now;
    return vtg_number(vtg_distance(raw->pivot, raw->pose.position));
}

static vtg_value get_settling(object *self, const frame *f) {
    return vtg_bool(((camera *)self)->settle.phase != AT_REST);
}

static vtg_value get_live(object *self, const frame *f) {
    return vtg_bool(self->stepped && self->stepped + 1 >= f->store->frame);
}

static vtg_value get_subject(object *self, const frame *f) {
    const shot *s = &((camera *)self)->shown.now;
    return s->has_subject ? vtg_vec3_value(s->subject) : vtg_nil();
}

static vtg_value get_shift(object *self, const frame *f) {
    return store_pair(f->store, ((camera *)self)->lens.shift_x, ((camera *)self)->lens.shift_y);
}

static void wrote_shift(object *self, const frame *f) {
    camera *c = (camera *)self;
    c->lens.shift_x = cell_number(&c->shift, 0);
    c->lens.shift_y = cell_number(&c->shift, 1);
}

static vtg_value get_values(object *self, const frame *f) {
    const vtg_value *values = &((camera *)self)->values.value;
    return values->type == VTG_MAP ? *values : vtg_map(NULL, 0);
}

static const char *const fits[] = {"vertical", "horizontal", "fill", "overscan", NULL};

#define SELF camera
#define LENS_PROPERTY(name, value, low, high, in, blending, sentence)                                        \
    {ALIAS(#name, lens.name, NUMBER),                                                                        \
     .initial = NUMBER_VALUE(value),                                                                         \
     .min = (low),                                                                                           \
     .max = (high),                                                                                          \
     .unit = (in),                                                                                           \
     .doc = (sentence),                                                                                      \
     .flags = (int)LENS_##name >= FIRST_LENS_COUNT ? SHADOWABLE : 0},
static const field properties[] = {
    LENS_VALUES(LENS_PROPERTY)
        PROPERTY(modifiers, OBJECTS, "Applied in order: the early ones, and after the boom the late ones.",
                 .roles = VTG_ROLE_MODIFIER, .most = 32),
    CHOICE(fit, "vertical", fits,
           "In a view that is not of `aspect`: keeps the height, keeps the width, crops, or shows all.",
           .flags = SHADOWABLE),
    NUMBER(aspect, 16.0 / 9, 0.01, 100, NULL,
           "The width over height at which `fov` and `ortho_height` are given.", .flags = SHADOWABLE),
    PAIR(shift, 0, -10, 10, NULL, "Slides the frustum right and up, in fractions of the picture.",
         .flags = SHADOWABLE, .get = get_shift, .wrote = wrote_shift),
    PROPERTY(focus, PROVIDER, "What is sharp. Its depth along the view replaces `focus_distance`.",
             .flags = SHADOWABLE),
    HALF_LIFE(focus_half_life, 0, "How slowly it pulls focus to `focus`.", .flags = SHADOWABLE),
    PROPERTY(values, DATA, "Up to 16 named numbers that blend with the picture. A missing one counts as 0.",
             .flags = SHADOWABLE, .get = get_values),
    BOOLEAN(collide, false, "Keeps the eye out of walls."),
    NUMBER(collide_radius, 0.2, 0, 1000, "m",
           "The least distance from eye to wall. The near plane's corners may need more."),
    INTEGER(collide_mask, UINT32_MAX, 0, UINT32_MAX, "The collider layers that block it."),
    PROPERTY(ignore, OBJECTS, "Targets whose bodies do not block it. Nil means the one that it follows.",
             .roles = VTG_ROLE_TARGET, .most = MAX_IGNORED, .flags = WEAK),
    NUMBER(
        foresight, 0, 0, 5, "s",
        "How far ahead the boom looks. About 0.45 makes it glide clear before a wall arrives. It never turns the view.",
        .flags = SHADOWABLE),
    NUMBER(pull_speed, 11, 0.01, 1000, "m/s",
           "The fastest that it glides in, unless a wall is about to cut the boom.", .flags = SHADOWABLE),
    NUMBER(
        slide, 0, 0, MAX_SLIDE, "rad",
        "How far the eye may step aside from its boom to keep its distance, as seen from the pivot. About 0.6. It never turns the view.",
        .flags = SHADOWABLE),
    HALF_LIFE(recover_half_life, 0.15, "How slowly the boom eases out after a wall."),
    HALF_LIFE(hold_time, 0,
              "How long the boom waits before easing out. About 0.4 stops it pumping past a row of posts."),
    HALF_LIFE(occluder_time, 0, "How long a thin object may hide the pivot before the boom pulls in."),
    LENGTH(occluder_size, 0.6, "The thickest object that counts as thin."),
    HALF_LIFE(settle_half_life, 0.15, "How slowly it moves to its own pose after `match`."),
    BOOLEAN(always_live, false, "Steps even when nothing shows it."),
    CHOICE(clock, "game", vtg_clock_names, "The clock that it moves on. Look input is always on real time."),
    COMPUTED("boom_length", NUMBER, get_boom_length, "The distance from pivot to eye, after collision.",
             .unit = "m"),
    {.name = "full_boom_length",
     .kind = VTG_KIND_NUMBER,
     .flags = VTG_READ_ONLY | NO_STORAGE | SHADOWABLE,
     .get = get_full_boom_length,
     .unit = "m",
     .doc = "The distance from pivot to eye, before collision."},
    COMPUTED("subject", POINT, get_subject, "The point that it is filming, or nil.", .unit = "m"),
    COMPUTED("settling", BOOL, get_settling, "Still easing from a `match`."),
    COMPUTED("live", BOOL, get_live, "It stepped in the last frame."),
    END_FIELDS,
};

static const field state[] = {
    STATE(has_pose, BOOL),
    STATE(running, BOOL),
    STATE(snapped, BOOL),
    STORED_AS("jarred", carried, BOOL),
    NESTED(shown, vtg_track_fields),
    NESTED(raw, vtg_track_fields),
    NESTED(boom, vtg_boom_fields),
    {ALIAS("sight", rates, DATA), .members = vtg_boom_rate_fields},
    NESTED(sliding, vtg_slide_fields),
    NESTED(sharpness, vtg_lagged_fields),
    STATE(matched_values, DATA),
    STATE_WITH(unpacked_layers, OBJECTS, .flags = WEAK),
    NESTED(settle, vtg_settle_fields),
    MOTION(own_eye, POINT),
    MOTION(own_facing, ROTATION),
    NESTED(pace, vtg_pace_fields),
    END_FIELDS,
};

const class vtg_camera_class = {
    .name = "Camera",
    .doc = "What every camera has. Each is also a provider and an InputCursor.",
    .base = &vtg_provider_class,
    .size = sizeof(camera),
    .roles = CAMERA_ROLES | NOT_MADE,
    .properties = properties,
    .methods = vtg_camera_methods,
    .state = state,
    .check = check,
    .adjust = adjust,
    .draw = draw,
};
