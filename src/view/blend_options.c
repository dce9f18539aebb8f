/* A blend as users write it. Views, directors, Sequences and every binding read it through this one table. */
#include "provider/function.h"
#include "view/blend.h"

enum { FUNCTION_SAMPLES = 257 };

#define MAX_WEIGHT 10
#define END_ERROR 1e-3f /* of a curve's first and last weights */

static const char *const paths[] = {"line", "orbit", NULL};
static const char *const inheritances[] = {"nothing", "look", "aim", NULL};
static const char *const aims[] = {"rotation", "subject", NULL};

enum { DURATION, CURVE_NAME, FREEZE, PATH, AIM, MAX_SPEED, MAX_TURN_SPEED, CLOCK, INHERIT, OPTION_COUNT };

const field vtg_blend_options[OPTION_COUNT + 1] = {
    [DURATION] = {ENTRY("duration", NUMBER), .initial = NUMBER_VALUE(1), .max = MAX_SECONDS, .unit = "s",
                  .flags = WIDE, .doc = "How long the blend lasts. At 0 it cuts."},
    [CURVE_NAME] =
        {ENTRY("curve", CHOICE), .initial = TEXT_VALUE("smooth"), .choices = vtg_curve_names, .flags = CURVE,
         .doc =
             "It may also be a function of the share of the time, or a list of evenly spaced weights. Either goes from 0 to 1."},
    [FREEZE] = {ENTRY("freeze", BOOL),
                .doc = "Starts from the picture as it is, and not from the moving camera."},
    [PATH] = {ENTRY("path", CHOICE), .initial = TEXT_VALUE("line"), .choices = paths,
              .doc = "`orbit` goes round the subject."},
    [AIM] = {ENTRY("aim", CHOICE), .initial = TEXT_VALUE("rotation"), .choices = aims,
             .doc = "`subject` keeps the subject's place and size in the picture."},
    [MAX_SPEED] = {ENTRY("max_speed", NUMBER), .max = MAX_LENGTH, .unit = "m/s",
                   .doc = "Lengthens the blend to keep the eye under this speed; 0 for no limit."},
    [MAX_TURN_SPEED] = {ENTRY("max_turn_speed", NUMBER), .max = MAX_LENGTH, .unit = "rad/s",
                        .doc = "Lengthens the blend to keep its turn under this speed; 0 for no limit."},
    [CLOCK] = {ENTRY("clock", CHOICE), .initial = TEXT_VALUE("game"), .choices = vtg_clock_names,
               .doc = "The clock that it runs on."},
    [INHERIT] =
        {ENTRY("inherit", CHOICE), .initial = TEXT_VALUE("nothing"), .choices = inheritances,
         .doc =
             "`look` turns the new camera to face as the old one does, and `aim` to keep the point under the middle of the picture."},
};

typedef struct weights {
    float values[MAX_CURVE_SAMPLES];
    size_t count;
} weights;

/* Nil and false cut, and anything else that is not a table is a duration. */
static vtg_result parse(store *s, const char *what, const vtg_value *blend, storage options[OPTION_COUNT]) {
    vtg_value duration[] = {vtg_string("duration"), value_is_true(blend) ? *blend : vtg_number(0)};
    bool is_table = blend && (blend->type == VTG_MAP || blend->type == VTG_LIST);
    vtg_value map = is_table ? *blend : vtg_map(duration, 1);
    return field_parse_options(s, what, vtg_blend_options, &map, options);
}

/* NULL unless the blend takes time, and its curve is a function or a list. */
static const vtg_value *own_curve(const vtg_value *blend, const storage *options) {
    const vtg_value *curve = options[DURATION].wide > 0 ? value_entry(blend, "curve") : NULL;
    return curve && value_may_hold_ids(curve) ? curve : NULL;
}

/* A function is sampled now, so that the blend can outlive the script's code. */
static vtg_result take_weights(store *s, const char *what, const vtg_value *curve, weights *out) {
    heap *h = &s->heap;
    bool is_function = curve->type == VTG_OBJECT;
    out->count = is_function ? FUNCTION_SAMPLES : curve->size;
    if (curve->type == VTG_MAP || out->count < 2 || out->count > MAX_CURVE_SAMPLES)
        return FAIL(h, VTG_ERROR_ARGUMENT, "%s.curve: expected 2 to %d samples", what, MAX_CURVE_SAMPLES);

    for (size_t i = 0; i < out->count; i++) {
        vtg_value share = vtg_number((double)i / (FUNCTION_SAMPLES - 1));
        vtg_value given = is_function ? function_call(s, curve->id, share) : curve->items[i];
        double weight;
        if (!value_number(&given, &weight) || !(fabs(weight) <= MAX_WEIGHT)) {
            value_refuse(h, "weights from -10 to 10", &given);
            heap_explain(h, "%s.curve", what);
            return VTG_ERROR_ARGUMENT;
        }
        out->values[i] = (float)weight;
    }
    if (fabsf(out->values[0]) <= END_ERROR && fabsf(out->values[out->count - 1] - 1) <= END_ERROR)
        return VTG_OK;
    return FAIL(h, VTG_ERROR_ARGUMENT, "%s.curve: it must start at 0 and end at 1, or the picture would jump",
                what);
}

/* This runs in the middle of a write, so the function may change nothing. It is tried once for each piece of
 * code. */
static vtg_result check_function(store *s, const char *what, const vtg_value *curve) {
    function *fn = (function *)store_get(s, curve->id);
    if (fn && !(fn->base.base.class->roles & VTG_ROLE_FUNCTION)) {
        value_refuse(&s->heap, "a name, a list or a function", curve);
        return heap_explain(&s->heap, "%s.curve", what);
    }
    if (!fn || !fn->callback || fn->is_good_curve || s->reads_stored) return VTG_OK;

    permission before = store_enter(s, true, 0);
    s->heap.arena_holds++;
    vtg_result result = take_weights(s, what, curve, &(weights){.count = 0});
    s->heap.arena_holds--;
    store_leave(s, before);
    fn->is_good_curve = result == VTG_OK;
    return result;
}

vtg_result blend_check(store *s, const char *what, const vtg_value *blend) {
    storage options[OPTION_COUNT];
    TRY(parse(s, what, blend, options));
    const vtg_value *curve = own_curve(blend, options);
    if (!curve) return VTG_OK;
    return curve->type == VTG_OBJECT ? check_function(s, what, curve)
                                     : take_weights(s, what, curve, &(weights){.count = 0});
}

static vtg_result keep_curve(store *s, const vtg_value *curve, cell *out) {
    weights taken;
    vtg_value items[MAX_CURVE_SAMPLES];
    TRY(take_weights(s, "blend", curve, &taken));
    for (size_t i = 0; i < taken.count; i++) items[i] = vtg_number(taken.values[i]);
    vtg_value list = vtg_list(items, taken.count);
    return cell_keep(&s->heap, out, &list);
}

vtg_result blend_take(store *s, const vtg_value *blend, layer *out) {
    storage options[OPTION_COUNT];
    *out = NO_BLEND;
    TRY(parse(s, "blend", blend, options));
    *out = (layer){
        .duration = options[DURATION].wide,
        .curve = options[CURVE_NAME].choice,
        .freeze = options[FREEZE].boolean,
        .orbit = options[PATH].choice,
        .keeps_subject = options[AIM].choice,
        .max_speed = options[MAX_SPEED].number,
        .max_turn_speed = options[MAX_TURN_SPEED].number,
        .clock = options[CLOCK].choice,
        .inherits = options[INHERIT].choice,
        .is_open = blend && blend->type == VTG_NIL,
    };
    const vtg_value *curve = own_curve(blend, options);
    return curve ? keep_curve(s, curve, &out->samples) : VTG_OK;
}

layer blend_read(store *s, const vtg_value *blend) {
    layer taken;
    if (blend_take(s, blend, &taken) != VTG_OK)
        store_warn(s, "%s; the blend is smooth instead", s->heap.error);
    return taken;
}
