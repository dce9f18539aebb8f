#include "provider/group.h"

#include "object/sketch.h"
#include "provider/target.h"

enum { MAX_NESTING = 3 }; /* of groups in groups that a teleport is traced through */

#define LEAST_WEIGHT 1e-9

typedef struct group {
    derived base;
    cell members;
    float radius;    /* of the last sample */
    int64_t missing; /* members that had no pose in the last step */
} group;

typedef struct member {
    const vtg_value *target;
    double radius, weight;
} member;

/* Gives what is wrong with it, or NULL. A bare provider is a member too. */
static const char *read_member(const vtg_value *item, member *m) {
    *m = (member){item, 0, 1};
    if (item->type != VTG_MAP) return NULL;
    const vtg_value *target = value_entry(item, "target");
    const vtg_value *radius = value_entry(item, "radius");
    const vtg_value *weight = value_entry(item, "weight");
    if (!target) return "has no target";
    m->target = target;
    if (item->size != 1u + !!radius + !!weight) return "has a key that is not target, radius or weight";
    if (radius && !(value_number(radius, &m->radius) && m->radius >= 0 && m->radius <= MAX_LENGTH))
        return "has a radius that is not a number from 0 to 1e6";
    if (weight && !(value_number(weight, &m->weight) && m->weight >= 0 && m->weight <= 1e6))
        return "has a weight that is not a number from 0 to 1e6";
    return NULL;
}

static bool is_provider(const vtg_value *v, const store *s) {
    vtg_transform pose;
    if (v->type != VTG_OBJECT) return value_transform(v, &pose) && pose_normalize(&pose);
    return !store_get(s, v->id) || store_get_as(s, v->id, VTG_ROLE_PROVIDER);
}

static vtg_result check(object *self, store *s) {
    const vtg_value *members = &((group *)self)->members.value;
    if (members->type != VTG_NIL && (members->type != VTG_LIST || members->size > MAX_MEMBERS))
        return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "members: expected a list of up to %d", MAX_MEMBERS);
    for (size_t i = 0; i < value_items(members); i++) {
        member m;
        const char *wrong = read_member(&members->items[i], &m);
        if (!wrong && !is_provider(m.target, s)) wrong = "has a target that is not a provider";
        if (wrong) return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "members: item %zu %s", i + 1, wrong);
    }
    return VTG_OK;
}

/* So that an origin shift finds a position which was written as a list. */
static void wrote_members(object *self, const frame *f) {
    const vtg_value *members = &((group *)self)->members.value;
    for (size_t i = 0; i < value_items(members); i++) {
        member m;
        vtg_vec3 point;
        read_member(&members->items[i], &m);
        if (value_vec3(m.target, &point)) *(vtg_value *)m.target = vtg_vec3_value(point);
    }
}

static bool member_pose(const member *m, const frame *f, vtg_transform *pose) {
    return m->target->type == VTG_OBJECT ? id_pose(m->target->id, f, pose) : value_transform(m->target, pose);
}

/* A lighter member is drawn toward the weighted centre and shrunk, so it can fade in or out smoothly. */
static size_t weigh(const group *g, const frame *f, sphere spheres[MAX_MEMBERS], int64_t *missing) {
    float weights[MAX_MEMBERS];
    float total = 0;
    float heaviest = 0;
    vtg_vec3 centre = ZERO;
    size_t count = 0;
    for (size_t i = 0; i < value_items(&g->members.value); i++) {
        member m;
        vtg_transform pose;
        read_member(&g->members.value.items[i], &m);
        if (m.weight < LEAST_WEIGHT) continue;
        if (!member_pose(&m, f, &pose)) {
            ++*missing;
            continue;
        }
        spheres[count] = (sphere){pose.position, (float)m.radius};
        weights[count++] = (float)m.weight;
        total += (float)m.weight;
        heaviest = most(heaviest, (float)m.weight);
        centre = vtg_lerp(centre, pose.position, (float)m.weight / total);
    }
    for (size_t i = 0; i < count; i++) {
        float share = weights[i] / heaviest;
        if (share < 1)
            spheres[i] = (sphere){vtg_lerp(centre, spheres[i].centre, share), spheres[i].radius * share};
    }
    return count;
}

static bool sample(object *self, const frame *f, vtg_transform *pose) {
    group *g = (group *)self;
    sphere spheres[MAX_MEMBERS];
    int64_t missing = 0;
    size_t count = weigh(g, f, spheres, &missing);
    if (f->steps_cameras && missing != g->missing) {
        object_say(self, f->store, SWAPPED);
        g->missing = missing;
    }
    if (!count) return false;

    sphere bounds = sphere_enclosing(spheres, count);
    g->radius = bounds.radius;
    *pose = (vtg_transform){bounds.centre, IDENTITY};
    return true;
}

size_t group_members(vtg_id id, const frame *f, sphere spheres[MAX_MEMBERS]) {
    const group *g = (const group *)store_get_class(f->store, id, &vtg_group_class);
    int64_t missing = 0;
    return g ? weigh(g, f, spheres, &missing) : 0;
}

static bool leader_teleported(const object *leader, const store *s, int depth, vtg_vec3 *delta) {
    if (leader->class->roles & VTG_ROLE_TARGET) {
        *delta = ((const target *)leader)->teleported;
        return object_jump(leader, s) == SWAPPED;
    }
    const vtg_value *members = &((const group *)leader)->members.value;
    int count = 0;
    *delta = ZERO;
    for (size_t i = 0; i < value_items(members) && depth < MAX_NESTING; i++) {
        member m;
        read_member(&members->items[i], &m);
        if (m.target->type != VTG_OBJECT) return false;
        object *o = store_get(s, m.target->id);
        if (!o || m.weight < LEAST_WEIGHT) continue;
        const object *end = provider_leader(o, s);
        if (end && end->class->roles & VTG_ROLE_TARGET && !((const target *)end)->placed) continue;
        vtg_vec3 each;
        if (!end || !leader_teleported(end, s, depth + 1, &each)) return false;
        *delta = vtg_lerp(*delta, each, 1 / (float)++count);
    }
    return count > 0;
}

bool group_teleported(const object *o, const store *s, vtg_vec3 *delta) {
    return leader_teleported(o, s, 0, delta);
}

bool group_sphere(vtg_id id, const frame *f, sphere *bounds) {
    object *o = store_get_class(f->store, id, &vtg_group_class);
    vtg_transform pose;
    if (!o || !provider_pose(o, f, &pose)) return false;
    *bounds = (sphere){pose.position, ((group *)o)->radius};
    return true;
}

static vtg_value get_radius(object *self, const frame *f) {
    sphere bounds;
    return vtg_number(group_sphere(self->id, f, &bounds) ? bounds.radius : 0);
}

static void draw(object *self, const frame *f, const sketch *pen) {
    sphere bounds;
    if (!group_sphere(self->id, f, &bounds)) return;
    sketch_sphere(pen, bounds.centre, bounds.radius, COLOUR_GUIDE);
    sketch_label(pen, bounds.centre, object_name(self) ? object_name(self) : "Group", COLOUR_GUIDE);
}

static const field member_keys[] = {
    {ENTRY("target", PROVIDER)}, {ENTRY("radius", NUMBER), .unit = "m"}, END_FIELDS};

#define SELF group
static const field properties[] = {
    PROPERTY(
        members, DATA,
        "Up to 64 of `{target =, radius = 0, weight = 1}`. One lighter than the heaviest counts for less.",
        .flags = IN_WORLD, .roles = VTG_ROLE_PROVIDER, .unit = "m", .entries = member_keys,
        .wrote = wrote_members),
    COMPUTED("radius", NUMBER, get_radius, "The radius of the sphere that holds its members.", .unit = "m"),
    END_FIELDS,
};

static const field state[] = {STATE(missing, INTEGER), END_FIELDS};

const class vtg_group_class = {
    .name = "Group",
    .doc = "The smallest sphere round its members.",
    .base = &vtg_provider_class,
    .size = sizeof(group),
    .roles = VTG_ROLE_PROVIDER | VTG_ROLE_GROUP,
    .roster = GROUPS,
    .properties = properties,
    .state = state,
    .check = check,
    .sample = sample,
    .draw = draw,
};
