#include "import/baking.h"

#include <assert.h>

/* How far a straight line may stray from the curve: metres, radians, and shares of a lens value. */
#define POSITION_ERROR 2e-4f
#define TURN_ERROR 4e-5f
#define LENS_ERROR 5e-5f
#define SHORTEST_PART 1e-3 /* seconds */
#define BEFORE_STEP 1e-5   /* seconds by which a key comes before a cut, to end the motion that leads to it */

enum { MOST_SAMPLES = 20000000 }; /* of one node's transform */

typedef struct matrix {
    double axes[4][3]; /* x, y, z, and the origin */
} matrix;

static size_t key_before(const channel *c, double time) {
    size_t low = 0;
    for (size_t high = c->count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(c->times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

static void sample_channel(const channel *c, size_t width, double time, double *out) {
    assert(c);
    memcpy(out, c->rest, sizeof c->rest);
    if (!c->count) return;
    size_t key = key_before(c, time);
    bool is_cubic = c->interpolation == CUBIC;
    const float *from = c->values + width * (is_cubic ? 3 * key + 1 : key);
    for (size_t i = 0; i < width; i++) out[i] = from[i];
    if (key + 1 == c->count || time <= c->times[0] || c->interpolation == STEP) return;

    const float *to = from + width * (is_cubic ? 3 : 1);
    double span = (double)c->times[key + 1] - c->times[key];
    double u = (time - c->times[key]) / span;
    double weights[] = {1 - u, u};
    if (is_cubic) {
        weights[1] = u * u * (3 - 2 * u);
        weights[0] = 1 - weights[1];
    } else if (width == 4) {
        double cosine = (double)from[0] * to[0] + (double)from[1] * to[1] + (double)from[2] * to[2] +
                        (double)from[3] * to[3];
        double angle = acos(fmin(fabs(cosine), 1));
        for (int i = 0; angle > 1e-4 && i < 2; i++) weights[i] = sin(weights[i] * angle);
        weights[1] = copysign(weights[1], cosine);
    }
    for (size_t i = 0; i < width; i++) {
        out[i] = weights[0] * from[i] + weights[1] * to[i];
        if (is_cubic) out[i] += span * u * (u - 1) * ((u - 1) * from[width + i] + u * (to - width)[i]);
    }
}

static matrix local_matrix(const gltf_node *n, double time) {
    matrix m;
    if (n->has_matrix) {
        for (size_t column = 0; column < 4; column++)
            memcpy(m.axes[column], &n->matrix[4 * column], sizeof m.axes[0]);
        return m;
    }
    double place[4], q[4], scale[4];
    sample_channel(&n->channels[TRANSLATION], 3, time, place);
    sample_channel(&n->channels[ROTATION], 4, time, q);
    sample_channel(&n->channels[SCALE], 3, time, scale);
    double twice = 2 / (q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    for (int axis = 0; axis < 3; axis++) {
        int next = (axis + 1) % 3;
        int last = (axis + 2) % 3;
        m.axes[axis][axis] = scale[axis] * (1 - twice * (q[next] * q[next] + q[last] * q[last]));
        m.axes[axis][next] = scale[axis] * twice * (q[axis] * q[next] + q[last] * q[3]);
        m.axes[axis][last] = scale[axis] * twice * (q[axis] * q[last] - q[next] * q[3]);
        m.axes[3][axis] = place[axis];
    }
    return m;
}

static matrix multiply(const matrix *outer, const matrix *inner) {
    matrix m = {{{0}}};
    memcpy(m.axes[3], outer->axes[3], sizeof m.axes[3]);
    for (int i = 0; i < 4 * 3 * 3; i++)
        m.axes[i / 9][i % 3] += outer->axes[i / 3 % 3][i % 3] * inner->axes[i / 9][i / 3 % 3];
    return m;
}

static vtg_vec3 column_of(const matrix *m, int index, double scale) {
    const double *v = m->axes[index];
    return vtg_vec((float)(v[0] * scale), (float)(v[1] * scale), (float)(v[2] * scale));
}

static vtg_vec3 axis_of(const matrix *m, int index) {
    const double *v = m->axes[index];
    return column_of(m, index, 1 / sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]));
}

typedef struct oven {
    gltf *gltf;
    const gltf_node *node;
    baked *out;
    size_t first; /* of this node's keys */
} oven;

static void sample_lens(const gltf_camera *camera, double time, float *lens) {
    double v[LENS_CHANNELS][4];
    for (int i = 0; i < LENS_CHANNELS; i++) sample_channel(&camera->channels[i], 1, time, v[i]);
    double aspect = camera->is_ortho ? fabs(v[WIDTH][0] / v[HEIGHT][0]) : v[WIDTH][0];
    lens[camera->is_ortho ? ORTHO_VALUE : FOV_VALUE] =
        camera->is_ortho ? clampf(2 * fabsf((float)v[HEIGHT][0]), 1e-5f, 1e9f)
                         : clampf((float)v[HEIGHT][0], 0.0011f, 3.09f);
    lens[NEAR_VALUE] = clampf((float)v[ZNEAR][0], camera->is_ortho ? 0 : 1.1e-4f, 9e5f);
    lens[FAR_VALUE] =
        v[ZFAR][0] > 0 ? clampf((float)v[ZFAR][0], 1.001f * lens[NEAR_VALUE] + 2e-4f, 1e9f) : 1e9f;
    lens[ASPECT_VALUE] = aspect > 0 ? clampf((float)aspect, 0.011f, 100) : 0;
}

/* Scale moves the eye, but is taken out of its rotation. */
static baked_key sample_key(const oven *o, double time) {
    gltf *g = o->gltf;
    matrix m = local_matrix(o->node, time);
    for (int at = o->node->parent; at >= 0; at = g->nodes[at].parent) {
        matrix outer = local_matrix(&g->nodes[at], time);
        m = multiply(&outer, &m);
        o->out->samples++;
    }
    vtg_vec3 eye = column_of(&m, 3, 1);
    vtg_vec3 back = axis_of(&m, 2);
    vtg_vec3 up = axis_of(&m, 1);
    baked_key key = {time, {eye, vtg_look_at(back, vtg_vec(0, 0, 0), up).rotation}};
    if (!(vtg_length(eye) < 1e9f && vtg_length(vtg_cross(back, up)) > 1e-6f))
        gltf_fail(g, "a camera has no pose at %g s: its scale or rotation is zero, or it is past 1e9 m",
                  time);
    if (++o->out->samples > MOST_SAMPLES)
        gltf_fail(g, "its animations are past the limit of %d samples", MOST_SAMPLES);
    sample_lens(&g->cameras[o->node->camera], time, key.lens);
    return key;
}

/* Whether a key is where the line between two others would put it. Far out, a float can do no better. */
static bool is_on_line(const baked_key *from, const baked_key *to, const baked_key *key) {
    float share = to->time > from->time ? (float)((key->time - from->time) / (to->time - from->time)) : 0;
    vtg_vec3 position = vtg_lerp(from->pose.position, to->pose.position, share);
    bool is_near =
        vtg_distance(position, key->pose.position) <= POSITION_ERROR + 3e-7f * vtg_length(position) &&
        angle_between(vtg_slerp(from->pose.rotation, to->pose.rotation, share), key->pose.rotation) <=
            TURN_ERROR;
    for (int i = 0; i < LENS_VALUE_COUNT; i++)
        is_near &= fabsf(from->lens[i] + (to->lens[i] - from->lens[i]) * share - key->lens[i]) <=
                   LENS_ERROR * key->lens[i];
    return is_near;
}

/* A stretch in which nothing moves needs only its two ends. */
static void add_key(const oven *o, baked_key key) {
    baked *out = o->out;
    baked_key *end = &out->keys[out->count];
    bool rests = out->count >= o->first + 2 && !key.cut && !end[-1].cut &&
                 is_on_line(&end[-2], &end[-2], &end[-1]) && is_on_line(&end[-2], &end[-2], &key);
    if (rests)
        end[-1] = key;
    else if (out->count < MAX_BAKED_KEYS)
        out->keys[out->count++] = key;
    else
        gltf_fail(o->gltf, "its cameras need more than the limit of %d keys", MAX_BAKED_KEYS);
}

/* Adds `to`, and before it whatever the curve needs. */
static void bake_span(const oven *o, const baked_key *from, const baked_key *to) {
    double span = to->time - from->time;
    baked_key middle = sample_key(o, from->time + span / 2);
    bool is_straight = is_on_line(from, to, &middle);
    for (int quarter = 1; is_straight && quarter < 4; quarter += 2) {
        baked_key each = sample_key(o, from->time + span * quarter / 4);
        is_straight = is_on_line(from, to, &each);
    }
    if (is_straight || span < SHORTEST_PART || *o->gltf->error) {
        add_key(o, *to);
        return;
    }
    bake_span(o, from, &middle);
    bake_span(o, &middle, to);
}

/* The first key after this time, of any channel that moves the camera. INFINITY if there is none. */
static double next_time(const oven *o, double after, bool *steps) {
    double next = INFINITY;
    const channel *channels = o->gltf->cameras[o->node->camera].channels;
    const gltf_node *owner = o->node;
    for (size_t count = LENS_CHANNELS; channels; count = NODE_CHANNELS) {
        for (const channel *c = channels; c < channels + count; c++) {
            size_t key = c->count ? key_before(c, after) : 0;
            key += key < c->count && c->times[key] <= after;
            if (key >= c->count || c->times[key] > next) continue;
            *steps = (*steps && c->times[key] == next) || c->interpolation == STEP;
            next = c->times[key];
        }
        channels = owner ? owner->channels : NULL;
        owner = owner && owner->parent >= 0 ? &o->gltf->nodes[owner->parent] : NULL;
    }
    return next;
}

bool bake_node(gltf *g, size_t node, baked *out) {
    oven o = {g, &g->nodes[node], out, out->count};
    bool steps = false;
    double start = next_time(&o, -INFINITY, &steps);
    baked_key last = sample_key(&o, isinf(start) ? 0 : start);
    add_key(&o, last);
    for (double time; !*g->error && isfinite(time = next_time(&o, last.time, &steps));) {
        baked_key key = sample_key(&o, time);
        double before = fmax(time - BEFORE_STEP, (last.time + time) / 2);
        baked_key lead_in = steps ? sample_key(&o, before) : key;
        key.cut = !is_on_line(&lead_in, &lead_in, &key);
        bake_span(&o, &last, key.cut ? &lead_in : &key);
        if (key.cut) add_key(&o, key);
        last = key;
    }
    return !*g->error;
}
