#include "report/study.h"

#define HEAD_HEIGHT 1.7f
#define CHEST_HEIGHT 1.2f
#define SWING_SECONDS 1.0 /* that a lock may take to bring a new foe into the picture */
#define POP_METRES 0.2f   /* in a frame at 60 fps or more */
#define LUNGE_SPEED 4.8f  /* m/s of change, in the same */
#define LUNGE_SECONDS 0.1 /* within which two count as one */
#define CRAMPED_METRES 1.0f
#define NEEDLESS_METRES 1.0f
#define RUNNING 1.0f /* m/s */

study *study_new(const char *script, const options *o) {
    study *t = memset(resize(NULL, sizeof *t), 0, sizeof *t);
    t->script = script_name(script);
    t->least_clearance = INFINITY;
    t->detailed = o->report && o->command != SURVEY;
    t->explains = t->detailed || o->stick;
    t->bucket_frames = 1;
    t->lunged_at = -INFINITY;
    return t;
}

static finding *add_finding(study *t, finding_kind kind, double time) {
    if (++t->counts[kind] > MOST_OF_A_KIND) return NULL;
    finding *f = &t->findings[t->finding_count++];
    *f = (finding){kind, time, time};
    memcpy(f->camera, t->camera, sizeof f->camera);
    memcpy(f->why, time == t->now.time ? t->reasons.now : t->reasons.before, sizeof f->why);
    return f;
}

static void note_state(study *t, finding_kind kind, bool holds) {
    if (holds && !t->ongoing[kind]) t->open[kind] = add_finding(t, kind, t->now.time);
    if (holds && t->open[kind]) t->open[kind]->end = t->now.time;
    t->ongoing[kind] = holds;
    t->frames_of[kind] += holds;
}

static void note_size(study *t, finding_kind kind, float size) {
    finding *f = t->open[kind];
    if (!f || size <= f->metres) return;
    f->metres = size;
    memcpy(f->why, t->reasons.now, sizeof f->why);
}

static void note_jump(study *t, const sample *at, finding_kind kind) {
    finding *f = add_finding(t, kind, at->time);
    if (f) {
        f->metres = at->step;
        f->radians = at->turn;
        f->announced = at->cut;
    }
}

/* A jump is a step far longer than those on either side. One that comes with a change of camera, the end
 * of a blend or a teleport has a reason: that is a cut. */
static void find_jumps(study *t) {
    const sample *a = &t->earlier, *b = &t->before, *c = &t->now;
    float scale = c->flat ? 400 : 1;
    bool leaps = b->step > 3 * fmaxf(a->step, c->step) + 0.5f * scale && !b->pulled_in;
    bool spins = b->turn > 3 * fmaxf(a->turn, c->turn) + 0.5f;
    if (t->frames > 2 && !b->cut && (leaps || spins)) {
        t->silent_jumps++;
        note_jump(t, b, JUMP);
    }
    if (t->frames > 1 && c->cut) {
        t->cuts++;
        note_jump(t, c,
                  c->switched || (b->travelling && !c->travelling) ||
                          c->target_step > 3 * b->target_step + 0.5f
                      ? CUT
                      : JUMP);
    }
}

static bool is_in_picture(const session *s, vtg_vec3 place) {
    vtg_vec3 screen = {0, 0, 0};
    vtg_view_project(s->world, s->view, place, &screen);
    return screen.z > 0 && screen.x >= 0 && screen.y >= 0 &&
           screen.x <= number_in(s->world, s->view, "width") &&
           screen.y <= number_in(s->world, s->view, "height");
}

static void find_target(study *t, session *s) {
    const sample *now = &t->now;
    vtg_vec3 chest = raised(now->target, now->flat ? 0 : CHEST_HEIGHT);
    vtg_vec3 head = raised(now->target, HEAD_HEIGHT);
    bool watched = now->has_target && flag_in(s->world, s->view, "show_control");
    bool hidden = false;
    bool off = !is_in_picture(s, chest);
    if (watched && !off && !now->flat) vtg_sweep(s->world, now->eye.position, chest, 0, NULL, &hidden, NULL);
    if (hidden) vtg_sweep(s->world, now->eye.position, head, 0, NULL, &hidden, NULL);
    note_state(t, OFF_SCREEN, watched && off);
    note_state(t, HIDDEN, hidden);
}

/* A foe that leaps is a new one. */
static void judge_lock(study *t, session *s) {
    const sample *now = &t->now;
    vtg_id foe = locked_foe(s->world);
    vtg_transform pose = {0};
    bool is_locked = now->has_target && pose_of(s->world, foe, &pose);
    if (foe != t->foe || now->cut || vtg_distance(pose.position, t->foe_place) > 1)
        t->framed_from = now->time + SWING_SECONDS;
    t->foe = foe;
    t->foe_place = pose.position;

    float chest = is_locked ? CHEST_HEIGHT * number_in(s->world, now->camera, "lock_height") / 1.8f : 0;
    bool are_shown = is_locked && is_in_picture(s, raised(now->target, CHEST_HEIGHT)) &&
                     is_in_picture(s, raised(pose.position, chest));
    if (are_shown) t->framed_from = now->time;
    bool are_facing = is_locked && now->time >= t->framed_from &&
                      fighters_see_each_other(s->world, now->target, pose.position);
    t->locked_frames += is_locked;
    t->facing_frames += are_facing;
    note_state(t, FIGHTER_LOST, are_facing && !are_shown);
    note_state(t, FADED, is_locked && number_in(s->world, s->view, "control_opacity") < 1);
}

/* A pop is the target's head leaping in the eye's own frame, as it does when a boom snaps in. */
static void find_pop(study *t, bool is_judged, float frames) {
    float step = vtg_distance(t->now.head, t->before.head);
    note_state(t, POP, is_judged && step > POP_METRES * frames);
    if (t->ongoing[POP]) t->worst_pop = fmaxf(t->worst_pop, step);
    if (t->ongoing[POP]) note_size(t, POP, step);
}

/* A lunge is a sudden change of its velocity there. One that the target makes, as by jumping, is not the
 * camera's. */
static void find_lunge(study *t, bool is_judged, float frames) {
    float change = vtg_distance(t->now.head_velocity, t->before.head_velocity);
    float own_change = vtg_distance(t->now.target_velocity, t->before.target_velocity);
    bool lunges = is_judged && change - own_change > LUNGE_SPEED * frames;
    if (lunges) t->lunged_at = t->now.time;
    note_state(t, LUNGE, t->now.time - t->lunged_at <= LUNGE_SECONDS);
    if (lunges) note_size(t, LUNGE, change);
}

/* Whether the eye is well inside the room that there is straight behind the head. */
static bool is_needlessly_close(const sample *now, vtg_world *world) {
    float room = number_in(world, now->camera, "full_boom_length");
    float length = number_in(world, now->camera, "boom_length");
    if (length >= room - NEEDLESS_METRES) return false;
    vtg_vec3 head = raised(now->target, HEAD_HEIGHT);
    vtg_vec3 end = vtg_add(head, vtg_rotate(now->eye.rotation, vtg_vec(0, 0, room)));
    bool blocked = false;
    vtg_hit hit;
    vtg_sweep(world, head, end, number_in(world, now->camera, "collide_radius"), NULL, &blocked, &hit);
    return !blocked || length < hit.distance - NEEDLESS_METRES;
}

static void judge_boom(study *t, session *s) {
    const sample *now = &t->now;
    bool follows = now->has_target && now->boom_count && !flag_in(s->world, s->view, "first_person");
    bool is_steady =
        t->frames > 1 && !now->cut && !now->switched && !now->travelling && !t->before.travelling;
    t->steady_frames = is_steady ? t->steady_frames + 1 : 0;
    float frames = fmaxf(60 * (float)s->dt, 1);
    find_pop(t, follows && is_steady, frames);
    find_lunge(t, follows && t->steady_frames > 1, frames);
    note_state(t, CRAMPED, follows && vtg_length(now->head) < CRAMPED_METRES);
    note_state(t, NEEDLESS, follows && !now->travelling && is_needlessly_close(now, s->world));
    t->boom_frames += follows;
    t->boom_sum += follows ? vtg_length(now->head) : 0;
}

/* A player runs by the picture, so whatever else turns it changes their course. */
static void measure_veer(study *t, double dt) {
    const sample *now = &t->now;
    if (!t->steady_frames || hypotf(now->target_velocity.x, now->target_velocity.z) < RUNNING) return;
    float turn = vtg_angles_of(now->eye.rotation).yaw - vtg_angles_of(t->before.eye.rotation).yaw;
    t->veered += fmax(fabsf(remainderf(turn, 2 * PI)) - t->reasons.player_turn * dt, 0);
    t->running_seconds += dt;
}

static void merge(bucket *into, const bucket *later) {
    bucket merged = *later;
    for (int m = 0; m < MAX_SERIES; m++) {
        merged.low[m] = fminf(into->low[m], later->low[m]);
        merged.high[m] = fmaxf(into->high[m], later->high[m]);
    }
    merged.cut |= into->cut;
    *into = merged;
}

/* NaN leaves a gap: speed means nothing across a cut. */
static void chart(study *t, float dt) {
    const sample *now = &t->now;
    bool moving = dt > 0 && !now->cut && t->frames > 1;
    float change = vtg_distance(now->velocity, t->before.velocity);
    float values[] = {moving ? now->step / dt : NAN, moving ? now->turn / dt * 180 / PI : NAN,
                      moving && !t->before.cut && t->frames > 2 ? change / dt : NAN, now->fov * 180 / PI,
                      now->flat ? NAN : now->clearance};
    bucket b = {now->time, .eye = now->eye.position, now->target, now->has_target, now->cut, now->flat};
    memcpy(b.low, values, sizeof values);
    memcpy(b.low + MEASURE_COUNT, t->reasons.values, sizeof t->reasons.values);
    memcpy(b.high, b.low, sizeof b.high);
    if ((t->frames - 1) % t->bucket_frames) {
        merge(&t->buckets[t->bucket_count - 1], &b);
        return;
    }
    if (t->bucket_count == MAX_BUCKETS) {
        for (size_t i = 0; i < MAX_BUCKETS / 2; i++) {
            t->buckets[i] = t->buckets[2 * i];
            merge(&t->buckets[i], &t->buckets[2 * i + 1]);
        }
        t->bucket_count /= 2;
        t->bucket_frames *= 2;
    }
    t->buckets[t->bucket_count++] = b;
}

static void note_booms(sample *now, vtg_world *world, vtg_id camera) {
    float length = vtg_roles(world, camera) & VTG_ROLE_CAMERA ? number_in(world, camera, "boom_length") : 0;
    if (length > 0 && now->boom_count < MAX_BOOMS) now->booms[now->boom_count++] = (boom){camera, length};
    for (size_t i = 0; is_a(world, camera, "Mix") && i < property_of(world, camera, "cameras").size; i++)
        note_booms(now, world, property_of(world, camera, "cameras").items[i].id);
}

/* The most that any boom has shortened. */
static float pull_in(const sample *last, const sample *now) {
    float most = 0;
    for (int a = 0; a < last->boom_count; a++)
        for (int b = 0; b < now->boom_count; b++)
            if (last->booms[a].camera == now->booms[b].camera)
                most = fmaxf(most, last->booms[a].length - now->booms[b].length);
    return most;
}

/* While no time passes, the last one stands. */
static vtg_vec3 velocity_of(vtg_vec3 from, vtg_vec3 to, double dt, vtg_vec3 last) {
    return dt > 0 ? vtg_scale(vtg_sub(to, from), (float)(1 / dt)) : last;
}

static sample take_sample(const study *t, session *s) {
    vtg_world *world = s->world;
    const sample *last = &t->now;
    sample now = {session_time(s), vtg_view_transform(world, s->view),
                  .camera = object_in(world, s->view, "camera"), .fov = vtg_view_lens(world, s->view).fov,
                  .cut = flag_in(world, s->view, "cut")};
    vtg_transform target = {0};
    bool is_camera = vtg_roles(world, now.camera) & VTG_ROLE_CAMERA;
    now.flat = is_a(world, now.camera, "Camera2D");
    now.has_target = pose_of(
        world, now.flat ? vtg_find(world, "hero") : shown_for(world, object_in(world, s->view, "control")),
        &target);
    now.target = target.position;
    now.head = vtg_rotate(vtg_conjugate(now.eye.rotation),
                          vtg_sub(raised(now.target, HEAD_HEIGHT), now.eye.position));
    note_booms(&now, world, now.camera);
    note_booms(&now, world, object_in(world, s->view, "outgoing"));
    now.step = t->frames ? vtg_distance(now.eye.position, last->eye.position) : 0;
    now.turn = t->frames ? angle_between(now.eye.rotation, last->eye.rotation) : 0;
    now.target_step = vtg_distance(now.target, last->target);
    now.velocity = velocity_of(last->eye.position, now.eye.position, s->dt, last->velocity);
    now.head_velocity = velocity_of(last->head, now.head, s->dt, last->head_velocity);
    now.target_velocity = velocity_of(last->target, now.target, s->dt, last->target_velocity);
    now.travelling =
        flag_in(world, s->view, "blending") || (is_camera && flag_in(world, now.camera, "settling"));
    now.switched = now.camera != last->camera;
    now.pulled_in = pull_in(last, &now) > now.step / 2;
    now.clearance = level_clearance(s->level, now.eye.position,
                                    t->frames ? fminf(CLEARANCE_LIMIT, last->clearance + now.step + 0.01f)
                                              : CLEARANCE_LIMIT);
    return now;
}

void study_forget_motion(study *t) {
    t->is_broken_off = true;
    t->lunged_at = -INFINITY;
}

void study_frame(study *t, session *s) {
    sample now = take_sample(t, s);
    now.cut |= t->is_broken_off;
    t->is_broken_off = false;
    t->earlier = t->before;
    t->before = t->now;
    t->now = now;
    if (!t->frames++) t->start = now.time;
    if (t->explains) reasons_take(&t->reasons, s->world, s->view);
    if (now.switched || t->frames == 1)
        snprintf(t->camera, sizeof t->camera, "%s", label_of(s->world, now.camera));
    if ((now.switched || t->frames == 1) && t->span_count < MAX_SPANS) {
        t->spans[t->span_count].start = now.time;
        memcpy(t->spans[t->span_count++].camera, t->camera, sizeof t->camera);
    }
    bool collides = vtg_roles(s->world, now.camera) & VTG_ROLE_CAMERA &&
                    flag_in(s->world, now.camera, "collide") && !flag_in(s->world, s->view, "first_person");
    float radius = collides ? fminf(number_in(s->world, now.camera, "collide_radius"), CLEARANCE_LIMIT) : 0;
    if (collides) t->least_clearance = fminf(t->least_clearance, now.clearance);
    t->too_close += now.clearance < radius;
    note_state(t, INSIDE_WALL, now.clearance < radius);
    note_state(t, WALL_CONTACT, !now.flat && now.clearance < fmaxf(radius, 0.1f) + 0.02f);
    find_jumps(t);
    judge_boom(t, s);
    find_target(t, s);
    judge_lock(t, s);
    if (t->explains) measure_veer(t, s->dt);
    if (t->detailed) chart(t, (float)s->dt);
}
