#include "view/blend.h"

#include <cglm/ease.h>

#define MAX_BEARING_RATE 4.0f /* radians per second */
#define MAX_ARM_SPEED 40.0f   /* metres per second */
#define LONGEST_WAY 3.2f      /* half a circle, over its radius */

enum { SMOOTH_CURVE, LINEAR, EASE_IN, EASE_OUT, SMOOTHER };

const char *const vtg_curve_names[] = {"smooth", "linear", "ease_in", "ease_out", "smoother", NULL};

static float weight_at(const layer *l, float t) {
    size_t count = value_items(&l->samples.value);
    if (count >= 2) {
        float at = t * (float)(count - 1);
        float before = least(floorf(at), (float)(count - 2));
        return mix(cell_number(&l->samples, (size_t)before), cell_number(&l->samples, (size_t)before + 1),
                   at - before);
    }
    switch (l->curve) {
    case LINEAR: return t;
    case EASE_IN: return glm_ease_quad_in(t);
    case EASE_OUT: return glm_ease_quad_out(t);
    case SMOOTHER: return t * t * t * (t * (6 * t - 15) + 10);
    default: return smoothstep(t);
    }
}

float layer_weight(const layer *l) { return weight_at(l, least((float)l->progress, 1)); }

static float steepest_slope(const layer *l) {
    static const float slopes[] = {
        [SMOOTH_CURVE] = 1.5f, [LINEAR] = 1, [EASE_IN] = 2, [EASE_OUT] = 2, [SMOOTHER] = 1.875f};
    size_t count = value_items(&l->samples.value);
    float steepest = count >= 2 ? 0 : slopes[l->curve];
    for (size_t i = 1; i < count; i++)
        steepest = most(steepest, fabsf(cell_number(&l->samples, i) - cell_number(&l->samples, i - 1)) *
                                      (float)(count - 1));
    return steepest;
}

static void swing(shot *s, vtg_vec3 centre, vtg_vec3 turn) {
    vtg_quat rotation = quat_exp(turn);
    s->pose.position = vtg_add(centre, vtg_rotate(rotation, vtg_sub(s->pose.position, centre)));
    s->pose.rotation = vtg_multiply(rotation, s->pose.rotation);
}

/* Any centres and any angle give a blend with the right ends. So these need only follow the true ones, and do
 * not leap when a subject teleports or an eye passes over it. */
static void follow_orbit(layer *l, const frame *f, const shot *ends[2]) {
    vtg_vec3 up = viewport_up(f->viewport);
    float time = l->circling ? (float)f->real_dt : MAX_COORDINATE;
    for (int i = 0; i < 2; i++) {
        vtg_vec3 arm = vtg_sub(ends[ends[i]->has_subject ? i : 1 - i]->subject, ends[i]->pose.position);
        l->arms[i] = vtg_add(l->arms[i], vec3_limit(vtg_sub(arm, l->arms[i]), MAX_ARM_SPEED * time));
    }
    vtg_vec3 from = vec3_across(l->arms[0], up);
    vtg_vec3 to = vec3_across(l->arms[1], up);
    float sine = vtg_dot(vtg_cross(from, to), up);
    float cosine = vtg_dot(from, to);
    float change = fabsf(sine) + fabsf(cosine) > 1e-3f ? wrap_angle(atan2f(sine, cosine) - l->bearing) : 0;
    l->bearing += clamp(change, -MAX_BEARING_RATE * time, MAX_BEARING_RATE * time);
    l->circling = true;
}

/* An orbit swings the far end back round its subject to the near end's side, blends in a line, and swings the
 * result forward again by its share. */
static shot mix_at(layer *l, const frame *f, const shot *below, float weight, shot *plain) {
    shot above = l->to.last;
    shot mixed = *below;
    vtg_vec3 up = viewport_up(f->viewport);
    vtg_vec3 near = vtg_add(below->pose.position, l->arms[0]);
    vtg_vec3 far = vtg_add(above.pose.position, l->arms[1]);
    if (l->orbit) swing(&above, far, vtg_scale(up, -l->bearing));
    shot_delta whole = shot_between(below, &above, f->viewport->basis, &l->way);
    shot_apply(&mixed, &whole, weight, f->viewport->basis);
    if (l->orbit) swing(&mixed, vtg_lerp(near, far, weight), vtg_scale(up, l->bearing * weight));
    lens_switch(&mixed.lens, &below->lens, &above.lens, weight);
    mixed.pivot = vtg_lerp(below->pivot, above.pivot, weight);
    if (above.has_subject)
        mixed.subject = vtg_lerp(below->subject, above.subject, below->has_subject ? weight : 1);
    mixed.has_subject |= above.has_subject;
    *plain = mixed;
    if (l->keeps_subject) subject_keep(l, (const shot *[]){below, &l->to.last}, weight, f->viewport, &mixed);
    return shot_repair(&mixed) ? mixed : l->to.last;
}

/* `whole` is how long it would take at the limit, if its curve were a line. */
static void lengthen(layer *l, float whole) {
    double needed = fmin((double)whole * steepest_slope(l), MAX_SECONDS);
    if (needed <= l->duration) return;
    if (!l->begun) l->progress *= l->duration / needed;
    l->duration = needed;
}

static bool is_limited(const layer *l) { return l->max_speed > 0 || l->max_turn_speed > 0; }

static void keep_within_limits(layer *l, const frame *f, const shot *below) {
    enum { PARTS = 16 };

    vtg_transform last = below->pose;
    turn way = l->way;
    float longest = 0;
    for (int part = 1; part <= PARTS; part++) {
        vtg_transform next = mix_at(l, f, below, (float)part / PARTS, &(shot){0}).pose;
        if (l->max_speed > 0)
            longest = most(longest, vtg_distance(last.position, next.position) / l->max_speed);
        if (l->max_turn_speed > 0)
            longest = most(longest, quat_angle(last.rotation, next.rotation) / l->max_turn_speed);
        last = next;
    }
    l->way = way; /* `below` may only stand in for what is mixed */
    lengthen(l, longest * PARTS);
}

static shot mix_layer(layer *l, const frame *f, const shot *below) {
    if (!l->to.sampled) return *below;
    const shot *ends[] = {below, &l->to.last};
    bool has_subject = below->has_subject || l->to.last.has_subject;
    if (l->keeps_subject && !l->begun) subject_begin(l, ends, viewport_aspect(f->viewport));
    l->orbit &= l->circling || has_subject;
    if (l->orbit && has_subject) follow_orbit(l, f, ends);
    if (is_limited(l)) keep_within_limits(l, f, below);
    l->progress = fmin(l->progress, 1);
    shot plain;
    shot mixed = mix_at(l, f, below, layer_weight(l), &plain);
    if (l->keeps_subject) subject_steady(l, (float)frame_on_clock(f, l->clock).dt, &plain, &mixed);
    l->begun = true;
    return mixed;
}

float blend_weight(const blend_stack *b) {
    if (!b->count) return 1;
    const layer *top = &b->layers[b->count - 1];
    return top->backwards ? 1 - layer_weight(top) : layer_weight(top);
}

blend_course blend_course_of(const blend_stack *b, const frame *f) {
    const layer *top = &b->layers[b->count - 1];
    return (blend_course){
        .dt = (float)frame_on_clock(f, top->clock).dt,
        .duration = (float)top->duration,
        .time_left = (float)(top->duration * (top->backwards ? top->progress : 1 - top->progress)),
        .curve_left = most(1 - blend_weight(b), 0),
        .max_speed = top->max_speed,
        .max_turn_speed = top->max_turn_speed,
        .orbits = top->orbit,
        .keeps_subject = top->keeps_subject,
    };
}

void blend_allow_for(blend_stack *b, float length) {
    const float between_bends = 1.3f; /* its speed there, over its mean */
    layer *top = &b->layers[b->count - 1];
    if (top->max_speed > 0) lengthen(top, between_bends * length / top->max_speed);
}

shot blend_mix(blend_stack *b, const frame *f, int64_t count) {
    assert(count <= b->count);
    shot mixed = b->base.last;
    for (int64_t i = 0; i < count; i++) mixed = mix_layer(&b->layers[i], f, &mixed);
    return mixed;
}

blend_input *blend_goal(blend_stack *b, int64_t count) {
    while (count && b->layers[count - 1].backwards) count--;
    return blend_input_at(b, count);
}

static void remove_layer(blend_stack *b, heap *h, int64_t index) {
    assert(index >= 0 && index < b->count);
    cell_release(h, &b->layers[index].samples);
    memmove(&b->layers[index], &b->layers[index + 1], (size_t)(--b->count - index) * sizeof(layer));
    b->layers[b->count] = (layer){.to.last = DEFAULT_SHOT};
}

void blend_reset(blend_stack *b, heap *h, blend_input only) {
    while (b->count) remove_layer(b, h, b->count - 1);
    b->base = only;
}

void blend_push(blend_stack *b, const frame *f, layer next) {
    assert(next.duration > 0);
    layer *top = b->count ? &b->layers[b->count - 1] : NULL;
    if (top && blend_inputs_match(top->backwards ? &top->to : blend_goal(b, b->count - 1), &next.to)) {
        /* It keeps its curve, which is what keeps the picture where it is. */
        top->backwards = !top->backwards;
        top->duration = next.duration;
        top->clock = next.clock;
        top->max_speed = next.max_speed;
        top->max_turn_speed = next.max_turn_speed;
        if (top->begun && is_limited(top)) keep_within_limits(top, f, &blend_goal(b, b->count - 1)->last);
        cell_release(&f->store->heap, &next.samples);
        return;
    }
    if (b->count == MAX_LAYERS) { /* the oldest, which counts for least, stops where it is */
        b->base = (blend_input){0, blend_mix(b, f, 1), true};
        remove_layer(b, &f->store->heap, 0);
    }
    b->layers[b->count++] = next;
}

float blend_stride(blend_stack *b, const frame *f, vtg_vec3 eye, float reach) {
    float furthest = 0;
    float stride = 0;
    for (int64_t i = 0; i <= b->count; i++) {
        const blend_input *in = blend_input_at(b, i);
        const camera *c = (camera *)store_get_as(f->store, in->id, VTG_ROLE_CAMERA);
        furthest = most(furthest, vtg_distance(eye, in->last.pose.position));
        if (c) stride += camera_stride(c, f);
    }
    return stride + b->weight_surge * LONGEST_WAY * least(furthest, reach);
}

void blend_advance(blend_stack *b, const frame *f) {
    for (int64_t i = b->count; i-- > 0;) {
        layer *l = &b->layers[i];
        double step = (l->clock == VTG_CLOCK_REAL ? f->real_dt : f->game_dt) / fmax(l->duration, 1e-9);
        float weight = layer_weight(l);
        l->progress += l->backwards ? -step : step;
        float gained = weight_at(l, clamp((float)l->progress, 0, 1)) - weight;
        b->weight_surge += fabsf(gained - l->gained);
        l->gained = gained;
        /* One with a limit may yet be lengthened, when it is first mixed. */
        if (is_limited(l) && !l->begun && !l->backwards && store_get(f->store, l->to.id)) continue;
        if (l->backwards && l->progress <= 1e-9) {
            remove_layer(b, &f->store->heap, i);
        } else if (!l->backwards && l->progress >= 1 - 1e-9) {
            b->base = l->to;
            for (; i >= 0; i--) remove_layer(b, &f->store->heap, 0);
        }
    }
}

#define SELF blend_input
static const field input_fields[] = {
    STATE_WITH(id, OBJECT, .roles = VTG_ROLE_PROVIDER),
    NESTED(last, vtg_shot_fields),
    STATE(sampled, BOOL),
    STATE(lender, OBJECT),
    NESTED(pace, vtg_pace_fields),
    END_FIELDS,
};
#undef SELF

#define SELF layer
static const field layer_fields[] = {
    NESTED(to, input_fields),
    NUMBER(progress, 0, 0, 1, NULL, NULL, .flags = WIDE),
    NUMBER(duration, 1, 0, MAX_SECONDS, NULL, NULL, .flags = WIDE),
    STATE_WITH(samples, NUMBERS, .fewest = 2, .most = MAX_CURVE_SAMPLES, .min = -10, .max = 10),
    CHOICE(curve, "smooth", vtg_curve_names, NULL),
    CHOICE(clock, "game", vtg_clock_names, NULL),
    STATE(backwards, BOOL),
    STATE(orbit, BOOL),
    STATE(keeps_subject, BOOL),
    STATE(begun, BOOL),
    STATE_WITH(borrows, BOOL, ARRAY_OF(borrows)),
    STATE(gained, NUMBER),
    STATE(aimed, VECTOR),
    NUMBER(zoomed, 0, -10, 10, NULL, NULL),
    STATE(max_speed, NUMBER),
    STATE(max_turn_speed, NUMBER),
    NESTED(way, vtg_turn_fields),
    STATE(bearing, NUMBER),
    STATE(circling, BOOL),
    STATE_WITH(arms, VECTOR, ARRAY_OF(arms)),
    END_FIELDS,
};
#undef SELF

#define SELF blend_stack
const field vtg_blend_fields[] = {
    NESTED(base, input_fields),
    INTEGER(count, 0, 0, MAX_LAYERS, NULL),
    STATE_WITH(layers, DATA, .members = layer_fields, ARRAY_OF(layers)),
    END_FIELDS,
};
