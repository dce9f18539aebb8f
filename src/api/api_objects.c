/* The public calls on objects: making and finding them, and their properties by name or by key. */
#include "provider/function.h"
#include "storage/journal.h"
#include "world/classes.h"
#include "world/create.h"
#include "world/ease.h"

static const object *visible(vtg_world *world, vtg_id id) {
    const object *o = world ? store_get(STORE(world), id) : NULL;
    return o && !(o->class->roles & INTERNAL) ? o : NULL;
}

bool vtg_exists(vtg_world *world, vtg_id id) { return visible(world, id) != NULL; }

const char *vtg_class_of(vtg_world *world, vtg_id id) {
    return visible(world, id) ? visible(world, id)->class->name : NULL;
}

unsigned vtg_roles(vtg_world *world, vtg_id id) {
    return visible(world, id) ? visible(world, id)->class->roles & PUBLIC_ROLES : 0;
}

vtg_id vtg_find(vtg_world *world, const char *name) {
    const object *o = world && name && *name != HIDDEN_MARK ? store_find(STORE(world), name) : NULL;
    return o ? o->id : 0;
}

vtg_id vtg_next_object(vtg_world *world, vtg_id id) {
    if (!world) return 0;
    const object *o = STORE(world)->all.first;
    if (id) {
        const slot *at = store_slot(STORE(world), id);
        o = at && at->object ? at->object->next : NULL;
    }
    while (o && (o->dead || o->class->roles & INTERNAL)) o = o->next;
    return o ? o->id : 0;
}

static object *object_for(vtg_world *world, vtg_id id, const char *property, bool writing) {
    object *o = writing ? world_write(world, id, 0) : world_read(world, id, 0);
    if (!o && world && property)
        heap_explain(HEAP(world), "%s '%.64s'", writing ? "writing" : "reading", property);
    return o;
}

static vtg_result get(vtg_world *world, object *o, const field *d, vtg_value *value) {
    if (!value) return REFUSE(world, "value is NULL");
    if (d->get) {
        frame f = frame_of(world->core, o);
        *value = property_get(o, d, &f);
    } else {
        *value = property_get(o, d, &world->core->frame);
    }
    if (world->out.needed) *value = give_property(world, o->class, o, d, *value);
    return VTG_OK;
}

static vtg_result set(vtg_world *world, object *o, const change *changes, size_t count) {
    TRY(write_properties(world->core, o, changes, count));
    JOURNAL_CHANGES(world, OP_SET, changes, count, vtg_object(o->id));
    return VTG_OK;
}

vtg_result vtg_get(vtg_world *world, vtg_id id, const char *property, vtg_value *value) {
    object *o = object_for(world, id, property, false);
    const field *d = o ? class_expect_field(HEAP(world), o->class, property) : NULL;
    return d ? get(world, o, d, value) : world_failure(world);
}

vtg_result vtg_set_many(vtg_world *world, vtg_id id, const vtg_setting *settings, size_t count) {
    change changes[MAX_WRITES];
    object *o = object_for(world, id, count && settings ? settings->name : NULL, true);
    if (!o) return world_failure(world);
    TRY(take_settings(world, o->class, o, settings, &count, changes, NULL));
    return set(world, o, changes, count);
}

vtg_result vtg_set(vtg_world *world, vtg_id id, const char *property, vtg_value value) {
    return vtg_set_many(world, id, &(vtg_setting){property, value}, 1);
}

static const char *key_name(const vtg_world *world, vtg_key key) {
    return world && key && key <= world->core->keys.size / sizeof(cell)
               ? ((cell *)world->core->keys.data)[key - 1].value.string
               : NULL;
}

vtg_key vtg_key_of(vtg_world *world, const char *property) {
    if (!world || !property) return 0;
    core *c = world->core;
    vtg_key key = 1;
    for (; key_name(world, key); key++)
        if (!strcmp(key_name(world, key), property)) return key;
    size_t i = 0;
    while (class_at(c, i) && !class_field(class_at(c, i), property)) i++;
    if (!class_at(c, i)) {
        heap_report(HEAP(world), VTG_ERROR_NAME, "no class has a property '%.64s'", property);
        return 0;
    }
    vtg_value text = vtg_string(property);
    cell *added = buffer_grow(HEAP(world), &c->keys, sizeof *added);
    if (added && cell_keep(HEAP(world), added, &text) == VTG_OK) return key;
    c->keys.size -= added ? sizeof *added : 0;
    return 0;
}

static const field *key_field(vtg_world *world, const class *of, vtg_key key) {
    core *c = world->core;
    key_memo *memo = &c->key_memos[(((uintptr_t)of >> 4) * 37 + key) % COUNT(c->key_memos)];
    if (memo->class != of || memo->key != key) {
        if (!key_name(world, key)) return NULL;
        *memo = (key_memo){of, class_field(of, key_name(world, key)), key};
    }
    return memo->field;
}

bool vtg_has_key(vtg_world *world, vtg_id id, vtg_key key) {
    const object *o = visible(world, id);
    return o && key_field(world, o->class, key);
}

/* A failure takes the slow way, which words the error. */
vtg_result vtg_get_key(vtg_world *world, vtg_id id, vtg_key key, vtg_value *value) {
    object *o = (object *)visible(world, id);
    const field *d = o ? key_field(world, o->class, key) : NULL;
    return d ? get(world, o, d, value) : vtg_get(world, id, key_name(world, key), value);
}

vtg_result vtg_set_key(vtg_world *world, vtg_id id, vtg_key key, vtg_value value) {
    object *o = (object *)visible(world, id);
    const field *d = o ? key_field(world, o->class, key) : NULL;
    bool plain = d && !world->in.needed && value.type <= VTG_OBJECT && value.type != VTG_STRING;
    if (!plain || (STORE(world)->locked && STORE(world)->writer != id))
        return vtg_set(world, id, key_name(world, key), value);
    return set(world, o, &(change){d, value}, 1);
}

vtg_id vtg_create(vtg_world *world, const char *class_name, const vtg_setting *settings, size_t count) {
    change changes[MAX_SETTINGS];
    const char *name = NULL;
    const class *of = world_may_change(world) == VTG_OK ? class_expect(world->core, class_name) : NULL;
    if (!of) return 0;
    if (of->roles & NOT_MADE) {
        REFUSE(world, "a %s cannot be made by its class's name", of->name);
        return 0;
    }
    if (take_settings(world, of, NULL, settings, &count, changes, &name) != VTG_OK) return 0;
    const object *o = create_object(world->core, of, name, changes, count);
    if (o)
        JOURNAL_CHANGES(world, OP_CREATE, changes, count, vtg_string(of->name),
                        name ? vtg_string(name) : vtg_integer((int64_t)o->serial));
    return o ? o->id : 0;
}

vtg_result vtg_destroy(vtg_world *world, vtg_id id) {
    TRY(world_may_change(world));
    object *o = world_read(world, id, 0);
    if (!o) return VTG_ERROR_ID;
    if (o->permanent)
        return REFUSE(world, "this %s cannot be destroyed: it ends with its view or world", o->class->name);
    JOURNAL(world, OP_DESTROY, vtg_object(id));
    store_destroy(o, &world->core->frame);
    return VTG_OK;
}

vtg_id vtg_function(vtg_world *world, vtg_callback *callback, void *user) {
    if (world_may_change(world) != VTG_OK) return 0;
    if (!callback) {
        REFUSE(world, "the callback is NULL");
        return 0;
    }
    function *fn = (function *)create_object(world->core, &vtg_function_class, NULL, NULL, 0);
    if (!fn) return 0;
    fn->callback = callback;
    fn->user = user;
    fn->is_good_curve = false;
    fn->in = &world->in;
    JOURNAL(world, OP_FUNCTION, vtg_integer((int64_t)fn->base.base.serial));
    return fn->base.base.id;
}

vtg_result vtg_ease(vtg_world *world, vtg_id id, const vtg_setting *goals, size_t count, double half_life,
                    vtg_clock clock) {
    change changes[MAX_WRITES];
    object *o = world_write(world, id, 0);
    if (!o) return world_failure(world);
    if (!(half_life >= 0 && half_life <= MAX_SECONDS) || (unsigned)clock > VTG_CLOCK_REAL)
        return REFUSE(world, "ease: expected a half_life from 0 to 1e6 s and a clock, got %g", half_life);
    TRY(take_settings(world, o->class, o, goals, &count, changes, NULL));
    TRY(ease_start(world->core, o, changes, count, half_life, clock));
    JOURNAL_CHANGES(world, OP_EASE, changes, count, vtg_object(id), vtg_number(half_life),
                    vtg_integer(clock));
    return VTG_OK;
}
