/* Builds a class's tables from a public definition. */
#include "object/names.h"
#include "world/classes.h"
#include "world/ease.h"

#define MAX_CHOICES 256

typedef struct builder {
    vtg_world *world;
    defined *made;
    bool out_of_memory;
} builder;

/* Everything that is kept also goes into the digest, which tells whether a definition has changed. */
static void *keep(builder *b, const void *bytes, size_t size, bool digested) {
    void *copy = arena_new(HEAP(b->world), &b->made->memory, size + 1);
    b->out_of_memory |= !copy;
    if (digested) b->made->digest = hash_bytes(b->made->digest, bytes, size);
    if (copy) memset(copy, 0, size + 1);
    return copy && bytes ? memcpy(copy, bytes, size) : copy;
}

static const char *keep_text(builder *b, const char *text) {
    return text ? keep(b, text, strlen(text) + 1, true) : NULL;
}

/* The bytes of a value's union that it uses, unless it points at more. */
static size_t payload_size(const vtg_value *v) {
    switch (v->type) {
    case VTG_TRANSFORM: return sizeof v->transform;
    case VTG_QUAT: return sizeof v->quat;
    case VTG_VEC3: return sizeof v->vec3;
    case VTG_BOOL: return sizeof v->boolean;
    case VTG_NUMBER:
    case VTG_INTEGER:
    case VTG_OBJECT: return sizeof v->id;
    default: return 0;
    }
}

static void keep_value(builder *b, vtg_value *v) {
    size_t count = value_items(v);
    size_t size = payload_size(v);
    b->made->digest =
        hash_bytes(hash_bytes(b->made->digest, v, offsetof(vtg_value, id)), &v->transform, size);
    if (v->type == VTG_STRING) v->string = keep(b, v->string, v->size, true);
    if (count) v->items = keep(b, v->items, count * sizeof *v, false);
    for (size_t i = 0; i < count && v->items; i++) keep_value(b, &value_own_items(v)[i]);
}

static vtg_result keep_choices(builder *b, const vtg_property *p, field *d) {
    size_t count = 0;
    while (p->choices && count <= MAX_CHOICES && p->choices[count]) count++;
    if (!count || count > MAX_CHOICES) return REFUSE(b->world, "expected 1 to %d choices", MAX_CHOICES);
    const char **choices = keep(b, NULL, (count + 1) * sizeof *choices, false);
    for (size_t i = 0; choices && i < count; i++) choices[i] = keep_text(b, p->choices[i]);
    d->choices = choices;
    return b->out_of_memory ? VTG_ERROR_MEMORY : VTG_OK;
}

static vtg_result keep_initial(builder *b, const vtg_property *p, field *d) {
    core *c = b->world->core;
    vtg_value initial = p->initial;
    storage parsed;
    if (initial.type == VTG_NIL) {
        if (d->kind == VTG_KIND_NUMBER && d->initial.type == VTG_NIL)
            d->initial = vtg_number(d->min > 0 ? d->min : d->max < 0 ? d->max : 0);
        return VTG_OK;
    }
    TRY(convert_value(&b->world->in, &c->store.heap, &b->made->memory, d, &initial));
    TRY(field_parse(&c->store, d, &initial, &parsed));
    d->initial = field_read(d, &parsed);
    keep_value(b, &d->initial);
    if (field_is_cell(d)) cell_release(&c->store.heap, &parsed.cell);
    return d->initial.type == VTG_OBJECT ? REFUSE(b->world, "a default cannot be an object") : VTG_OK;
}

/* A script may be older than a property of its base, and use the name for something else. */
static bool means_something_else(const builder *b, const vtg_property *p, const field *inherited) {
    if (!(inherited->flags & YIELDS_IF_UNLIKE)) return inherited->flags & YIELDS;
    if (p->initial.type == VTG_NIL || field_is_cell(inherited)) return p->kind != inherited->kind;
    return p->choices || field_parse(STORE(b->world), inherited, &p->initial, &(storage){0}) != VTG_OK;
}

static vtg_result add_field(builder *b, const vtg_property *p, field *d) {
    class *made = &b->made->class;
    heap *h = HEAP(b->world);
    TRY(check_name(h, "a property", p->name));
    const field *inherited = class_field(made, p->name);
    if (inherited && inherited == class_field(made->base, p->name) && means_something_else(b, p, inherited))
        inherited = NULL;
    if (inherited &&
        (inherited != class_field(made->base, p->name) || inherited->flags & (VTG_READ_ONLY | NO_STORAGE)))
        return FAIL(h, VTG_ERROR_NAME, "that name is taken");
    if ((unsigned)p->kind > VTG_KIND_DATA || !(p->min <= p->max))
        return REFUSE(b->world, "its kind or range is not valid");
    field built = inherited
                      ? *inherited
                      : (field){.kind = p->kind, .roles = p->roles & PUBLIC_ROLES, .offset = made->size};
    if (!inherited) {
        double scale = unit_is_length(p->unit) ? b->world->in.scale : 1;
        built.flags = (p->flags & (VTG_READ_ONLY | VTG_FOLLOWED | VTG_MOTION | VTG_WORKING_STATE)) | WIDE;
        built.min = p->min * scale;
        built.max = p->max * scale;
        built.unit = keep_text(b, p->unit);
        built.doc = keep_text(b, p->doc);
        if (p->kind == VTG_KIND_CHOICE) TRY(keep_choices(b, p, &built));
        made->size += (field_size(&built) + 7) & ~(size_t)7;
    }
    built.name = keep_text(b, p->name);
    double shape[] = {built.kind, built.flags, built.roles, built.min, built.max};
    b->made->digest = hash_bytes(b->made->digest, shape, sizeof shape);
    TRY(keep_initial(b, p, &built));
    *d = built;
    return b->out_of_memory ? VTG_ERROR_MEMORY : VTG_OK;
}

static vtg_result build(builder *b, const vtg_class *definition, const class *template) {
    class *made = &b->made->class;
    field *fields = keep(b, NULL, (definition->property_count + 1) * sizeof *fields, false);
    *made = *template;
    made->roles |= DEFINED | (definition->look ? LOOKS : 0);
    b->made->digest = made->roles;
    made->name = keep_text(b, definition->name);
    made->doc = keep_text(b, definition->doc);
    made->properties = fields;
    for (size_t i = 0; !b->out_of_memory && i < definition->property_count; i++) {
        const vtg_property *p = &definition->properties[i];
        if (add_field(b, p, &fields[i]) != VTG_OK)
            return heap_explain(HEAP(b->world), "%s.%.64s", definition->name, p->name ? p->name : "?");
    }
    return b->out_of_memory ? VTG_ERROR_MEMORY : VTG_OK;
}

static void retain_field(const field *d, void *at, void *context) {
    if (field_is_cell(d)) cell_retain(at);
}

/* A property keeps its value if that still fits and is not just the old default. */
static void carry_over(store *s, object *from, object *to) {
    const class *template = scripted_template(to->class->roles);
    size_t start = offsetof(object, declared);
    memcpy((char *)to + start, (char *)from + start, template->size - start);
    to->dead = false;
    to->faults = 0;
    object_say_jumped(to, s);
    cell_retain(&to->declared);
    for (const class *base = to->class->base; base; base = base->base) {
        fields_each(base->properties, to, retain_field, NULL);
        fields_each(base->state, to, retain_field, NULL);
    }
    for (const field *d = to->class->properties; d->name; d++) {
        const field *old = class_field(from->class, d->name);
        if (!old) continue;
        vtg_value value = field_read(old, (char *)from + old->offset);
        vtg_value initial = field_default(old);
        bool shared = d->offset < template->size;
        storage parsed;
        if (value.type == VTG_OBJECT && !store_get(s, value.id)) value.id = GONE_ID;
        if (value_equal(&value, &initial)) value = field_default(d);
        if (field_parse(s, d, &value, &parsed) != VTG_OK) continue;
        if (shared && field_is_cell(d)) cell_release(&s->heap, (cell *)((char *)to + d->offset));
        memcpy((char *)to + d->offset, &parsed, field_size(d));
    }
}

static vtg_result rebuild_objects(core *c, const defined *old, const defined *made) {
    bool same_role = (old->class.roles & PUBLIC_ROLES) == (made->class.roles & PUBLIC_ROLES);
    EACH_OBJECT (o, &c->store) {
        if (o->class != &old->class) continue;
        object *rebuilt = same_role ? store_make(&c->store, &made->class, o->owner, NULL, o) : NULL;
        if (same_role && !rebuilt) return c->store.heap.result;
        store_destroy(o, &c->frame);
        if (!rebuilt) continue;
        carry_over(&c->store, o, rebuilt);
        frame f = frame_of(c, rebuilt);
        TRY(object_check(rebuilt, &c->store));
        object_adjust(rebuilt, &f);
    }
    return VTG_OK;
}

static void rebind(core *c, defined *d, binding code) {
    if (d->bound_in != c->store.transaction) d->old_code = d->code;
    d->bound_in = c->store.transaction;
    d->code = code;
    EACH_OBJECT (o, &c->store)
        if (o->class == &d->class) o->faults = 0;
}

/* From here on `made` is the world's, to use or to free. */
static vtg_result install(core *c, defined *old, defined *made) {
    bool own_transaction = old && !c->store.transaction;
    made->next = c->defined;
    made->retired = c->has_retired = true;
    c->defined = made;
    if (old && old->digest == made->digest) {
        rebind(c, old, made->code);
        return VTG_OK;
    }
    if (old && c->store.callbacks)
        return FAIL(&c->store.heap, VTG_ERROR_STAGE, "class %s cannot be changed inside a callback",
                    old->class.name);
    if (own_transaction) TRY(snapshot_take(c));
    made->retired = false;
    made->born = c->store.transaction;
    if (!old) return VTG_OK;
    old->retired = true;
    old->retired_in = c->store.transaction;
    vtg_result result = rebuild_objects(c, old, made);
    if (own_transaction) (result == VTG_OK ? snapshot_drop : snapshot_restore)(c);
    return result;
}

vtg_result class_define(vtg_world *world, const vtg_class *definition) {
    core *c = world->core;
    heap *h = HEAP(world);
    builder b = {world, heap_new(h, sizeof(defined)), false};
    if (!b.made) return VTG_ERROR_MEMORY;
    b.made->owner = c->author.owner;
    b.made->code = (binding){*definition, world};
    vtg_result result = build(&b, definition, scripted_template(definition->role));
    if (result != VTG_OK) {
        arena_free(h, &b.made->memory);
        heap_free(h, b.made, sizeof *b.made);
        return result;
    }
    const class *existing = class_find(c, c->author.owner, definition->name);
    defined *old = existing && existing->roles & DEFINED ? (defined *)existing : NULL;
    return install(c, old && old->owner == b.made->owner ? old : NULL, b.made);
}
