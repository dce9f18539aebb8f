#include "world/layer_terms.h"

#include "object/names.h"
#include "world/classes.h"

static const char *const table_names[TERM_KINDS] = {"set", "scale", "add"};

static const field *field_named(const class *of, const vtg_value *key) {
    EACH_FIELD (d, of)
        if (value_is(key, d->name)) return d;
    return NULL;
}

/* With no class, it is the first camera's that can be blended, or else any camera's. */
static const field *find_field(const core *c, const class *of, const vtg_value *key) {
    if (of) return field_named(of, key);
    const field *found = NULL;
    for (size_t i = 0; (of = class_at(c, i)) && !(found && overlay_width(found)); i++) {
        const field *d = of->roles & VTG_ROLE_CAMERA ? field_named(of, key) : NULL;
        if (d) found = d;
    }
    return found;
}

static vtg_result refuse_name(core *c, const class *of, const char *name) {
    heap *h = &c->store.heap;
    if (of) {
        class_expect_field(h, of, name);
        return VTG_ERROR_NAME;
    }
    guess g = guess_start(name);
    for (size_t i = 0; (of = class_at(c, i)); i++)
        EACH_FIELD (d, of->roles & VTG_ROLE_CAMERA ? of : NULL) guess_offer(&g, d->name);
    return FAIL(h, VTG_ERROR_NAME, "no camera has a property '%.64s'%s", g.typed, guess_hint(&g));
}

/* One number serves for every part, as a factor or where the property itself takes that. */
static bool read_operand(const field *d, term_kind op, const vtg_value *given, amount *out) {
    int width = overlay_width(d);
    int listed = d->flags & TWO_AXES && given->size == 2 ? 2 : width;
    vtg_vec3 vector;
    *out = (amount){{0}};
    if (value_number(given, &out->part[0])) {
        if (width > 1 && op != SCALES && !(d->flags & PER_AXIS)) return false;
        out->part[1] = out->part[2] = out->part[0];
    } else if (width == 3 && value_vec3(given, &vector)) {
        *out = (amount){{vector.x, vector.y, vector.z}};
    } else {
        if (width == 1 || given->type != VTG_LIST || given->size != (size_t)listed) return false;
        for (int i = 0; i < listed; i++)
            if (!value_number(&given->items[i], &out->part[i])) return false;
    }
    for (int i = 0; i < MAX_PARTS; i++)
        if (!(fabs(out->part[i]) <= MAX_COORDINATE)) return false;
    return true;
}

static bool can_take(const field *d, term_kind op) {
    return overlay_width(d) > 0 && !(op == SCALES && d->kind == VTG_KIND_POINT);
}

static vtg_result check_table(core *c, const class *of, term_kind op, const vtg_value *table) {
    static const char *const forms[] = {"", "a finite number", "two finite numbers", "a finite vec3"};
    heap *h = &c->store.heap;
    if (table->type == VTG_NIL || (table->type == VTG_LIST && !table->size)) return VTG_OK;
    if (table->type != VTG_MAP)
        return value_refuse(h, "a table of properties, as in { distance = 4 }", table);
    for (size_t i = 0; i < table->size; i++) {
        const vtg_value *key = &table->items[2 * i];
        if (key->type != VTG_STRING) return value_refuse(h, "the name of a property", key);
        const field *d = find_field(c, of, key);
        if (!d) return refuse_name(c, of, key->string);
        if (!can_take(d, op))
            return FAIL(h, VTG_ERROR_ARGUMENT, "'%s' cannot be %s", d->name,
                        overlay_width(d) ? "scaled" : "blended");
        if (read_operand(d, op, key + 1, &(amount){{0}})) continue;
        value_refuse(h, forms[overlay_width(d)], key + 1);
        return heap_explain(h, "%s", d->name);
    }
    return VTG_OK;
}

vtg_result terms_check(core *c, const class *of, const cell tables[TERM_KINDS]) {
    size_t count = 0;
    for (int op = 0; op < TERM_KINDS; op++) {
        count += value_items(&tables[op].value) / 2;
        if (count > MAX_TERMS)
            return FAIL(&c->store.heap, VTG_ERROR_LIMIT, "%s: a layer has up to %d values", table_names[op],
                        MAX_TERMS);
        if (check_table(c, of, (term_kind)op, &tables[op].value) != VTG_OK)
            return heap_explain(&c->store.heap, "%s", table_names[op]);
    }
    return VTG_OK;
}

void terms_read(terms *out, const class *of, const cell tables[TERM_KINDS], vtg_vec3 origin) {
    out->class = of;
    out->count = 0;
    for (int op = 0; op < TERM_KINDS; op++) {
        const vtg_value *table = &tables[op].value;
        for (size_t i = 0; table->type == VTG_MAP && i < table->size && out->count < MAX_TERMS; i++) {
            const field *d = field_named(of, &table->items[2 * i]);
            if (!d || !can_take(d, (term_kind)op)) continue;
            term t = {d, (term_kind)op, overlay_width(d)};
            if (!read_operand(d, t.kind, &table->items[2 * i + 1], &t.operand)) continue;
            if (op == SETS && d->kind == VTG_KIND_POINT && !(d->flags & RELATIVE)) {
                t.operand.part[0] += origin.x;
                t.operand.part[1] += origin.y;
                t.operand.part[2] += origin.z;
            }
            out->each[out->count++] = t;
        }
    }
}

/* Where 0 means no limit, the way to 0 leads through ever larger numbers. */
static double mix_limits(double from, double to, double share) {
    double tightness = (from > 0 ? (1 - share) / from : 0) + (to > 0 ? share / to : 0);
    return tightness > 0 ? 1 / tightness : 0;
}

static double set_part(const field *d, double from, double to, double strength) {
    if (d->flags & ZERO_IS_ENDLESS) return mix_limits(from, to, strength);
    return from + (d->flags & ANGLE ? wrap_angle((float)(to - from)) : to - from) * strength;
}

void term_apply(const term *t, double strength, amount *value) {
    for (int i = 0; i < t->width; i++) {
        double *part = &value->part[i];
        double operand = t->operand.part[i];
        if (t->kind == SETS)
            *part = set_part(t->field, *part, operand, strength);
        else if (t->kind == SCALES)
            *part *= 1 + (operand - 1) * strength;
        else if (*part != 0 || !(t->field->flags & ZERO_IS_ENDLESS))
            *part += operand * strength;
    }
}

vtg_result terms_convert(core *c, const class *of, term_kind op, const conversion *by, arena *scratch,
                         vtg_value *table) {
    static const field factors = {.kind = VTG_KIND_VECTOR, .flags = PER_AXIS};
    heap *h = &c->store.heap;
    TRY(value_check(h, table));
    if (!by->needed || table->type != VTG_MAP || !table->size) return VTG_OK;
    vtg_value *items = arena_new(h, scratch, value_items(table) * sizeof *items);
    if (!items) return VTG_ERROR_MEMORY;
    table->items = memcpy(items, table->items, value_items(table) * sizeof *items);
    for (size_t i = 0; i < table->size && i < MAX_TERMS; i++) {
        const field *d = find_field(c, of, &items[2 * i]);
        if (d) TRY(convert_value(by, h, scratch, op == SCALES ? &factors : d, &items[2 * i + 1]));
    }
    return VTG_OK;
}
