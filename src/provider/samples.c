/* A target shows the samples of a fixed tick `delay` seconds late. The few round the time on show are kept in
 * the target itself. With a long delay, newer ones wait in a backlog. */
#include "provider/target.h"

/* Samples that stay although the delay has passed them, since a host's tick may run ahead of its frame. */
enum { SPARE_SAMPLES = 8, FIRST_BACKLOG = 64 };

static int64_t capacity_of(const target *t) { return (int64_t)value_items(&t->backlog.value) / 2; }

static vtg_value *place_of(const target *t, int64_t index) {
    assert(capacity_of(t) > 0);
    return &value_own_items(&t->backlog.value)[2 * ((t->backlog_first + index) % capacity_of(t))];
}

static timed_pose waiting_at(const target *t, int64_t index) {
    return (timed_pose){place_of(t, index)[0].number, place_of(t, index)[1].transform};
}

vtg_result target_check_backlog(object *self, store *s) {
    const target *t = (target *)self;
    if (!s->reads_stored || !t->backlog_count) return VTG_OK;
    bool fits = t->backlog_count <= capacity_of(t) && t->sample_count > 0;
    for (int64_t i = 0; fits && i < t->backlog_count; i++) {
        vtg_transform pose = waiting_at(t, i).pose;
        fits = place_of(t, i)[0].type == VTG_NUMBER && isfinite(waiting_at(t, i).time) &&
               place_of(t, i)[1].type == VTG_TRANSFORM && pose_normalize(&pose);
    }
    return fits ? VTG_OK : FAIL(&s->heap, VTG_ERROR_FORMAT, "backlog: it is not a list of samples");
}

/* Gives it a backlog with this much room, which no snapshot shares. */
static vtg_result own_backlog(target *t, heap *h, int64_t needed) {
    int64_t capacity = capacity_of(t);
    if (needed <= capacity && t->backlog.box->references == 1) return VTG_OK;
    if (needed > capacity) capacity = capacity ? 2 * capacity : FIRST_BACKLOG;
    cell made;
    vtg_value *items = cell_reserve(h, &made, 2 * (size_t)capacity * sizeof *items);
    if (!items) return VTG_ERROR_MEMORY;
    made.value = vtg_list(items, 2 * (size_t)capacity);
    for (int64_t i = 0; i < t->backlog_count; i++) memcpy(&items[2 * i], place_of(t, i), 2 * sizeof *items);
    cell_release(h, &t->backlog);
    t->backlog = made;
    t->backlog_first = 0;
    return VTG_OK;
}

void target_carry_backlog(target *t, heap *h, vtg_vec3 from, vtg_transform to) {
    static const field pose = {.kind = VTG_KIND_TRANSFORM};
    if (t->backlog_count && own_backlog(t, h, t->backlog_count) != VTG_OK) t->backlog_count = 0;
    for (int64_t i = 0; i < t->backlog_count; i++) field_carry(&pose, &place_of(t, i)[1].transform, from, to);
}

static void keep(target *t, timed_pose sample) {
    if (t->sample_count == TARGET_SAMPLES)
        memmove(t->samples, t->samples + 1, (size_t)--t->sample_count * sizeof sample);
    t->samples[t->sample_count++] = sample;
}

static void take_from_backlog(target *t) {
    keep(t, waiting_at(t, 0));
    t->backlog_first = (t->backlog_first + 1) % capacity_of(t);
    t->backlog_count--;
}

void target_show_samples(target *t, double now) {
    assert(t->sample_count > 0);
    double time = now - t->delay;
    while (t->backlog_count && t->samples[t->sample_count - 1].time < time) take_from_backlog(t);

    const timed_pose *after = &t->samples[t->sample_count - 1];
    while (after > t->samples && after[-1].time >= time) after--;
    vtg_transform pose = after->pose;
    if (after > t->samples && after->time > time)
        pose =
            pose_mix(after[-1].pose, pose, (float)((time - after[-1].time) / (after->time - after[-1].time)));
    t->position = pose.position;
    t->rotation = pose.rotation;
}

static bool has_room(const target *t, double newest) {
    return t->sample_count < TARGET_SAMPLES || t->samples[SPARE_SAMPLES].time <= newest - t->delay;
}

vtg_result target_add_sample(target *t, const frame *f, timed_pose sample) {
    heap *h = &f->store->heap;

    /* A host that rewinds its ticks replaces what came after. */
    while (t->backlog_count && waiting_at(t, t->backlog_count - 1).time >= sample.time) t->backlog_count--;
    while (t->sample_count && t->samples[t->sample_count - 1].time >= sample.time) t->sample_count--;
    while (t->backlog_count && has_room(t, sample.time)) take_from_backlog(t);

    if (has_room(t, sample.time)) {
        keep(t, sample);
    } else {
        if (t->backlog_count == MAX_BACKLOG)
            return FAIL(h, VTG_ERROR_LIMIT, "Target.sample: a delay may hold at most %d samples",
                        MAX_BACKLOG);
        TRY(own_backlog(t, h, t->backlog_count + 1));
        vtg_value *place = place_of(t, t->backlog_count++);
        place[0] = vtg_number(sample.time);
        place[1] = vtg_transform_value(sample.pose);
    }
    t->placed = true;
    target_show_samples(t, f->game_time);
    return VTG_OK;
}
