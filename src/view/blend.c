#include "view/blend.h"

enum { SMOOTH_CURVE, LINEAR, EASE_IN, EASE_OUT, SMOOTHER };
const char *const vtg_curve_names[] = {"smooth", "linear", "ease_in", "ease_out", "smoother", NULL};

static float weight_of(const layer *l) {
    float t = (float)l->progress;
    size_t count = value_items(&l->samples.value);
    if (count >= 2) {
        float at = t * (float)(count - 1), before = least(floorf(at), (float)(count - 2));
        return mix(cell_number(&l->samples, (size_t)before), cell_number(&l->samples, (size_t)before + 1),
                   at - before);
    }
    switch (l->curve) {
    case LINEAR: return t;
    case EASE_IN: return t * t;
    case EASE_OUT: return t * (2 - t);
    case SMOOTHER: return t * t * t * (t * (6 * t - 15) + 10);
    default: return smoothstep(t);
    }
}

/* The eye's bearing, elevation and distance are blended, and so is how the camera is turned from facing
 * its subject. */
static void go_round(layer *l, const shot *a, const shot *b, float weight, vtg_quat basis, shot *mixed) {
    vtg_vec3 subject_a = (a->has_subject ? a : b)->subject, subject_b = (b->has_subject ? b : a)->subject;
    vtg_vec3 arm_a = vtg_sub(subject_a, a->pose.position), arm_b = vtg_sub(subject_b, b->pose.position);
    vtg_angles from = angles_along(basis, arm_a), to = angles_along(basis, arm_b);
    l->orbit_way += wrap_angle(to.yaw - from.yaw - l->orbit_way);
    vtg_quat aside_a =
        vtg_multiply(vtg_conjugate(rotation_in(basis, from.yaw, from.pitch, 0)), a->pose.rotation);
    vtg_quat aside_b = vtg_multiply(vtg_conjugate(rotation_in(basis, to.yaw, to.pitch, 0)), b->pose.rotation);
    vtg_quat facing =
        rotation_in(basis, from.yaw + l->orbit_way * weight, mix(from.pitch, to.pitch, weight), 0);
    mixed->pose.position = vtg_along(vtg_lerp(subject_a, subject_b, weight), vtg_rotate(facing, FORWARD),
                                     -mix(vtg_length(arm_a), vtg_length(arm_b), weight));
    turn aside = turn_between(aside_a, aside_b, IDENTITY, &l->way);
    mixed->pose.rotation = vtg_multiply(facing, turn_apply(aside_a, aside, weight, IDENTITY));
}

static shot mix_layer(layer *l, const shot *below, vtg_quat basis) {
    const shot *above = &l->to.last;
    if (!l->to.sampled) return *below;
    float weight = weight_of(l);
    bool round = l->orbit && (below->has_subject || above->has_subject);
    shot mixed = *below;
    shot_delta whole = shot_between(below, above, basis, round ? NULL : &l->way);
    shot_apply(&mixed, &whole, weight, basis);
    if (round) go_round(l, below, above, weight, basis, &mixed);
    if (is_ortho(below->lens) != is_ortho(above->lens))
        mixed.lens.ortho_height = (weight < 0.5f ? below : above)->lens.ortho_height;
    mixed.pivot = vtg_lerp(below->pivot, above->pivot, weight);
    mixed.subject = vtg_lerp((below->has_subject ? below : above)->subject,
                             (above->has_subject ? above : below)->subject, weight);
    mixed.has_subject |= above->has_subject;
    return shot_repair(&mixed) ? mixed : *above;
}

shot blend_mix(blend_stack *b, vtg_quat basis) {
    shot mixed = b->base.last;
    for (int64_t i = 0; i < b->count; i++) mixed = mix_layer(&b->layers[i], &mixed, basis);
    return mixed;
}

feed *blend_goal(blend_stack *b, int64_t count) {
    while (count && b->layers[count - 1].backwards) count--;
    return blend_feed(b, count);
}

static void remove_layer(blend_stack *b, heap *h, int64_t index) {
    cell_release(h, &b->layers[index].samples);
    memmove(&b->layers[index], &b->layers[index + 1], (size_t)(--b->count - index) * sizeof(layer));
    b->layers[b->count] = (layer){.to.last = DEFAULT_SHOT};
}

void blend_reset(blend_stack *b, heap *h, feed only) {
    while (b->count) remove_layer(b, h, b->count - 1);
    b->base = only;
}

void blend_push(blend_stack *b, const frame *f, layer next) {
    layer *top = b->count ? &b->layers[b->count - 1] : NULL;
    if (top && (top->backwards ? &top->to : blend_goal(b, b->count - 1))->id == next.to.id) {
        /* It keeps its curve, which is what keeps the picture where it is. */
        top->backwards = !top->backwards;
        top->duration = next.duration;
        top->clock = next.clock;
        cell_release(&f->store->heap, &next.samples);
        return;
    }
    if (b->count == MAX_LAYERS) { /* the oldest, which counts for least, stops where it is */
        b->base = (feed){0, mix_layer(&b->layers[0], &b->base.last, f->seat->basis), true};
        remove_layer(b, &f->store->heap, 0);
    }
    b->layers[b->count++] = next;
}

void blend_advance(blend_stack *b, const frame *f) {
    for (int64_t i = b->count; i-- > 0;) {
        layer *l = &b->layers[i];
        double step = (l->clock == VTG_CLOCK_REAL ? f->real_dt : f->game_dt) / fmax(l->duration, 1e-9);
        l->progress += l->backwards ? -step : step;
        if (l->backwards && l->progress <= 1e-9) {
            remove_layer(b, &f->store->heap, i);
        } else if (!l->backwards && l->progress >= 1 - 1e-9) {
            b->base = l->to;
            for (; i >= 0; i--) remove_layer(b, &f->store->heap, 0);
        }
    }
}

#define SELF feed
static const field feed_fields[] = {
    STATE_WITH(id, OBJECT, .roles = VTG_ROLE_PROVIDER),
    NESTED(last, vtg_shot_fields),
    STATE(sampled, BOOL),
    END_FIELDS,
};
#undef SELF

#define SELF layer
static const field layer_fields[] = {
    NESTED(to, feed_fields),
    NUMBER(progress, 0, 0, 1, NULL, NULL, .flags = WIDE),
    NUMBER(duration, 1, 0, MAX_SECONDS, NULL, NULL, .flags = WIDE),
    STATE_WITH(samples, NUMBERS, .fewest = 2, .most = MAX_CURVE_SAMPLES, .min = -10, .max = 10),
    CHOICE(curve, "smooth", vtg_curve_names, NULL),
    CHOICE(clock, "game", vtg_clock_names, NULL),
    STATE(backwards, BOOL),
    STATE(orbit, BOOL),
    NESTED(way, vtg_turn_fields),
    STATE(orbit_way, NUMBER),
    END_FIELDS,
};
#undef SELF

#define SELF blend_stack
const field vtg_blend_fields[] = {
    NESTED(base, feed_fields),
    INTEGER(count, 0, 0, MAX_LAYERS, NULL),
    STATE_WITH(layers, DATA, .members = layer_fields, ARRAY_OF(layers)),
    END_FIELDS,
};
