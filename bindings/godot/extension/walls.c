/* Adds and removes walls, and keeps them where their nodes are. Godot does not say when a body moves. So
 * those that are apt to are looked at in every frame, as are those that a sweep has met, and the rest in
 * turn. */
#include "walls.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define SWEEP_ERROR 0.003f /* metres by which Godot's sweeps may be late, as in physics.gd */

enum { LOOKS_PER_FRAME = 4, WATCH_FRAMES = 120, FAR_MOVER_PERIOD = 8 };

static void place(const walls *w, wall *each, vtg_transform pose) {
    each->placed = pose;
    for (size_t i = 0; i < each->parts.count; i++) {
        const part *p = each->parts.items[i];
        vtg_set(w->world, p->collider, "transform", vtg_transform_value(vtg_compose(pose, p->local)));
    }
}

static void watch(walls *w, wall *each, int64_t until) {
    if (each->watched_until < until && (each->watched_until || roster_add(&w->movers, each)))
        each->watched_until = until;
}

static void follow(walls *w, wall *each, float tick_fraction) {
    variant node;
    if (!node_find(each->node, &node)) return;
    vtg_transform pose =
        ticks_show(&each->ticks, node_pose(&node, &godot.get_global_transform), tick_fraction);
    if (same_pose(pose, each->placed)) return;
    place(w, each, pose);
    watch(w, each, w->frame + WATCH_FRAMES);
}

static bool is_near(const walls *w, const wall *each) {
    return each->is_struck || vtg_distance(each->placed.position, w->surveyed_centre) < 2 * w->surveyed_reach;
}

void walls_end_tick(walls *w) {
    variant node;
    for (size_t i = 0; i < w->movers.count; i++) {
        wall *each = w->movers.items[i];
        if (is_near(w, each) && node_find(each->node, &node))
            ticks_end(&each->ticks, node_pose(&node, &godot.get_global_transform));
    }
}

static void follow_movers(walls *w, float tick_fraction) {
    size_t kept = 0;
    for (size_t i = 0; i < w->movers.count; i++) {
        wall *each = w->movers.items[i];
        if (is_near(w, each))
            follow(w, each, tick_fraction);
        else if ((w->frame + (int64_t)i) % FAR_MOVER_PERIOD == 0)
            follow(w, each, 1);
        if (each->watched_until >= w->frame)
            w->movers.items[kept++] = each;
        else
            each->watched_until = 0;
    }
    w->movers.count = kept;
}

static void look_at(walls *w, wall *each) {
    if (!each->watched_until) follow(w, each, 1);
}

void walls_follow(walls *w, float tick_fraction) {
    w->frame++;
    follow_movers(w, tick_fraction);
    for (size_t i = 0; i < w->struck.count; i++) look_at(w, w->struck.items[i]);
    for (size_t i = 0; i < LOOKS_PER_FRAME && i < w->all.count; i++)
        look_at(w, w->all.items[w->next_to_look_at++ % w->all.count]);
    if (w->has_removed) vtg_world_step(w->world, 0); /* a step frees what was destroyed */
    w->has_removed = false;
}

void walls_free(walls *w) {
    vtg_set_sweep(caller_world(w->caller), NULL, NULL);
    for (size_t i = 0; i < w->all.count; i++) roster_free(&((wall *)w->all.items[i])->parts);
    roster_free(&w->all);
    free(w->movers.items);
    free(w->struck.items);
    free(w->hidden.items);
    vtg_world_destroy(w->world);
    free(w);
}

typedef struct tag_name {
    char text[24];
} tag_name;

static tag_name name_of(int64_t node) {
    tag_name name;
    snprintf(name.text, sizeof name.text, "%" PRId64, node);
    return name;
}

static wall *wall_of(const stage *s, vtg_value node) {
    vtg_value data = vtg_nil();
    vtg_id tag = s->walls ? vtg_find(s->walls->world, name_of(node.integer).text) : 0;
    if (tag) vtg_get_key(s->walls->world, tag, s->walls->user_data, &data);
    return is_nil(data) ? NULL : data.pointer;
}

static walls *make_walls(caller *c) {
    walls *w = malloc(sizeof *w);
    vtg_world *world = w ? vtg_world_create(NULL) : NULL;
    if (!world) {
        free(w);
        return NULL;
    }
    *w = (walls){c, world, vtg_key_of(world, "body"), vtg_key_of(world, "user_data"), .ignoring = 1};
    return w;
}

/* The physics layers that block. */
static vtg_result mask_walls(stage *s, const vtg_value *a, vtg_value *out) {
    if (!s->walls) s->walls = make_walls(s->caller);
    if (!s->walls) return no_memory(s->caller);
    s->walls->mask = (uint32_t)a[0].integer;
    return vtg_set_sweep(caller_world(s->caller), s->walls->mask ? walls_sweep : NULL, s->walls);
}

/* centre, reach, whether there are bodies there that were not read */
static vtg_result surveyed(stage *s, const vtg_value *a, vtg_value *out) {
    if (!s->walls) return VTG_OK;
    s->walls->surveyed_centre = a[0].vec3;
    s->walls->surveyed_reach = as_float(a[1]);
    s->walls->has_strangers = a[2].boolean;
    return vtg_set_sweep_quality(caller_world(s->caller), SWEEP_ERROR, !a[2].boolean);
}

/* node, layer, whether it is apt to move. It gives the pose that the parts are placed from. */
static vtg_result add_wall(stage *s, const vtg_value *a, vtg_value *out) {
    walls *w = s->walls;
    variant node;
    if (!w || wall_of(s, a[0]) || !node_find(a[0].integer, &node))
        return refuse(s->caller, "a wall needs a new node");
    vtg_transform pose = node_pose(&node, &godot.get_global_transform);
    vtg_id tag = vtg_target(w->world, name_of(a[0].integer).text);
    wall *each = tag ? malloc(sizeof *each) : NULL;
    if (!each || !roster_add(&w->all, each)) {
        free(each);
        return no_memory(s->caller);
    }
    *each = (wall){a[0].integer, tag, (uint32_t)a[1].integer, .ticks = {pose, pose}, .placed = pose};
    if (a[2].boolean) watch(w, each, INT64_MAX);
    *out = vtg_transform_value(pose);
    return vtg_set_key(w->world, tag, w->user_data, vtg_pointer(each));
}

/* node, a part whose mesh it shares or else its triangles as bytes, and its pose in the wall. It gives the
 * part. */
static vtg_result add_part(stage *s, const vtg_value *a, vtg_value *out) {
    wall *each = wall_of(s, a[0]);
    if (!each) return refuse(s->caller, "a part needs a wall");
    vtg_world *world = s->walls->world;
    size_t corners = a[1].size / (3 * sizeof(float));
    vtg_id collider = a[1].type == VTG_STRING
                          ? vtg_add_mesh(world, (const void *)a[1].string, corners, NULL, corners / 3)
                          : vtg_add_instance(world, a[1].id);
    if (!collider) return refuse(s->caller, "%s", vtg_last_error(world));
    vtg_setting settings[] = {{"transform", vtg_transform_value(vtg_compose(each->placed, a[2].transform))},
                              {"layer", vtg_integer(each->layer)},
                              {"body", vtg_object(each->tag)}};
    part *p = malloc(sizeof *p);
    if (!p || vtg_set_many(world, collider, settings, COUNT(settings)) != VTG_OK ||
        !roster_add(&each->parts, p)) {
        free(p);
        vtg_destroy(world, collider);
        return refuse(s->caller, "the part cannot be placed");
    }
    *p = (part){collider, a[2].transform};
    *out = vtg_object(collider);
    return VTG_OK;
}

static vtg_result remove_wall(stage *s, const vtg_value *a, vtg_value *out) {
    walls *w = s->walls;
    wall *each = wall_of(s, a[0]);
    if (!each) return VTG_OK;
    for (size_t i = 0; i < each->parts.count; i++)
        vtg_destroy(w->world, ((part *)each->parts.items[i])->collider);
    vtg_destroy(w->world, each->tag);
    roster *rosters[] = {&w->all, &w->movers, &w->struck, &w->hidden};
    for (size_t i = 0; i < COUNT(rosters); i++) roster_remove(rosters[i], each);
    roster_free(&each->parts);
    free(each);
    w->has_removed = true;
    return VTG_OK;
}

/* Puts one wall where its node is now, or with 0, all of them. */
static vtg_result replace_wall(stage *s, const vtg_value *a, vtg_value *out) {
    wall *each = wall_of(s, a[0]);
    if (each) look_at(s->walls, each);
    for (size_t i = 0; !a[0].integer && s->walls && i < s->walls->all.count; i++)
        follow(s->walls, s->walls->all.items[i], 1);
    return VTG_OK;
}

/* Gives the nodes that sweeps have met since it was last asked. */
static vtg_result take_struck(stage *s, const vtg_value *a, vtg_value *out) {
    collection nodes = {0};
    for (roster *struck = s->walls ? &s->walls->struck : NULL; struck && struck->count; struck->count--) {
        wall *each = struck->items[struck->count - 1];
        TRY(collect(s->caller, &nodes, vtg_integer(each->node)));
        each->is_struck = false;
    }
    *out = vtg_list(nodes.items, nodes.count);
    return VTG_OK;
}

const order wall_orders[] = {
    {"take_struck", "", take_struck},    {"add_part", "ixt", add_part},
    {"add_wall", "iib", add_wall},       {"remove_wall", "i", remove_wall},
    {"replace_wall", "i", replace_wall}, {"surveyed", "vnb", surveyed},
    {"mask_walls", "i", mask_walls},     {NULL, NULL, NULL},
};
