#include "object/trace.h"

static void add(store *s, trace_entry entry) {
    trace_entry *place = buffer_grow(&s->heap, &s->trace, sizeof *place);
    entry.frame = s->frame;
    if (place) *place = entry;
}

void trace_begin_frame(store *s) {
    size_t old = 0;
    while (old < trace_count(s) && trace_at(s, old)->frame + 1 < s->frame) old++;
    if (!old) return;
    s->trace.size -= old * sizeof(trace_entry);
    memmove(s->trace.data, trace_at(s, old), s->trace.size);
}

void trace_stage(store *s, vtg_id subject, const char *name, vtg_id part, vtg_transform given,
                 vtg_transform made) {
    float turned = quat_equal(given.rotation, made.rotation) ? 0 : quat_angle(given.rotation, made.rotation);
    add(s, (trace_entry){.subject = subject,
                         .is_stage = true,
                         .name = name,
                         .part = part,
                         .moved = vtg_distance(given.position, made.position),
                         .turned = turned,
                         .made = made});
}

void trace_class(store *s, vtg_id camera, vtg_transform made) {
    vtg_transform before = made;
    for (size_t i = 0; i < trace_count(s) && trace_at(s, i)->frame < s->frame; i++)
        if (trace_at(s, i)->part == camera) before = trace_at(s, i)->made;
    trace_stage(s, camera, NULL, camera, before, made);
}

void trace_add_turn(store *s, vtg_id subject, turn_cause cause, float yaw, float pitch) {
    if (yaw != 0 || pitch != 0)
        add(s, (trace_entry){.subject = subject, .cause = cause, .yaw = yaw, .pitch = pitch});
}
