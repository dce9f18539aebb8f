/* Builds a class's tables from a public definition. */
#include "object/names.h"
#include "world/classes.h"

#define MAX_CHOICES 256
#define MAX_ANCESTORS 8 /* that are defined classes */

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

static void keep_value(builder *b, vtg_value *v) {
    size_t count = value_items(v);
    if (v->type == VTG_STRING) v->string = keep(b, v->string, v->size, false);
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
    b->made->digest = value_digest(b->made->digest, &d->initial);
    keep_value(b, &d->initial);
    if (field_is_cell(d)) cell_release(&c->store.heap, &parsed.cell);
    return d->initial.type == VTG_OBJECT ? REFUSE(b->world, "a default cannot be an object") : VTG_OK;
}

/* A script may be older than a property of its base, and use the name for something else. */
static bool means_something_else(const builder *b, const vtg_property *p, const field *inherited) {
    if (!(inherited->flags & SHADOWABLE_IF_UNLIKE)) return inherited->flags & SHADOWABLE;
    if (p->initial.type == VTG_NIL || field_is_cell(inherited)) return p->kind != inherited->kind;
    return p->choices || field_parse(STORE(b->world), inherited, &p->initial, &(storage){0}) != VTG_OK;
}

static size_t aligned(size_t size) { return (size + 7) & ~(size_t)7; }

static vtg_result keep_field(builder *b, const vtg_property *p, field built, field *d) {
    built.name = keep_text(b, p->name);
    double shape[] = {built.kind, built.flags, built.roles, built.min, built.max};
    b->made->digest = hash_bytes(b->made->digest, shape, sizeof shape);
    TRY(keep_initial(b, p, &built));
    *d = built;
    return b->out_of_memory ? VTG_ERROR_MEMORY : VTG_OK;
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
        made->size += aligned(field_size(&built));
    }
    return keep_field(b, p, built, d);
}

static vtg_result add_default(builder *b, const vtg_setting *given, field *d) {
    const class *made = &b->made->class;
    const field *inherited = class_expect_field(HEAP(b->world), made->base, given->name);
    if (!inherited) return VTG_ERROR_NAME;
    if (class_field(made, given->name) != inherited)
        return REFUSE(b->world, "it is among the class's own properties too");
    if (inherited->flags & VTG_READ_ONLY) return REFUSE(b->world, "it is read-only");
    return keep_field(b, &(vtg_property){.name = given->name, .initial = given->value}, *inherited, d);
}

static const class *find_parent(vtg_world *world, const vtg_class *definition) {
    const class *parent = class_expect(world->core, definition->extends);
    if (!parent) return NULL;
    if (!(definition->role & (VTG_ROLE_CAMERA | VTG_ROLE_MODIFIER))) {
        REFUSE(world, "only a camera or a modifier can extend a class");
        return NULL;
    }
    if (!(parent->roles & definition->role) || parent->roles & NOT_MADE) {
        REFUSE(world, "expected %s that can be made, got %s", role_noun(definition->role), parent->name);
        return NULL;
    }

    int ancestors = 0;
    for (const class *c = parent; c; c = c->base) {
        ancestors += as_defined(c) != NULL;
        if (!strcmp(c->name, definition->name))
            heap_report(HEAP(world), VTG_ERROR_CYCLE, "a class cannot extend itself");
        else if (ancestors > MAX_ANCESTORS)
            heap_report(HEAP(world), VTG_ERROR_LIMIT, "classes extend each other at most %d deep",
                        MAX_ANCESTORS);
        else
            continue;
        return NULL;
    }
    return parent;
}

/* An object has one last output, however many defined classes it is based on. */
static void start_from_parent(builder *b, const class *parent) {
    defined *made = b->made;
    made->class = scripted_extension(parent);
    if (as_defined(parent)) {
        made->built_in_size = as_defined(parent)->built_in_size;
        made->output_offset = as_defined(parent)->output_offset;
        return;
    }
    made->output_offset = aligned(parent->size);
    made->built_in_size = made->class.size = made->output_offset + aligned(sizeof(output));
    field state[] = {scripted_template(parent->roles)->state[0], END_FIELDS};
    state[0].offset = made->output_offset;
    made->class.state = keep(b, state, sizeof state, false);
}

static vtg_result start(builder *b, const vtg_class *definition) {
    defined *made = b->made;
    if (definition->extends) {
        const class *parent = find_parent(b->world, definition);
        if (!parent) return heap_explain(HEAP(b->world), "%s.extends", definition->name);
        start_from_parent(b, parent);
        return VTG_OK;
    }
    made->class = *scripted_template(definition->role);
    made->built_in_size = made->class.size;
    made->output_offset = made->class.state ? made->class.state[0].offset : 0;
    return VTG_OK;
}

static vtg_result build(builder *b, const vtg_class *definition) {
    class *made = &b->made->class;
    heap *h = HEAP(b->world);
    TRY(start(b, definition));
    size_t count = definition->property_count;
    field *fields = keep(b, NULL, (count + definition->default_count + 1) * sizeof *fields, false);
    made->roles |= DEFINED | (definition->look ? LOOKS : 0);
    b->made->digest = made->roles;
    made->name = keep_text(b, definition->name);
    made->doc = keep_text(b, definition->doc);
    made->properties = fields;

    for (size_t i = 0; !b->out_of_memory && i < count; i++) {
        const vtg_property *p = &definition->properties[i];
        if (add_field(b, p, &fields[i]) != VTG_OK)
            return heap_explain(h, "%s.%.64s", definition->name, p->name ? p->name : "?");
    }
    for (size_t i = 0; !b->out_of_memory && i < definition->default_count; i++) {
        const vtg_setting *given = &definition->defaults[i];
        if (add_default(b, given, &fields[count + i]) != VTG_OK)
            return heap_explain(h, "%s.defaults.%.64s", definition->name, given->name ? given->name : "?");
    }
    return b->out_of_memory ? VTG_ERROR_MEMORY : VTG_OK;
}

vtg_result class_define(vtg_world *world, const vtg_class *definition) {
    core *c = world->core;
    heap *h = HEAP(world);
    builder b = {world, heap_new(h, sizeof(defined)), false};
    if (!b.made) return VTG_ERROR_MEMORY;
    b.made->owner = c->author.owner;
    b.made->code = (binding){*definition, world};
    vtg_result result = build(&b, definition);
    if (result != VTG_OK) {
        arena_free(h, &b.made->memory);
        heap_free(h, b.made, sizeof *b.made);
        return result;
    }
    const class *existing = class_find(c, c->author.owner, definition->name);
    defined *old = existing && existing->roles & DEFINED ? (defined *)existing : NULL;
    return class_install(c, old && old->owner == b.made->owner ? old : NULL, b.made);
}
