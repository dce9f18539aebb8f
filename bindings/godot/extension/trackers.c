/* Publishes nodes as targets. What moves on the physics tick is shown between its last two ticks. */
#include "stage.h"

enum { MOST_NAMES = 8 };

typedef struct tracker {
    int64_t handle, node;
    vtg_quat front; /* from the node's frame to the target's */
    bool is_flat;
    vtg_id targets[MOST_NAMES];
    size_t target_count;

    ticks ticks;
    vtg_transform lag; /* takes the node to where it is shown, if Godot does not */
    bool is_behind, has_jumped, turns_followers;
    int unsettled_ticks; /* after a jump, for which Godot may show it on its way there */
} tracker;

static vtg_transform facing_front(const tracker *t, vtg_transform pose) {
    return vtg_compose(pose, (vtg_transform){{0, 0, 0}, t->front});
}

void trackers_end_tick(stage *s) {
    variant node;
    for (size_t i = 0; i < s->trackers.count; i++) {
        tracker *t = s->trackers.items[i];
        t->unsettled_ticks -= t->unsettled_ticks > 0;
        if (node_find(t->node, &node)) ticks_end(&t->ticks, node_pose(&node, &godot.get_global_transform));
    }
}

static vtg_transform shown_pose(tracker *t, const variant *node, float fraction) {
    vtg_transform now = node_pose(node, &godot.get_global_transform);
    if (t->has_jumped) t->ticks = (ticks){now, now};
    vtg_transform shown = ticks_show(&t->ticks, now, fraction);
    bool is_smoothed_by_godot = node_number(node, &godot.is_physics_interpolated_and_enabled) != 0;
    t->is_behind = !is_smoothed_by_godot && !same_pose(shown, now);
    if (t->is_behind) t->lag = vtg_compose(shown, vtg_invert(now));
    if (!is_smoothed_by_godot || t->is_flat || t->has_jumped || t->unsettled_ticks) return shown;
    return node_pose(node, &godot.get_global_transform_interpolated);
}

void trackers_publish(stage *s, float tick_fraction) {
    vtg_world *world = caller_world(s->caller);
    variant node;
    for (size_t i = 0; i < s->trackers.count; i++) {
        tracker *t = s->trackers.items[i];
        if (!node_find(t->node, &node)) continue;
        vtg_transform pose = facing_front(t, shown_pose(t, &node, tick_fraction));
        for (size_t n = 0; n < t->target_count; n++) {
            if (t->turns_followers)
                vtg_target_portal(world, t->targets[n], pose);
            else if (t->has_jumped)
                vtg_target_teleport(world, t->targets[n], pose.position);
            vtg_target_set(world, t->targets[n], pose);
        }
        t->has_jumped = t->turns_followers = false;
    }
}

/* handle, node, front, whether it is 2D, targets. It gives the pose now. */
static vtg_result track(stage *s, const vtg_value *a, vtg_value *out) {
    variant node;
    if (a[4].size > MOST_NAMES || !node_find(a[1].integer, &node))
        return refuse(s->caller, "a target needs a node, and may have up to %d names", MOST_NAMES);
    tracker *t = roster_take(&s->trackers, a[0].integer, sizeof *t);
    if (!t) return no_memory(s->caller);
    vtg_transform now = node_pose(&node, &godot.get_global_transform);
    if (!t->node) t->ticks = (ticks){now, now};
    t->node = a[1].integer;
    t->front = a[2].quat;
    t->is_flat = a[3].boolean;
    t->target_count = a[4].size;
    for (size_t i = 0; i < t->target_count; i++) t->targets[i] = a[4].items[i].id;
    *out = vtg_transform_value(facing_front(t, now));
    return VTG_OK;
}

static vtg_result untrack(stage *s, const vtg_value *a, vtg_value *out) {
    roster_drop(&s->trackers, a[0].integer);
    return VTG_OK;
}

/* handle, whether its followers turn with it */
static vtg_result jump(stage *s, const vtg_value *a, vtg_value *out) {
    tracker *t = roster_find(&s->trackers, a[0].integer);
    if (!t) return VTG_OK;
    t->has_jumped = true;
    t->unsettled_ticks = 2;
    t->turns_followers |= a[1].boolean;
    return VTG_OK;
}

static vtg_result shift_trackers(stage *s, const vtg_value *a, vtg_value *out) {
    for (size_t i = 0; i < s->trackers.count; i++) {
        tracker *each = s->trackers.items[i];
        ticks *t = &each->ticks;
        each->unsettled_ticks = 2;
        t->before.position = vtg_add(t->before.position, a[0].vec3);
        t->after.position = vtg_add(t->after.position, a[0].vec3);
    }
    return VTG_OK;
}

/* Gives a map from handle to lag, of those that Godot would draw ahead of where they are shown. */
static vtg_result lags(stage *s, const vtg_value *a, vtg_value *out) {
    collection all = {0};
    for (size_t i = 0; i < s->trackers.count; i++) {
        const tracker *t = s->trackers.items[i];
        if (!t->is_behind) continue;
        TRY(collect(s->caller, &all, vtg_integer(t->handle)));
        TRY(collect(s->caller, &all, vtg_transform_value(t->lag)));
    }
    *out = vtg_map(all.items, all.count / 2);
    return VTG_OK;
}

const order tracker_orders[] = {
    {"track", "iiqbl", track}, {"untrack", "i", untrack},
    {"jump", "ib", jump},      {"shift_trackers", "v", shift_trackers},
    {"lags", "", lags},        {NULL, NULL, NULL},
};
