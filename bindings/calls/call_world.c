/* Time, params, messages, saves and debug drawing. */
#include "caller.h"

static vtg_result step(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_world_step(c->world, a[0].number);
}

static vtg_result version(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_string(vtg_version());
    return VTG_OK;
}

static vtg_result time_now(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_clock clock;
    TRY(take_clock(c, a[0], &clock));
    *out = vtg_number(vtg_time(c->world, clock));
    return VTG_OK;
}

static vtg_result time_scale(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_number(vtg_time_scale(c->world));
    return VTG_OK;
}

static vtg_result set_time_scale(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_set_time_scale(c->world, a[0].number);
}

static vtg_result shift_origin(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_shift_origin(c->world, a[0].vec3);
}

static vtg_result param(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_param(c->world, a[0].string);
    return VTG_OK;
}

static vtg_result set_param(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_param_set(c->world, a[0].string, a[1]);
}

static vtg_result params(caller *c, const vtg_value *a, vtg_value *out) {
    collection names = {0};
    for (const char *name = vtg_param_next(c->world, NULL); name; name = vtg_param_next(c->world, name))
        TRY(collect(c, &names, vtg_string(name)));
    *out = vtg_list(names.items, names.count);
    return VTG_OK;
}

static vtg_result emit(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_emit(c->world, a[0].string, a[1]);
}

static vtg_result notify(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_notify(c->world, a[0].string, a[1]);
}

static vtg_result next_notification(caller *c, const vtg_value *a, vtg_value *out) {
    const char *name;
    vtg_value value;
    if (!vtg_next_notification(c->world, &name, &value)) return VTG_OK;
    return give(c, LIST(vtg_string(name), value), out);
}

static vtg_result save(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_blob bytes;
    TRY(vtg_world_save(c->world, &bytes));
    return give_bytes(c, bytes.data, bytes.size, out);
}

static vtg_result restore(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_world_restore(c->world, a[0].string, a[0].size);
}

static vtg_result draw_line(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_draw_line(c->world, a[0].vec3, a[1].vec3, (uint32_t)a[2].integer);
}

static vtg_result draw_sphere(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_draw_sphere(c->world, a[0].vec3, as_float(a[1]), (uint32_t)a[2].integer);
}

static vtg_result plot(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_plot(c->world, a[0].string, a[1].number);
}

static vtg_result draw_label(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_draw_label(c->world, a[0].vec3, a[1].string, (uint32_t)a[2].integer);
}

/* Three flat lists: from, to and colour; the same in pixels; and at, text and colour. */
typedef struct drawing {
    caller *caller;
    collection lines, screen_lines, labels;
    vtg_result result;
} drawing;

static void add_stroke(void *user, const float *p, const char *text, bool on_screen, uint32_t colour) {
    drawing *d = user;
    collection *list = &d->labels;
    if (!text) list = on_screen ? &d->screen_lines : &d->lines;
    vtg_value stroke[] = {vtg_vec3_value(vtg_vec(p[0], p[1], p[2])), vtg_string(text), vtg_integer(colour)};
    if (!text) stroke[1] = vtg_vec3_value(vtg_vec(p[3], p[4], p[5]));
    for (size_t i = 0; i < COUNT(stroke) && d->result == VTG_OK; i++)
        d->result = collect(d->caller, list, stroke[i]);
}

static vtg_result debug_legend(caller *c, const vtg_value *a, vtg_value *out) {
    collection all = {0};
    uint32_t colour;
    const char *meaning;
    for (size_t i = 0; (meaning = vtg_debug_legend(i, &colour)); i++)
        TRY(collect(c, &all, MAP(PAIR("colour", vtg_integer(colour)), PAIR("meaning", vtg_string(meaning)))));
    *out = vtg_list(all.items, all.count);
    return VTG_OK;
}

static vtg_result debug_draw(caller *c, const vtg_value *a, vtg_value *out) {
    drawing d = {.caller = c};
    TRY(vtg_debug_draw_p(c->world, a[0].id, add_stroke, &d));
    TRY(d.result);
    return give(c,
                LIST(vtg_list(d.lines.items, d.lines.count),
                     vtg_list(d.screen_lines.items, d.screen_lines.count),
                     vtg_list(d.labels.items, d.labels.count)),
                out);
}

const call world_calls[] = {
    {"step", "n", step},
    {"version", "", version},
    {"time", "S", time_now},
    {"time_scale", "", time_scale},
    {"set_time_scale", "n", set_time_scale},
    {"shift_origin", "v", shift_origin},
    {"param", "s", param},
    {"set_param", "sx", set_param},
    {"params", "", params},
    {"emit", "sx", emit},
    {"notify", "sx", notify},
    {"next_notification", "", next_notification},
    {"save", "", save},
    {"restore", "s", restore},
    {"draw_line", "vvi", draw_line},
    {"draw_sphere", "vni", draw_sphere},
    {"draw_label", "vsi", draw_label},
    {"plot", "sn", plot},
    {"debug_legend", "", debug_legend},
    {"debug_draw", "o", debug_draw},
    {NULL, NULL, NULL},
};
