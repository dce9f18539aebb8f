/* Answers a sweep from the bodies that were read, and asks Godot only where there may be others. */
#include "walls.h"

#include <math.h>

void wall_set_layer(const walls *w, const wall *each, uint32_t layer) {
    for (size_t i = 0; i < each->parts.count; i++)
        vtg_set(w->world, ((const part *)each->parts.items[i])->collider, "layer", vtg_integer(layer));
}

/* An ignored body is hidden when a sweep first meets it, and stays so until another list is ignored. */
static void ignore_these(walls *w, const vtg_sweep_query *query) {
    size_t bytes = query->ignore_count * sizeof *w->ignored;
    if (query->ignore_count == w->ignored_count && (!bytes || !memcmp(w->ignored, query->ignore, bytes)))
        return;
    for (; w->hidden.count; w->hidden.count--) {
        const wall *each = w->hidden.items[w->hidden.count - 1];
        wall_set_layer(w, each, each->layer);
    }
    if (bytes) memcpy(w->ignored, query->ignore, bytes);
    w->ignored_count = query->ignore_count;
    w->ignoring++;
}

/* A target's body brings all the bodies under it: a shield, a hit box or a ragdoll. */
static bool is_ignored(const walls *w, wall *each) {
    variant body, node;
    if (each->cleared_for == w->ignoring || !node_find(each->node, &node)) return false;
    for (size_t i = 0; i < w->ignored_count; i++) {
        int64_t id = (intptr_t)w->ignored[i];
        if (id == each->node) return true;
        if (!node_find(id, &body)) continue;
        variant answer = node_call(&body, &godot.is_ancestor_of, &node, 1);
        if (godot.variant_booleanize(&answer)) return true;
    }
    each->cleared_for = w->ignoring;
    return false;
}

static wall *last_struck(const walls *w) {
    vtg_value tag, data;
    vtg_get_key(w->world, vtg_last_hit(w->world).id, w->body, &tag);
    vtg_get_key(w->world, tag.id, w->user_data, &data);
    return data.pointer;
}

static bool sweep_read(walls *w, const vtg_sweep_query *query, vtg_hit *hit) {
    vtg_filter filter = {query->mask & w->mask, NULL, 0};
    bool blocked = false;
    ignore_these(w, query);
    while (vtg_sweep(w->world, query->from, query->to, query->radius, &filter, &blocked, hit) == VTG_OK &&
           blocked) {
        wall *each = last_struck(w);
        if (is_ignored(w, each) && roster_add(&w->hidden, each)) {
            wall_set_layer(w, each, 0);
            continue;
        }
        each->is_struck = each->is_struck || roster_add(&w->struck, each);
        *query->what = vtg_integer(each->node);
        return true;
    }
    return false;
}

static bool is_surveyed(const walls *w, vtg_vec3 point) {
    vtg_vec3 d = vtg_sub(point, w->surveyed_centre);
    return fabsf(d.x) < w->surveyed_reach && fabsf(d.y) < w->surveyed_reach && fabsf(d.z) < w->surveyed_reach;
}

bool walls_sweep(void *user, const vtg_sweep_query *query, vtg_hit *hit) {
    walls *w = user;
    bool blocked = sweep_read(w, query, hit);
    vtg_sweep_query rest = *query;
    if (blocked) rest.to = hit->position;
    if (blocked && hit->distance <= 0) return true;
    if (!w->has_strangers && is_surveyed(w, rest.from) && is_surveyed(w, rest.to)) return blocked;
    return sweep_in_host(w->caller, &rest, hit) || blocked;
}
