/* Properties as a handle sees them: by name, and in its own space. */
#include "object/names.h"
#include "world/create.h"
#include "world/value_layer.h"

static vtg_result take_name(heap *h, const class *of, const vtg_value *value, arena *scratch,
                            const char **name) {
    if (value->type == VTG_NIL) return VTG_OK;
    if (value->type != VTG_STRING || !value->string || value->size > MAX_NAME ||
        memchr(value->string, 0, value->size))
        return FAIL(h, VTG_ERROR_NAME, "%s.name: expected a string of 1 to %d bytes", of->name, MAX_NAME);
    char *text = arena_new(h, scratch, value->size + 1);
    if (!text) return VTG_ERROR_MEMORY;
    text[value->size] = 0;
    *name = memcpy(text, value->string, value->size);
    return check_name(h, "name", text) == VTG_OK ? VTG_OK
                                                 : FAIL(h, VTG_ERROR_NAME, "%s.%s", of->name, h->error);
}

static vtg_vec3 corner_of(const object *o, const field *d) {
    return (o ? field_read(d, (const char *)o + d->offset) : field_default(d)).vec3;
}

/* The class whose units a layer's tables are in, once these settings are made. NULL for a layer on a view. */
static const class *layered_class(const store *s, const object *o, const vtg_setting *settings,
                                  size_t count) {
    vtg_id id = o ? ((const value_layer *)o)->camera : 0;
    for (size_t i = 0; i < count; i++)
        if (settings[i].name && !strcmp(settings[i].name, "camera"))
            id = settings[i].value.type == VTG_OBJECT ? settings[i].value.id : 0;
    return store_get(s, id) ? store_get(s, id)->class : NULL;
}

static vtg_value give_table(vtg_world *world, const object *o, term_kind op, vtg_value table) {
    core *c = world->core;
    arena_reset(HEAP(world), &c->outbound);
    vtg_result result =
        terms_convert(c, layered_class(&c->store, o, NULL, 0), op, &world->out, &c->outbound, &table);
    return result == VTG_OK ? table : vtg_nil();
}

vtg_value give_property(vtg_world *world, const class *of, const object *o, const field *d, vtg_value v) {
    if (layer_table_kind(of, d) != TERM_KINDS) return give_table(world, o, layer_table_kind(of, d), v);
    const field *low = world->out.needed ? low_corner_of(of, d) : NULL;
    if (!low) return give_value(world, d, v);
    vtg_vec3 corners[] = {convert_point(&world->out, corner_of(o, low)),
                          convert_point(&world->out, corner_of(o, low + 1))};
    order_corners(&world->out, &corners[0], &corners[1]);
    return vtg_vec3_value(corners[d - low]);
}

/* On a flipped axis the host's low corner is our high one, so writing either writes both. */
static vtg_result take_corners(vtg_world *world, const object *o, const field *low, change *changes,
                               size_t *count) {
    vtg_vec3 corners[] = {corner_of(o, low), corner_of(o, low + 1)};
    size_t kept = 0;
    order_corners(&world->in, &corners[0], &corners[1]);
    for (size_t i = 0; i < *count; i++) {
        bool is_corner = changes[i].field == low || changes[i].field == low + 1;
        if (is_corner && changes[i].value.type == VTG_VEC3)
            corners[changes[i].field - low] = changes[i].value.vec3;
        else
            changes[kept++] = changes[i];
    }
    if (kept == *count) return VTG_OK;
    if (kept + 2 > MAX_SETTINGS)
        return FAIL(HEAP(world), VTG_ERROR_LIMIT, "expected up to %d settings", MAX_SETTINGS);
    order_corners(&world->in, &corners[0], &corners[1]);
    for (int i = 0; i < 2; i++) changes[kept++] = (change){low + i, vtg_vec3_value(corners[i])};
    *count = kept;
    return VTG_OK;
}

vtg_result take_settings(vtg_world *world, const class *of, const object *o, const vtg_setting *settings,
                         size_t *count, change *changes, const char **name) {
    heap *h = HEAP(world);
    arena *scratch = &world->core->inbound;
    size_t given = *count;
    *count = 0;
    if (given > MAX_SETTINGS || (given && !settings))
        return FAIL(h, VTG_ERROR_LIMIT, "%s: expected a list of up to %d settings", of->name, MAX_SETTINGS);
    arena_reset(h, scratch);
    for (size_t i = 0; i < given; i++) {
        change each = {class_expect_field(h, of, settings[i].name), settings[i].value};
        if (!each.field) return VTG_ERROR_NAME;
        if (name && !strcmp(each.field->name, "name")) {
            TRY(take_name(h, of, &each.value, scratch, name));
            continue;
        }
        term_kind op = layer_table_kind(of, each.field);
        vtg_result converted =
            op == TERM_KINDS ? convert_value(&world->in, h, scratch, each.field, &each.value)
                             : terms_convert(world->core, layered_class(STORE(world), o, settings, given), op,
                                             &world->in, scratch, &each.value);
        if (converted != VTG_OK) return heap_explain(h, "%s.%s", of->name, each.field->name);
        changes[(*count)++] = each;
    }
    EACH_FIELD (d, world->in.needed ? of : NULL)
        if (d->flags & LOW_CORNER) TRY(take_corners(world, o, d, changes, count));
    return VTG_OK;
}
