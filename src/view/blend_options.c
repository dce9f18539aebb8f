/* Reads a blend from a property's data. */
#include "object/names.h"
#include "provider/function.h"
#include "view/blend.h"

enum { FUNCTION_SAMPLES = 257 };

#define MAX_WEIGHT 10
#define END_ERROR 1e-3f /* of a curve's first and last weights */

const char *const vtg_path_names[] = {"line", "orbit", NULL};
const char *const vtg_aim_names[] = {"rotation", "subject", NULL};

typedef struct options {
    double duration;
    int curve, path, aim, clock;
    float max_speed, max_turn_speed;
    bool freeze;
    vtg_id function; /* replaces `curve` */
} options;

#define SELF options
static const field keys[] = {
    NUMBER(duration, 1, 0, MAX_SECONDS, "s", NULL, .flags = WIDE),
    CHOICE(curve, "smooth", vtg_curve_names, NULL),
    CHOICE(path, "line", vtg_path_names, NULL),
    CHOICE(aim, "rotation", vtg_aim_names, NULL),
    NUMBER(max_speed, 0, 0, MAX_LENGTH, "m/s", NULL),
    NUMBER(max_turn_speed, 0, 0, MAX_LENGTH, "rad/s", NULL),
    CHOICE(clock, "game", vtg_clock_names, NULL),
    BOOLEAN(freeze, false, NULL),
    END_FIELDS,
};

static vtg_result parse_key(store *s, const vtg_value *key, const vtg_value *value, options *o) {
    guess g = guess_start(key->type == VTG_STRING ? key->string : "?");
    for (const field *d = keys; d->name; d++) {
        guess_offer(&g, d->name);
        if (!value_is(key, d->name)) continue;
        void *at = (char *)o + d->offset;
        vtg_value given = d->kind == VTG_KIND_BOOL ? vtg_bool(value_is_true(value)) : *value;
        storage parsed;
        if (at == &o->curve && value->type == VTG_OBJECT)
            o->function = value->id;
        else if (field_parse(s, d, &given, &parsed) == VTG_OK)
            memcpy(at, &parsed, field_size(d));
        else
            return heap_explain(&s->heap, "%s", d->name);
        return VTG_OK;
    }
    return FAIL(&s->heap, VTG_ERROR_NAME, "the field '%.64s' is unknown%s", g.typed, guess_hint(&g));
}

static vtg_result parse(store *s, const vtg_value *blend, options *o) {
    *o = (options){.duration = 0};
    if (!value_is_true(blend)) return VTG_OK;
    for (const field *d = keys; d->name; d++) field_reset(d, (char *)o + d->offset);
    if (blend->type == VTG_LIST && !blend->size) return VTG_OK;
    if (blend->type != VTG_MAP) {
        vtg_value key = vtg_string("duration");
        return parse_key(s, &key, blend, o);
    }
    for (size_t i = 0; i < blend->size; i++)
        TRY(parse_key(s, &blend->items[2 * i], &blend->items[2 * i + 1], o));
    return VTG_OK;
}

vtg_result blend_check(store *s, const vtg_value *blend) { return parse(s, blend, &(options){0}); }

vtg_result blend_keep_samples(heap *h, const float *weights, size_t count, cell *out) {
    vtg_value items[MAX_CURVE_SAMPLES];
    if (count < 2 || count > MAX_CURVE_SAMPLES)
        return FAIL(h, VTG_ERROR_ARGUMENT, "blend.samples: expected 2 to %d", MAX_CURVE_SAMPLES);
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(weights[i]) <= MAX_WEIGHT))
            return FAIL(h, VTG_ERROR_ARGUMENT, "blend.curve: expected weights from -10 to 10, got %g",
                        (double)weights[i]);
        items[i] = vtg_number(weights[i]);
    }
    if (fabsf(weights[0]) > END_ERROR || fabsf(weights[count - 1] - 1) > END_ERROR)
        return FAIL(h, VTG_ERROR_ARGUMENT,
                    "blend.curve: it must start at 0 and end at 1, or the picture would jump");
    vtg_value list = vtg_list(items, count);
    return cell_keep(h, out, &list);
}

/* A curve is sampled now, so that the blend can outlive the script's code. */
static void sample_curve(store *s, vtg_id curve, cell *out) {
    float weights[FUNCTION_SAMPLES];
    for (int i = 0; i < FUNCTION_SAMPLES; i++) {
        vtg_value result = function_call(s, curve, vtg_number((double)i / (FUNCTION_SAMPLES - 1)));
        double weight;
        weights[i] = value_number(&result, &weight) ? (float)weight : NAN;
    }
    if (blend_keep_samples(&s->heap, weights, FUNCTION_SAMPLES, out) != VTG_OK)
        store_warn(s, "%s; the blend is smooth instead", s->heap.error);
}

layer blend_read(store *s, const vtg_value *blend) {
    options o;
    parse(s, blend, &o);
    layer l = {.duration = o.duration,
               .curve = o.curve,
               .clock = o.clock,
               .orbit = o.path,
               .freeze = o.freeze,
               .keeps_subject = o.aim,
               .max_speed = o.max_speed,
               .max_turn_speed = o.max_turn_speed};
    if (o.function && o.duration > 0) sample_curve(s, o.function, &l.samples);
    return l;
}
