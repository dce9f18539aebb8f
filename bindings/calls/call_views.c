/* Views, blends and Sequences. */
#include "caller.h"

enum { MAX_SAMPLES = 1025 };

typedef struct sampled_blend {
    vtg_blend blend;
    float samples[MAX_SAMPLES];
} sampled_blend;

/* A curve is a name, or a list of weights that the host has taken from its function. */
static vtg_result take_curve(caller *c, vtg_value curve, sampled_blend *b) {
    if (curve.type != VTG_LIST) {
        TRY(expect(c, "curve", 'S', &curve));
        if (!is_nil(curve)) b->blend.curve = curve.string;
        return VTG_OK;
    }
    if (curve.size > MAX_SAMPLES) return refuse(c, "curve: expected up to %d weights", MAX_SAMPLES);
    for (size_t i = 0; i < curve.size; i++) {
        vtg_value weight = curve.items[i];
        TRY(expect(c, "curve", 'n', &weight));
        b->samples[i] = as_float(weight);
    }
    b->blend.samples = b->samples;
    b->blend.sample_count = curve.size;
    return VTG_OK;
}

/* Nil cuts, and a number is a duration. */
static vtg_result take_blend(caller *c, vtg_value given, sampled_blend *b) {
    enum { DURATION, CURVE, FREEZE, PATH, CLOCK, AIM, MAX_SPEED, MAX_TURN_SPEED, FIELDS };

    static const char *const names[] = {"duration", "curve",     "freeze",         "path", "clock",
                                        "aim",      "max_speed", "max_turn_speed", NULL};
    b->blend = vtg_default_blend();
    if (given.type != VTG_MAP) {
        TRY(expect(c, "the blend", 'N', &given));
        b->blend.duration = given.number;
        return VTG_OK;
    }
    vtg_value f[FIELDS];
    TRY(take_fields(c, "the blend", given, names, "NxBSSSNN", f));
    if (!is_nil(f[DURATION])) b->blend.duration = f[DURATION].number;
    if (!is_nil(f[PATH])) b->blend.path = f[PATH].string;
    if (!is_nil(f[AIM])) b->blend.aim = f[AIM].string;
    b->blend.freeze = is_true(f[FREEZE]);
    b->blend.max_speed = as_float(f[MAX_SPEED]);
    b->blend.max_turn_speed = as_float(f[MAX_TURN_SPEED]);
    TRY(take_clock(c, f[CLOCK], &b->blend.clock));
    return take_curve(c, f[CURVE], b);
}

static vtg_result view(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_object(vtg_default_view(c->world));
    return VTG_OK;
}

static vtg_result activate(caller *c, const vtg_value *a, vtg_value *out) {
    sampled_blend b;
    TRY(take_blend(c, a[2], &b));
    return vtg_view_activate(c->world, a[0].id, a[1].id, &b.blend);
}

static vtg_result finish_blend(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_view_finish_blend(c->world, a[0].id);
}

static vtg_result direct(caller *c, const vtg_value *a, vtg_value *out) {
    sampled_blend b;
    TRY(take_blend(c, a[3], &b));
    return vtg_view_direct(c->world, a[0].id, a[1].id, a[2].id, &b.blend);
}

static vtg_result borrow(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_view_borrow(c->world, a[0].id, a[1].id);
}

static vtg_result give_back(caller *c, const vtg_value *a, vtg_value *out) {
    sampled_blend b;
    TRY(take_blend(c, a[2], &b));
    return vtg_view_give_back(c->world, a[0].id, a[1].id, &b.blend);
}

static vtg_result play(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_sequence_play(c->world, a[0].id, a[1].number);
}

static vtg_result skip(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_sequence_skip(c->world, a[0].id);
}

static vtg_result duration(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_number(0);
    return vtg_sequence_duration(c->world, a[0].id, &out->number);
}

static vtg_result project(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_typed(VTG_VEC3, 0);
    return vtg_view_project(c->world, a[0].id, a[1].vec3, &out->vec3);
}

static vtg_result ray(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_vec3 origin, direction;
    TRY(vtg_view_ray(c->world, a[0].id, as_float(a[1]), as_float(a[2]), &origin, &direction));
    return give(c, MAP(PAIR("origin", vtg_vec3_value(origin)), PAIR("direction", vtg_vec3_value(direction))),
                out);
}

static vtg_result matrices(caller *c, const vtg_value *a, vtg_value *out) {
    float floats[32];
    vtg_value numbers[32];
    TRY(vtg_view_matrix(c->world, a[0].id, floats));
    TRY(vtg_view_projection(c->world, a[0].id, floats + 16));
    for (size_t i = 0; i < 32; i++) numbers[i] = vtg_number(floats[i]);
    return give(c, MAP(PAIR("view", vtg_list(numbers, 16)), PAIR("projection", vtg_list(numbers + 16, 16))),
                out);
}

static vtg_result interests(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_view_interests(c->world, a[0].id, out);
}

static vtg_result pack(caller *c, const vtg_value *a, vtg_value *out) {
    uint8_t packet[VTG_POSE_PACKET_SIZE];
    TRY(vtg_view_pack(c->world, a[0].id, packet));
    return give_bytes(c, packet, sizeof packet, out);
}

static vtg_result pack_state(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_blob packet;
    TRY(vtg_view_pack_state(c->world, a[0].id, &packet));
    return give_bytes(c, packet.data, packet.size, out);
}

static vtg_result unpack_state(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_view_unpack_state(c->world, a[0].id, a[1].string, a[1].size);
}

const call view_calls[] = {
    {"view", "", view},
    {"activate", "oOx", activate},
    {"finish_blend", "o", finish_blend},
    {"direct", "ooOx", direct},
    {"borrow", "oo", borrow},
    {"give_back", "oox", give_back},
    {"play", "oN", play},
    {"skip", "o", skip},
    {"duration", "o", duration},
    {"project", "ov", project},
    {"ray", "onn", ray},
    {"matrices", "o", matrices},
    {"interests", "o", interests},
    {"pack", "o", pack},
    {"pack_state", "o", pack_state},
    {"unpack_state", "os", unpack_state},
    {NULL, NULL, NULL},
};
