#include "director/reel.h"

_Static_assert(sizeof(reel_sample) == 40 && sizeof(reel_track) == 16, "saves hold these");

static size_t capacity_for(double seconds) { return (size_t)ceil(seconds * SAMPLES_PER_SECOND) + 3; }

static size_t track_size(size_t capacity) { return sizeof(reel_track) + capacity * sizeof(reel_sample); }

reel_track *reel_track_at(const reel *r, size_t index) {
    char *block = (char *)r->bytes.box->bytes;
    return (reel_track *)(block + index * track_size(((const reel_track *)block)->capacity));
}

reel_track *reel_track_of(const reel *r, vtg_id target) {
    for (size_t i = 0; target && i < reel_track_count(r); i++)
        if (r->targets.value.items[i].id == target) return reel_track_at(r, i);
    return NULL;
}

static void copy_track(reel_track *to, const reel_track *from, vtg_vec3 origin) {
    to->count = from->count < to->capacity ? from->count : to->capacity;
    for (size_t i = 0; i < to->count; i++) {
        to->samples[i] = *track_sample(from, from->count - to->count + i);
        to->samples[i].pose.position = vtg_add(to->samples[i].pose.position, origin);
    }
}

vtg_result reel_fit(reel *r, heap *h, const cell *targets, double seconds) {
    size_t count = value_items(&targets->value);
    size_t size = count * track_size(capacity_for(seconds));
    bool is_own = r->bytes.box && r->bytes.box->references == 1 && vec3_equal(r->origin, ZERO);
    if (is_own && r->bytes.value.size == size && r->targets.box == targets->box) return VTG_OK;

    reel made = {.targets = *targets};
    char *block = count ? cell_reserve(h, &made.bytes, size) : NULL;
    if (count && !block) return VTG_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        reel_track *t = (reel_track *)(block + i * (size / count));
        const reel_track *old = reel_track_of(r, targets->value.items[i].id);
        t->capacity = (uint32_t)capacity_for(seconds);
        if (old) copy_track(t, old, r->origin);
    }
    cell_retain(targets);
    reel_empty(r, h);
    *r = made;
    return VTG_OK;
}

void reel_share(reel *copy, heap *h, const reel *r) {
    reel_empty(copy, h);
    *copy = *r;
    cell_retain(&r->bytes);
    cell_retain(&r->targets);
}

void reel_empty(reel *r, heap *h) {
    cell_release(h, &r->bytes);
    cell_release(h, &r->targets);
}

static bool track_is_sound(const reel_track *t, size_t capacity) {
    if (t->capacity != capacity || t->first >= capacity || t->count > capacity) return false;
    for (size_t i = 0; i < t->count; i++) {
        reel_sample s = *track_sample(t, i);
        bool is_in_order = !i || s.time > track_sample(t, i - 1)->time;
        if (!is_in_order || !(fabs(s.time) <= MAX_REEL_TIME) || !vec3_in_range(s.pose.position) ||
            !(fabsf(quat_alike(s.pose.rotation, s.pose.rotation) - 1) < 0.01f))
            return false;
    }
    return true;
}

bool reel_is_sound(const reel *r) {
    size_t count = reel_track_count(r);
    if (!count) return true;
    size_t each = r->bytes.value.size / count;
    if (each < track_size(1) || r->bytes.value.string != (const char *)r->bytes.box->bytes) return false;
    size_t capacity = (each - sizeof(reel_track)) / sizeof(reel_sample);
    if (r->bytes.value.size != count * track_size(capacity)) return false;
    for (size_t i = 0; i < count; i++)
        if (!track_is_sound(reel_track_at(r, i), capacity)) return false;
    return true;
}

static int64_t slot_of(double time) { return (int64_t)((time + MAX_REEL_TIME) * SAMPLES_PER_SECOND + 0.5); }

/* Each sixtieth of a second keeps its last sample, so a faster game needs no more room. The very first is
 * never replaced, so that a track starts when its target did. */
void track_add(reel_track *t, reel_sample sample) {
    const reel_sample *newest = t->count ? track_newest(t) : NULL;
    bool replaces = newest && (t->count > 1 ? slot_of(newest->time) == slot_of(sample.time)
                                            : newest->time == sample.time);
    if (replaces)
        sample.has_jumped |= newest->has_jumped;
    else if (t->count < t->capacity)
        t->count++;
    else
        t->first = t->first + 1 < t->capacity ? t->first + 1 : 0;
    *(reel_sample *)track_newest(t) = sample;
}

size_t track_index_at(const reel_track *t, double time) {
    size_t low = 0;
    size_t high = t->count - 1;
    double start = track_sample(t, 0)->time;
    double end = track_newest(t)->time;
    if (time >= end || time <= start) return time >= end ? high : 0;

    /* Samples are nearly even, so a guess is seldom far out, however long the track is. */
    size_t guess = (size_t)((time - start) / (end - start) * (double)high);
    if (guess >= 1 && track_sample(t, guess - 1)->time <= time) low = guess - 1;
    if (guess + 2 < high && track_sample(t, guess + 2)->time > time) high = guess + 2;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(track_sample(t, middle)->time <= time ? &low : &high) = middle;
    }
    return low;
}

/* The share of the way from one sample to the next. Before a jump it stays where it was. */
static float share_at(const reel_track *t, double time, const reel_sample **from, const reel_sample **to) {
    size_t index = track_index_at(t, time);
    *from = *to = track_sample(t, index);
    if (index + 1 == t->count || track_sample(t, index + 1)->has_jumped || time <= (*from)->time) return 0;
    *to = track_sample(t, index + 1);
    return (float)((time - (*from)->time) / ((*to)->time - (*from)->time));
}

vtg_vec3 track_position(const reel_track *t, double time) {
    const reel_sample *from, *to;
    float share = share_at(t, time, &from, &to);
    return vtg_lerp(from->pose.position, to->pose.position, share);
}

vtg_quat track_rotation(const reel_track *t, double time) {
    const reel_sample *from, *to;
    float share = share_at(t, time, &from, &to);
    return vtg_slerp(from->pose.rotation, to->pose.rotation, share);
}

stretch track_stretch(const reel_track *t, double time, double before, double after) {
    size_t first = track_index_at(t, time);
    size_t last = first;
    while (first && !track_sample(t, first)->has_jumped && track_sample(t, first)->time > time - before)
        first--;
    while (last + 1 < t->count && !track_sample(t, last + 1)->has_jumped &&
           track_sample(t, last)->time < time + after)
        last++;
    bool jumps = last + 1 < t->count && track_sample(t, last + 1)->has_jumped;
    return (stretch){track_sample(t, first)->time, track_sample(t, last)->time,
                     jumps ? track_sample(t, last + 1)->time : INFINITY};
}

#define SELF reel
const field vtg_reel_fields[] = {
    STATE(bytes, STRING),
    STATE_WITH(targets, OBJECTS, .flags = WEAK, .most = MAX_TRACKS),
    STATE(origin, POINT),
    END_FIELDS,
};
