/* Colliders, sweeps, and the host's own physics. */
#include "caller.h"

enum { MAX_IGNORED = 16 };

static vtg_result add_box(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_author previous = become_author(c);
    return give_made(c, vtg_add_box(c->world, a[0].vec3, a[1].vec3), previous, out);
}

/* Both are bytes: 32-bit floats, and 32-bit indices from 0. */
static vtg_result add_mesh(caller *c, const vtg_value *a, vtg_value *out) {
    size_t vertices = a[0].size / (3 * sizeof(float));
    size_t corners = is_nil(a[1]) ? vertices : a[1].size / sizeof(uint32_t);
    if (a[0].size % (3 * sizeof(float)) || corners % 3)
        return refuse(
            c, "add_mesh: expected three numbers for each vertex, and three corners for each triangle");
    const void *xyz = a[0].string, *indices = a[1].string;
    vtg_author previous = become_author(c);
    return give_made(c, vtg_add_mesh(c->world, xyz, vertices, indices, corners / 3), previous, out);
}

static vtg_result sweep(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_id ignored[MAX_IGNORED];
    if (a[4].size > MAX_IGNORED) return refuse(c, "sweep: expected up to %d targets to ignore", MAX_IGNORED);
    for (size_t i = 0; i < a[4].size; i++) {
        vtg_value target = a[4].items[i];
        TRY(expect(c, "sweep: ignore", 'o', &target));
        ignored[i] = target.id;
    }
    vtg_filter filter = {(uint32_t)a[3].integer, ignored, a[4].size};
    bool blocked = false;
    vtg_hit hit;
    TRY(vtg_sweep(c->world, a[0].vec3, a[1].vec3, as_float(a[2]), &filter, &blocked, &hit));
    if (!blocked) return VTG_OK;
    return give(c,
                MAP(PAIR("position", vtg_vec3_value(hit.position)),
                    PAIR("distance", vtg_number(hit.distance)), PAIR("normal", vtg_vec3_value(hit.normal)),
                    PAIR("collider", vtg_last_hit(c->world))),
                out);
}

bool sweep_in_host(void *user, const vtg_sweep_query *query, vtg_hit *hit) {
    vtg_value bodies[MAX_IGNORED], answer;
    for (size_t i = 0; i < query->ignore_count; i++) bodies[i] = vtg_integer((intptr_t)query->ignore[i]);
    ask_host(user, "sweep",
             LIST(vtg_vec3_value(query->from), vtg_vec3_value(query->to), vtg_number(query->radius),
                  vtg_integer(query->mask), vtg_list(bodies, query->ignore_count),
                  vtg_integer(query->purpose)),
             &answer);
    if (answer.type != VTG_LIST || answer.size != 3) return false;
    hit->distance = (float)vtg_value_number(&answer.items[0]);
    hit->normal = answer.items[1].type == VTG_VEC3 ? answer.items[1].vec3 : vtg_vec(0, 0, 0);
    *query->what = answer.items[2];
    return true;
}

static vtg_result set_sweep(caller *c, const vtg_value *a, vtg_value *out) {
    TRY(vtg_set_sweep_quality(c->world, as_float(a[1]), a[2].boolean));
    return vtg_set_sweep(c->world, a[0].boolean ? sweep_in_host : NULL, c);
}

static vtg_result check_sweep(caller *c, const vtg_value *a, vtg_value *out) {
    float error = 0;
    TRY(vtg_check_sweep(c->world, &a[0].vec3, &a[1].vec3, NULL, &error));
    *out = vtg_number(error);
    return VTG_OK;
}

/* The number by which a sweep's list of bodies names this target. */
static vtg_result name_body(caller *c, const vtg_value *a, vtg_value *out) {
    void *name = (void *)(intptr_t)a[1].integer; // NOLINT(performance-no-int-to-ptr)
    return vtg_set(c->world, a[0].id, "user_data", name ? vtg_pointer(name) : vtg_nil());
}

const call collision_calls[] = {
    {"add_box", "vv", add_box},
    {"add_mesh", "sS", add_mesh},
    {"sweep", "vvniL", sweep},
    {"set_sweep", "bnb", set_sweep},
    {"check_sweep", "vv", check_sweep},
    {"name_body", "oi", name_body},
    {NULL, NULL, NULL},
};
