/* Draws classes, properties, methods and a blend's options from the library's tables. A value goes by its
 * kind, its unit and its default. Only free-form data needs a recipe, and the soak stops if a property has
 * none. */
#include "soak.h"

enum { DEEPEST = 2, MOST_LISTED = 128, MOST_ARGUMENTS = 8, ENTRIES = 3 };

static vtg_id make(soak *s, unsigned role, int depth);
static vtg_id make_of(soak *s, const char *class_name, int depth);

static vtg_value *keep(soak *s, const vtg_value *items, size_t count) {
    if (s->scratch_used + count > SCRATCH) s->scratch_used = 0;
    s->scratch_used += count;
    return memcpy(&s->scratch[s->scratch_used - count], items, count * sizeof *items);
}

static vtg_value list_of(soak *s, const vtg_value *items, size_t count) {
    return vtg_list(keep(s, items, count), count);
}

static vtg_value map_of(soak *s, const vtg_value *items, size_t pairs) {
    return vtg_map(keep(s, items, 2 * pairs), pairs);
}

static vtg_value number(soak *s, float low, float high) { return vtg_number(between(s, low, high)); }

static vtg_value any_place(soak *s) { return vtg_vec3_value(s->places[pick(s, PLACES)]); }

static vtg_value any_target(soak *s) { return vtg_object(s->targets[pick(s, WALKERS)]); }

static vtg_value any_camera(soak *s) { return vtg_object(s->cameras[pick(s, CAMERAS)]); }

static bool is(const char *text, const char *word) { return text && !strcmp(text, word); }

static vtg_vec3 scatter(soak *s, float low, float high) {
    float x = between(s, low, high);
    float y = between(s, low, high);
    return vtg_vec(x, y, between(s, low, high));
}

static vtg_quat any_rotation(soak *s) {
    vtg_vec3 angles = scatter(s, -1, 1);
    return vtg_euler(PI * angles.x, angles.y, angles.z / 4);
}

/* Each has the keys of every director's entries, of a Sequence's shots and of a Group's members. */
static vtg_value any_entries(soak *s) {
    static const char *const keys[] = {"camera", "duration", "blend", "centre",
                                       "radius", "priority", "target"};
    vtg_value entries[ENTRIES];
    for (int i = 0; i < ENTRIES; i++) {
        vtg_value pairs[2 * COUNT(keys)];
        for (size_t key = 0; key < COUNT(keys); key++) pairs[2 * key] = vtg_string(keys[key]);
        pairs[1] = any_camera(s);
        pairs[3] = number(s, 0.2f, 2);
        pairs[5] = draw_blend(s);
        pairs[7] = any_place(s);
        pairs[9] = number(s, 1, 12);
        pairs[11] = number(s, 0, 9);
        pairs[13] = any_target(s);
        entries[i] = map_of(s, pairs, COUNT(keys));
    }
    return list_of(s, entries, ENTRIES);
}

static vtg_value any_keys(soak *s) {
    vtg_value keys[ENTRIES];
    for (int i = 0; i < ENTRIES; i++) {
        vtg_value key[] = {vtg_number(8 * i),
                           vtg_transform_value((vtg_transform){any_place(s).vec3, any_rotation(s)})};
        keys[i] = list_of(s, key, 2);
    }
    return list_of(s, keys, ENTRIES);
}

static vtg_value any_numbers(soak *s, size_t count, float low, float high) {
    vtg_value numbers[ENTRIES];
    for (size_t i = 0; i < count; i++) numbers[i] = number(s, low, high);
    return list_of(s, numbers, count);
}

static vtg_value l_shaped_room(soak *s) {
    static const float corners[][2] = {{-900, -500}, {2000, -500}, {2000, 400},
                                       {700, 400},   {700, 2000},  {-900, 2000}};
    vtg_value points[COUNT(corners)];
    for (size_t i = 0; i < COUNT(corners); i++)
        points[i] = vtg_vec3_value(vtg_vec(corners[i][0], corners[i][1], 0));
    return list_of(s, points, COUNT(points));
}

/* A layer's table. A camera that lacks the property refuses it. */
static vtg_value any_terms(soak *s, const char *table) {
    static const struct {
        const char *name;
        float usual;
    } choices[] = {{"fov", 1}, {"distance", 5}, {"dutch", 0.1f}, {"half_life", 0.2f}};

    int index = pick(s, COUNT(choices));
    float size = is(table, "scale") ? 1 : choices[index].usual * (is(table, "add") ? 0.2f : 1);
    return map_of(s, (vtg_value[]){vtg_string(choices[index].name), number(s, 0.7f * size, 1.3f * size)}, 1);
}

static vtg_value any_data(soak *s, const char *class_name, const vtg_property *p) {
    const char *name = p->name;
    if (p->flags & VTG_BLEND) return draw_blend(s);
    if (is(class_name, "StateDirector") && is(name, "cameras")) {
        vtg_value cameras[ENTRIES];
        for (int i = 0; i < ENTRIES; i++) cameras[i] = any_camera(s);
        return list_of(s, cameras, ENTRIES);
    }
    if (is(name, "cameras") || is(name, "regions") || is(name, "shots") || is(name, "members") ||
        is(name, "blends"))
        return any_entries(s);
    if (is(name, "set") || is(name, "scale") || is(name, "add")) return any_terms(s, name);
    if (is(name, "when")) return pick(s, 2) ? vtg_string("flag") : vtg_nil();
    if (is(name, "keys")) return any_keys(s);
    if (is(name, "bounds_polygon")) return pick(s, 2) ? l_shaped_room(s) : vtg_nil();
    if (is(name, "values")) return map_of(s, (vtg_value[]){vtg_string("fog"), number(s, 0, 1)}, 1);
    if (is(name, "weights")) return map_of(s, (vtg_value[]){vtg_string("close_up"), number(s, 0, 3)}, 1);
    if (is(name, "state")) return vtg_integer(1 + pick(s, ENTRIES));
    if (is(name, "rings")) {
        vtg_value high[] = {vtg_number(-1), number(s, 5, 8)};
        vtg_value low[] = {vtg_number(0.5), number(s, 2, 4)};
        return pick(s, 2) ? list_of(s, (vtg_value[]){list_of(s, high, 2), list_of(s, low, 2)}, 2) : vtg_nil();
    }
    if (is(name, "options") && is(class_name, "DirectionCursor"))
        return map_of(s, (vtg_value[]){vtg_string("pitch"), number(s, 0, 0.05f)}, 1); /* a slight kick */
    if (is(name, "options")) return vtg_nil();
    exit(2 + complain("the soak has no recipe for %s.%s", class_name, name));
}

/* Near its default, since far from that a camera's ordinary motion could not be told from a jump. */
static vtg_value any_number(soak *s, const vtg_property *p) {
    double usual = p->initial.type == VTG_NUMBER ? p->initial.number : 0;
    double drawn = usual * between(s, 0.6f, 1.5f);
    if (usual == 0 && pick(s, 4)) drawn = is(p->unit, "m/s") ? between(s, 1, 8) : between(s, 0.05f, 0.6f);
    if (is(p->name, "ortho_height")) drawn = pick(s, 8) ? 0 : between(s, 4, 12);
    return vtg_number(p->min < p->max ? fmin(fmax(drawn, p->min), p->max) : drawn);
}

/* A place on a target is well above its feet. */
static vtg_value any_vector(soak *s, const vtg_property *p) {
    vtg_vec3 usual =
        p->initial.type == VTG_VEC3 ? p->initial.vec3 : vtg_vec(0, is(p->unit, "m") ? 1.5f : 0, 0);
    return vtg_vec3_value(vtg_add(usual, scatter(s, 0, is(p->unit, "rad") ? 0.05f : 0.2f)));
}

static vtg_value any_point(soak *s, const vtg_property *p) {
    vtg_vec3 place = any_place(s).vec3;
    float side = !strncmp(p->name, "min", 3) ? -1 : !strncmp(p->name, "max", 3) ? 1 : 0;
    return vtg_vec3_value(vtg_along(place, scatter(s, 2, 30), side));
}

static vtg_value any_provider(soak *s, const vtg_property *p, int depth) {
    if (p->roles & ~(unsigned)VTG_ROLE_PROVIDER) return vtg_object(make(s, p->roles, depth + 1));
    if (depth < DEEPEST && !pick(s, 8)) return vtg_object(make(s, VTG_ROLE_PROVIDER, depth + 1));
    return p->flags & VTG_FOLLOWED || pick(s, 3) ? any_target(s) : any_place(s);
}

static vtg_value any_volume(soak *s) {
    vtg_id made = make_of(s, "Volume", DEEPEST);
    vtg_set(s->world, made, "size", vtg_vec3_value(scatter(s, 6, 40)));
    vtg_set(s->world, made, "radius", vtg_number(pick(s, 2) ? between(s, 4, 20) : 0));
    vtg_set(s->world, made, "fade", vtg_number(pick(s, 2) ? between(s, 1, 6) : 0));
    vtg_set(s->world, made, "parent", pick(s, 2) ? any_target(s) : vtg_nil());
    if (object_in(s->world, made, "parent"))
        vtg_set(s->world, made, "position", vtg_vec3_value(vtg_vec(0, 0, 0)));
    return vtg_object(made);
}

static vtg_value any_object(soak *s, const vtg_property *p, int depth) {
    if (is(p->name, "volume")) return pick(s, 2) ? any_volume(s) : vtg_nil();
    if (p->roles & VTG_ROLE_VIEW) return vtg_object(s->view);
    if (p->roles & VTG_ROLE_BEHAVIOUR) return vtg_object(s->behaviours[pick(s, BEHAVIOURS)]);
    if (p->roles & VTG_ROLE_CURSOR) return vtg_nil();
    if (is(p->name, "camera") || is(p->name, "default") || is(p->name, "after") || is(p->name, "current"))
        return any_camera(s);
    if (!p->roles || p->roles & (VTG_ROLE_TARGET | VTG_ROLE_PROVIDER)) return any_target(s);
    return vtg_object(make(s, p->roles, depth + 1));
}

static vtg_value any_list(soak *s, const vtg_property *p, int depth) {
    vtg_value items[ENTRIES];
    size_t count = p->kind == VTG_KIND_POINTS     ? ENTRIES
                   : p->roles & VTG_ROLE_MODIFIER ? (size_t)pick(s, 3)
                                                  : 2;
    for (size_t i = 0; i < count; i++) {
        bool are_targets = p->roles & (VTG_ROLE_TARGET | VTG_ROLE_PROVIDER);
        if (p->kind == VTG_KIND_POINTS)
            items[i] = any_place(s);
        else
            items[i] = are_targets ? vtg_object(s->targets[i]) : any_object(s, p, depth);
    }
    return list_of(s, items, count);
}

static vtg_value any_choice(soak *s, const vtg_property *p) {
    int count = 1;
    while (p->choices[count]) count++;
    return vtg_string(p->choices[pick(s, count)]);
}

static vtg_value any_value(soak *s, const char *class_name, const vtg_property *p, int depth) {
    switch (p->kind) {
    case VTG_KIND_BOOL: return vtg_bool(pick(s, 2));
    case VTG_KIND_INTEGER: return vtg_integer(p->initial.integer ? p->initial.integer : pick(s, 100));
    case VTG_KIND_NUMBER: return any_number(s, p);
    case VTG_KIND_CHOICE: return any_choice(s, p);
    case VTG_KIND_STRING: return vtg_string("state");
    case VTG_KIND_VECTOR: return any_vector(s, p);
    case VTG_KIND_POINT: return any_point(s, p);
    case VTG_KIND_ROTATION: return vtg_quat_value(any_rotation(s));
    case VTG_KIND_TRANSFORM: return vtg_transform_value((vtg_transform){any_place(s).vec3, any_rotation(s)});
    case VTG_KIND_PROVIDER: return any_provider(s, p, depth);
    case VTG_KIND_OBJECT: return any_object(s, p, depth);
    case VTG_KIND_FUNCTION: return vtg_nil();
    case VTG_KIND_OBJECTS:
    case VTG_KIND_POINTS: return any_list(s, p, depth);
    case VTG_KIND_NUMBERS:
        return any_numbers(s, p->initial.size == 2 ? 2 : 2 + (size_t)pick(s, 2), 0.1f, 0.7f);
    case VTG_KIND_DATA: return any_data(s, class_name, p);
    }
    return vtg_nil();
}

static bool is_writable(const vtg_property *p) {
    return !(p->flags & (VTG_READ_ONLY | VTG_WORKING_STATE)) && !is(p->name, "name");
}

/* Without these, most classes would show nothing. */
static bool is_needed(const vtg_property *p) {
    bool is_optional = is(p->name, "source") || is(p->name, "focus") || is(p->name, "ignore") ||
                       is(p->name, "lock") || is(p->name, "polygon");
    if (p->flags & VTG_FOLLOWED || is(p->name, "position") || is(p->name, "point")) return true;
    return p->kind >= VTG_KIND_PROVIDER && p->kind != VTG_KIND_NUMBERS && !is_optional;
}

static const char *any_class(soak *s, unsigned role, int depth) {
    const char *names[MOST_LISTED];
    int count = 0;
    vtg_class_info info;
    for (size_t i = 0; vtg_class_at(s->world, i, &info) && count < MOST_LISTED; i++) {
        bool is_apart =
            info.roles & VTG_ROLE_VIEW || (info.roles & VTG_ROLE_CURSOR && !(info.roles & VTG_ROLE_CAMERA));
        bool has_role = role ? info.roles & role : !info.roles;
        if (info.creatable && has_role && !is_apart) names[count++] = info.name;
    }
    return count && depth <= DEEPEST + 1 ? names[pick(s, count)] : NULL;
}

/* A camera that is always live is never collected, so thousands would pile up. */
static void remember(soak *s, vtg_id made) {
    vtg_id *oldest = &s->recent[s->recent_count++ % RECENT];
    if (flag_in(s->world, *oldest, "always_live")) vtg_set(s->world, *oldest, "always_live", vtg_bool(false));
    *oldest = made;
}

/* A value that the class refuses is left out. */
static vtg_id make_of(soak *s, const char *class_name, int depth) {
    vtg_id made = class_name ? vtg_create(s->world, class_name, NULL, 0) : 0;
    vtg_property p;
    for (size_t i = 0; made && vtg_property_at(s->world, class_name, i, &p); i++)
        if (is_writable(&p) && (is_needed(&p) || !pick(s, 3)))
            vtg_set(s->world, made, p.name, any_value(s, class_name, &p, depth));
    if (made) remember(s, made);
    return made;
}

static vtg_id make(soak *s, unsigned role, int depth) { return make_of(s, any_class(s, role, depth), depth); }

vtg_id draw_object(soak *s, unsigned role) { return make(s, role, 0); }

vtg_value draw_blend(soak *s) {
    const vtg_method *activate = vtg_method_of(s->world, s->view, "activate");
    vtg_value pairs[MOST_LISTED] = {vtg_string("duration"), number(s, 0.3f, 2)};
    size_t count = 1;
    vtg_property option;
    for (size_t i = 0; vtg_option_at(s->world, activate, 1, i, &option); i++) {
        if (is(option.name, "duration") || pick(s, 2)) continue;
        pairs[2 * count] = vtg_string(option.name);
        pairs[2 * count + 1] = any_value(s, "a blend", &option, 0);
        if (option.kind == VTG_KIND_NUMBER)
            pairs[2 * count + 1].number *= 10; /* a limit that still lets it end */
        count++;
    }
    return map_of(s, pairs, count);
}

static const char *class_of(soak *s, vtg_id object) {
    static char name[256];
    vtg_value value = property_of(s->world, object, "class");
    snprintf(name, sizeof name, "%s", value.type == VTG_STRING ? value.string : "");
    return name;
}

void draw_edit(soak *s, vtg_id object) {
    const char *class_name = class_of(s, object);
    vtg_property p;
    int count = 0;
    while (vtg_property_at(s->world, class_name, (size_t)count, &p)) count++;
    if (!count || !vtg_property_at(s->world, class_name, (size_t)pick(s, count), &p) || !is_writable(&p))
        return;
    vtg_setting drawn = {p.name, any_value(s, class_name, &p, 0)};
    if (pick(s, 2) || vtg_ease(s->world, object, &drawn, 1, between(s, 0.1f, 0.5f), VTG_CLOCK_GAME) != VTG_OK)
        vtg_set_many(s->world, object, &drawn, 1);
}

void draw_call(soak *s, vtg_id object) {
    const char *class_name = class_of(s, object);
    int count = 0;
    while (vtg_method_at(s->world, class_name, (size_t)count)) count++;
    const vtg_method *method = count ? vtg_method_at(s->world, class_name, (size_t)pick(s, count)) : NULL;
    if (!method || is(method->name, "set") || is(method->name, "ease") || is(method->name, "borrow")) return;

    vtg_value arguments[MOST_ARGUMENTS];
    size_t given = 0;
    for (vtg_property p; vtg_argument_at(s->world, method, given, &p); given++)
        arguments[given] =
            p.flags & VTG_OPTIONAL && !pick(s, 3) ? vtg_nil() : any_value(s, class_name, &p, 0);
    vtg_call(s->world, object, method->name, arguments, given, NULL);
}
