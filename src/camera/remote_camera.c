/* Plays reports back `delay` behind the sender's clock, which it estimates. Where reports are missing it
 * extrapolates for a moment. When a late one changes the curve, the difference is eased away. */
#include "camera/remote_camera.h"

#include "math/spline.h"
#include "object/method.h"

enum { KEPT = 32 };

#define MAX_GUESS 0.3 /* seconds of extrapolation, after which it returns to the last report */
#define MAX_SKEW 1.0  /* seconds of disagreement that mean a different clock */
#define ERROR_HALF_LIFE 0.1f

typedef struct remote_camera {
    camera base;
    float delay;

    int64_t count, shown_cuts;
    report reports[KEPT];              /* oldest first */
    double sender_time, skew, arrived; /* the sender's time now; its error; our real time at the last news */
    shot_delta error, error_rate;
} remote_camera;

static shot shot_of(const remote_camera *c, const report *r) {
    shot s = {.pose = r->pose, .lens = c->base.lens};
    s.lens.fov = r->fov;
    s.lens.ortho_height = r->ortho_height;
    return s;
}

static bool joined(const remote_camera *c, int64_t first) {
    return first >= 0 && first + 1 < c->count && c->reports[first].cuts == c->reports[first + 1].cuts &&
           c->reports[first + 1].time - c->reports[first].time > 1e-4;
}

static vtg_vec3 chord_velocity(const report *a) {
    return vtg_scale(vtg_sub(a[1].pose.position, a->pose.position), (float)(1 / (a[1].time - a->time)));
}

/* The slope of the parabola through a report and its neighbours. */
static vtg_vec3 velocity_at(const remote_camera *c, int64_t index) {
    const report *r = &c->reports[index];
    if (!joined(c, index - 1)) return joined(c, index) ? chord_velocity(r) : ZERO;
    if (!joined(c, index)) return chord_velocity(r - 1);
    return vtg_lerp(chord_velocity(r - 1), chord_velocity(r),
                    (float)((r->time - r[-1].time) / (r[1].time - r[-1].time)));
}

static int64_t index_at(const remote_camera *c, double time) {
    int64_t index = c->count - 1;
    while (index > 0 && c->reports[index].time > time) index--;
    return index;
}

static shot shot_at(const remote_camera *c, const frame *f, double time) {
    int64_t index = index_at(c, time);
    const report *r = &c->reports[index];
    shot s = shot_of(c, r);
    double past = time - r->time;
    if (past <= 0) return s;
    if (joined(c, index)) {
        shot next = shot_of(c, r + 1);
        shot_delta whole = shot_between(&s, &next, f->viewport->basis, NULL);
        float span = (float)(r[1].time - r->time);
        float t = (float)past / span;
        cubic curve = cubic_hermite(r->pose.position, vtg_scale(velocity_at(c, index), span),
                                    next.pose.position, vtg_scale(velocity_at(c, index + 1), span));
        shot_apply(&s, &whole, t, f->viewport->basis);
        s.pose.position = cubic_at(&curve, t);
    } else if (joined(c, index - 1)) {
        shot previous = shot_of(c, r - 1);
        shot_delta rate = shot_rate(&previous, &s, (float)(r->time - r[-1].time), f->viewport->basis);
        float overdue = clamp((float)((past - MAX_GUESS) / MAX_GUESS / 2), 0, 1);
        shot_apply(&s, &rate, (float)past * (1 - smoothstep(overdue)), f->viewport->basis);
    }
    return s;
}

static void insert(remote_camera *c, report news) {
    int64_t at = c->count;
    while (at > 0 && c->reports[at - 1].time > news.time) at--;
    if (at > 0 && c->reports[at - 1].time == news.time) {
        c->reports[at - 1] = news;
        return;
    }
    if (c->count == KEPT && at == 0) return;
    if (c->count == KEPT) {
        memmove(c->reports, c->reports + 1, (size_t)--c->count * sizeof news);
        at--;
    }
    memmove(c->reports + at + 1, c->reports + at, (size_t)(c->count++ - at) * sizeof news);
    c->reports[at] = news;
}

void remote_accept(object *self, const frame *f, report news) {
    remote_camera *c = (remote_camera *)self;
    /* The clock moves in `step`, which a dormant camera misses. */
    if (self->stepped + 1 < f->store->frame && c->count)
        c->sender_time = c->reports[c->count - 1].time + f->real_time - c->arrived;
    double ahead = remainder(news.time - c->sender_time, REPORT_CLOCK_PERIOD);
    bool starved = f->real_time - c->arrived > MAX_SKEW;
    bool stale = ahead < -MAX_SKEW;
    news.time = round((c->sender_time + ahead) * 4096) / 4096;
    bool known = c->count && news.time == c->reports[c->count - 1].time;
    if (c->count && stale && (!starved || known)) return;
    if (!c->count || fabs(ahead) > MAX_SKEW) {
        c->count = 0;
        c->sender_time = news.time;
        c->skew = ahead = 0;
        object_say_jumped(self, f->store);
    }
    if (!c->count || news.time > c->reports[c->count - 1].time) {
        c->arrived = f->real_time;
        c->skew += (ahead - c->skew) * 0.1;
    }
    if (!c->count) {
        insert(c, news);
        return;
    }
    double now = c->sender_time - c->delay, moment = 1.0 / 128;
    shot was = shot_at(c, f, now);
    shot was_next = shot_at(c, f, now + moment);
    int64_t cuts = c->reports[index_at(c, now + moment)].cuts;
    insert(c, news);
    if (cuts != c->reports[index_at(c, now + moment)].cuts || cuts != c->reports[index_at(c, now)].cuts)
        return;
    shot is = shot_at(c, f, now);
    shot is_next = shot_at(c, f, now + moment);
    shot_delta gap = shot_between(&is, &was, f->viewport->basis, NULL);
    shot_delta next_gap = shot_between(&is_next, &was_next, f->viewport->basis, NULL);
    for (int i = 0; i < SHOT_CHANNELS; i++) {
        c->error.channel[i] += gap.channel[i];
        c->error_rate.channel[i] += (next_gap.channel[i] - gap.channel[i]) / (float)moment;
    }
}

static bool step(object *self, const frame *f, shot *s) {
    remote_camera *c = (remote_camera *)self;
    if (!c->count) return false;
    double dt = f->real_dt;
    double slew = fmax(-0.05, fmin(0.05, c->skew)) * fmin(dt, 1);
    c->sender_time += dt + slew;
    c->skew -= slew;
    double now = c->sender_time - c->delay;
    int64_t cuts = c->reports[index_at(c, now)].cuts;
    if (cuts != c->shown_cuts) say_fresh(f);
    for (int i = 0; i < SHOT_CHANNELS; i++) {
        float *error = &c->error.channel[i];
        float *rate = &c->error_rate.channel[i];
        if (f->fresh || cuts != c->shown_cuts || fabsf(*error) + fabsf(*rate) < 1e-7f) *error = *rate = 0;
        spring_step(error, rate, 0, ERROR_HALF_LIFE / 2, 0.999f, dt);
    }
    c->shown_cuts = cuts;
    *s = shot_at(c, f, now);
    shot_apply(s, &c->error, 1, f->viewport->basis);
    s->pivot = s->pose.position;
    return true;
}

#define SELF report
static const field report_fields[] = {
    NUMBER(time, 0, -1e12, 1e12, NULL, NULL, .flags = WIDE),
    STATE(pose, TRANSFORM),
    STATE(fov, NUMBER),
    STATE(ortho_height, NUMBER),
    STATE(cuts, INTEGER),
    END_FIELDS,
};
#undef SELF

#define SELF remote_camera
static const field properties[] = {
    NUMBER(delay, 0.1, 0, 1, "s",
           "How far behind the sender it plays. Two packet intervals ride out a lost packet."),
    END_FIELDS,
};

static const field state[] = {
    INTEGER(count, 0, 0, KEPT, NULL),
    STATE(shown_cuts, INTEGER),
    STATE_WITH(reports, DATA, .members = report_fields, ARRAY_OF(reports)),
    NUMBER(sender_time, 0, -1e12, 1e12, NULL, NULL, .flags = WIDE),
    STATE_WITH(skew, NUMBER, .flags = WIDE),
    STATE_WITH(arrived, NUMBER, .flags = WIDE),
    NESTED(error, vtg_delta_fields),
    NESTED(error_rate, vtg_delta_fields),
    END_FIELDS,
};

const class vtg_remote_camera_class = {
    .name = "RemoteCamera",
    .doc = "Shows another machine's view, from pose packets. It runs on real time.",
    .base = &vtg_camera_class,
    .size = sizeof(remote_camera),
    .roles = CAMERA_ROLES,
    .properties = properties,
    .methods = vtg_remote_camera_methods,
    .state = state,
    .sample = camera_sample,
    .step = step,
};
