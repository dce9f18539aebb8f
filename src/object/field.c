#include "object/field.h"

#include "math/rotation.h"
#include "object/names.h"

const char *const vtg_clock_names[] = {"game", "real", NULL};

size_t field_size(const field *d) {
    switch (d->kind) {
    case VTG_KIND_BOOL: return sizeof(bool);
    case VTG_KIND_NUMBER: return d->flags & WIDE ? sizeof(double) : sizeof(float);
    case VTG_KIND_CHOICE: return sizeof(int);
    case VTG_KIND_VECTOR:
    case VTG_KIND_POINT: return sizeof(vtg_vec3);
    case VTG_KIND_ROTATION: return sizeof(vtg_quat);
    case VTG_KIND_TRANSFORM: return sizeof(vtg_transform);
    case VTG_KIND_PROVIDER: return sizeof(link);
    default: return field_is_cell(d) ? sizeof(cell) : sizeof(int64_t);
    }
}

static vtg_value link_value(const link *l) {
    if (l->constant_type == VTG_VEC3) return vtg_vec3_value(l->constant.position);
    return l->constant_type == VTG_TRANSFORM ? vtg_transform_value(l->constant) : vtg_object(l->id);
}

vtg_value field_read(const field *d, const void *at) {
    switch (d->kind) {
    case VTG_KIND_BOOL: return vtg_bool(*(const bool *)at);
    case VTG_KIND_INTEGER: return vtg_integer(*(const int64_t *)at);
    case VTG_KIND_NUMBER: return vtg_number(d->flags & WIDE ? *(const double *)at : *(const float *)at);
    case VTG_KIND_CHOICE: return vtg_string(d->choices[*(const int *)at]);
    case VTG_KIND_VECTOR:
    case VTG_KIND_POINT: return vtg_vec3_value(*(const vtg_vec3 *)at);
    case VTG_KIND_ROTATION: return vtg_quat_value(*(const vtg_quat *)at);
    case VTG_KIND_TRANSFORM: return vtg_transform_value(*(const vtg_transform *)at);
    case VTG_KIND_PROVIDER: return link_value(at);
    case VTG_KIND_OBJECT:
    case VTG_KIND_FUNCTION: return vtg_object(*(const vtg_id *)at);
    default: return ((const cell *)at)->value;
    }
}

void field_reset(const field *d, void *at) {
    const vtg_value *v = &d->initial;
    storage s;
    memset(&s, 0, sizeof s);
    if (field_is_cell(d)) {
        s.cell.value =
            v->type == VTG_NIL && d->kind == VTG_KIND_OBJECTS && !(d->flags & WEAK) ? vtg_list(NULL, 0) : *v;
    } else if (d->kind == VTG_KIND_NUMBER) {
        if (d->flags & WIDE)
            s.wide = v->number;
        else
            s.number = (float)v->number;
    } else if (d->kind == VTG_KIND_CHOICE) {
        s.choice = v->type == VTG_STRING ? choice_index(d->choices, v->string, v->size) : 0;
    } else if (d->kind == VTG_KIND_PROVIDER) {
        if (value_transform(v, &s.link.constant)) s.link.constant_type = v->type;
    } else if (v->type != VTG_NIL) {
        memcpy(&s, &v->transform, field_size(d)); /* the other kinds are stored as a value holds them */
    } else if (d->kind == VTG_KIND_ROTATION) {
        s.quat = IDENTITY;
    } else if (d->kind == VTG_KIND_TRANSFORM) {
        s.transform.rotation = IDENTITY;
    }
    memcpy(at, &s, field_size(d));
}

vtg_value field_default(const field *d) {
    storage s;
    field_reset(d, &s);
    return d->kind == VTG_KIND_NUMBER ? vtg_number(d->initial.number) : field_read(d, &s);
}

void fields_each(const field *table, void *base, field_visitor *visit, void *context) {
    for (const field *d = table; d && d->name; d++) {
        for (size_t i = 0; !(d->flags & (NO_STORAGE | OLD_NAME)) && i < (d->count ? d->count : 1); i++) {
            char *at = (char *)base + d->offset + i * d->stride;
            if (d->members)
                fields_each(d->members, at, visit, context);
            else
                visit(d, at, context);
        }
    }
}

typedef struct id_walk {
    void (*visit)(vtg_id id, void *context);
    void *context;
} id_walk;

static void visit_id(vtg_value *leaf, void *context) {
    const id_walk *walk = context;
    if (leaf->type == VTG_OBJECT) walk->visit(leaf->id, walk->context);
}

void field_each_id(const field *d, void *at, void (*visit)(vtg_id id, void *context), void *context) {
    if (!field_has_ids(d)) return;
    vtg_value v = field_read(d, at);
    value_each(&v, visit_id, &(id_walk){visit, context});
}

static void move_leaf(vtg_value *leaf, void *delta) {
    /* A transform starts with its position. */
    if (leaf->type == VTG_VEC3 || leaf->type == VTG_TRANSFORM)
        leaf->vec3 = vtg_add(leaf->vec3, *(vtg_vec3 *)delta);
}

void field_move(const field *d, void *at, vtg_vec3 delta) {
    vtg_vec3 *position = d->kind == VTG_KIND_PROVIDER ? &((link *)at)->constant.position : at;
    if (d->flags & RELATIVE) return;
    if (d->flags & (WORLD_X | WORLD_Y)) *(float *)at += d->flags & WORLD_X ? delta.x : delta.y;
    if (d->kind == VTG_KIND_POINT || d->kind == VTG_KIND_TRANSFORM || d->kind == VTG_KIND_PROVIDER)
        *position = vtg_add(*position, delta);
    if (d->kind == VTG_KIND_NUMBERS && d->flags & IN_WORLD) { /* x and y in turn */
        const vtg_value *numbers = &((cell *)at)->value;
        for (size_t i = 0; i < value_items(numbers); i++)
            value_own_items(numbers)[i].number += i % 2 ? delta.y : delta.x;
    }
    if ((d->kind == VTG_KIND_POINTS || d->flags & IN_WORLD) && ((cell *)at)->box)
        value_each(&((cell *)at)->value, move_leaf, &delta);
}

void field_carry(const field *d, void *at, vtg_vec3 from, vtg_transform to) {
    vtg_vec3 *v = at;
    vtg_quat *q = d->kind == VTG_KIND_TRANSFORM ? &((vtg_transform *)at)->rotation : at;
    if (d->kind == VTG_KIND_VECTOR) *v = vtg_rotate(to.rotation, *v);
    if (d->kind == VTG_KIND_POINT || d->kind == VTG_KIND_TRANSFORM) *v = vtg_place(to, vtg_sub(*v, from));
    if (d->kind != VTG_KIND_ROTATION && d->kind != VTG_KIND_TRANSFORM) return;
    *q = vtg_multiply(to.rotation, *q);
    quat_normalize(q);
}

const vtg_value *entry_value(const vtg_value *entry, const field *keys, size_t index) {
    if (entry->type == VTG_LIST) return index < entry->size ? &entry->items[index] : NULL;
    for (size_t i = 0; entry->type == VTG_MAP && i < entry->size; i++) {
        const vtg_value *key = &entry->items[2 * i];
        if (key->type == VTG_INTEGER && key->integer == (int64_t)index + 1) return key + 1;
    }
    return value_entry(entry, keys[index].name);
}
