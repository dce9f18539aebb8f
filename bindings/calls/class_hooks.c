#include "class_hooks.h"

/* The fields of a shot. The host may change those from PIVOT on. */
enum { DT, FRESH, ALONE, CAMERA, TRANSFORM, PIVOT, SUBJECT, SHAKE, SHAKE_TURN, JUMPED, FIRST_LENS };

static const char *const shot_names[] = {
    "dt",         "fresh",          "alone",  "camera",    "transform", "pivot",        "subject", "shake",
    "shake_turn", "jumped",         "fov",    "near_clip", "far_clip",  "ortho_height", "shift_x", "shift_y",
    "dutch",      "focus_distance", "f_stop", NULL};

enum { SHOT_FIELDS = COUNT(shot_names) - 1 };

static void describe_shot(vtg_update *u, vtg_value *pairs) {
    vtg_value f[SHOT_FIELDS] = {vtg_number(u->dt),
                                vtg_bool(u->fresh),
                                vtg_bool(u->alone),
                                vtg_object(u->camera),
                                vtg_transform_value(u->transform),
                                u->has_pivot ? vtg_vec3_value(u->pivot) : vtg_nil(),
                                u->has_subject ? vtg_vec3_value(u->subject) : vtg_nil(),
                                vtg_vec3_value(u->shake),
                                vtg_vec3_value(u->shake_turn),
                                vtg_bool(u->jumped)};
    for (size_t i = 0; i < SHOT_FIELDS; i++) {
        const float *lens = i >= FIRST_LENS ? vtg_update_lens(u, shot_names[i]) : NULL;
        pairs[2 * i] = vtg_string(shot_names[i]);
        pairs[2 * i + 1] = lens ? vtg_number(*lens) : f[i];
    }
}

static vtg_result take_shot(caller *c, vtg_value shot, vtg_update *u) {
    vtg_value f[SHOT_FIELDS];
    TRY(take_fields(c, "the shot", shot, shot_names, "xxxxxVVvvbNNNNNNNNN", f));
    u->has_pivot = !is_nil(f[PIVOT]);
    u->has_subject = !is_nil(f[SUBJECT]);
    if (u->has_pivot) u->pivot = f[PIVOT].vec3;
    if (u->has_subject) u->subject = f[SUBJECT].vec3;
    u->shake = f[SHAKE].vec3;
    u->shake_turn = f[SHAKE_TURN].vec3;
    u->jumped = f[JUMPED].boolean;
    for (size_t i = FIRST_LENS; i < SHOT_FIELDS; i++) {
        float *lens = vtg_update_lens(u, shot_names[i]);
        if (lens && !is_nil(f[i])) *lens = as_float(f[i]);
    }
    return VTG_OK;
}

/* A control gives dx, dy and zoom as a vector; a behaviour nothing; and the rest a pose. */
static vtg_result take_answer(caller *c, vtg_value answer, vtg_update *u) {
    unsigned roles = vtg_roles(c->world, u->self);
    vtg_value result = answer.items[0];
    u->answered = !is_nil(result);
    if (roles & VTG_ROLE_BEHAVIOUR) return VTG_OK;
    if (roles & VTG_ROLE_CONTROL) {
        TRY(expect(c, "what update returns", 'V', &result));
        u->pan_x = result.vec3.x;
        u->pan_y = result.vec3.y;
        u->zoom = result.vec3.z;
        return VTG_OK;
    }
    TRY(expect(c, "what update returns", 'T', &result));
    if (u->answered) u->transform = result.transform;
    return take_shot(c, answer.items[1], u);
}

static vtg_result run_with_shot(caller *c, const char *hook, vtg_update *u) {
    vtg_value pairs[2 * SHOT_FIELDS], answer;
    describe_shot(u, pairs);
    TRY(ask_host(c, hook, LIST(vtg_object(u->self), vtg_map(pairs, SHOT_FIELDS)), &answer));
    if (answer.type != VTG_LIST || answer.size != 2) return VTG_ERROR_SCRIPT;
    vtg_result result = take_answer(c, answer, u);
    if (result != VTG_OK) vtg_log(c->world, VTG_LOG_FAULT, vtg_last_error(c->world));
    return result;
}

static vtg_result update(void *user, vtg_update *u) { return run_with_shot(user, "update", u); }

static vtg_result publish(void *user, vtg_update *u) { return run_with_shot(user, "publish", u); }

static vtg_result ask_about_event(caller *c, vtg_id self, const vtg_event *e, const char *handler,
                                  vtg_value own, vtg_value *answer) {
    enum { COMMON = 8, MOST_OWN = 12 };

    vtg_value pairs[COMMON + MOST_OWN] = {PAIR("device", vtg_integer(e->device)),
                                          PAIR("view", vtg_object(e->view)), PAIR("x", vtg_number(e->x)),
                                          PAIR("y", vtg_number(e->y))};
    memcpy(pairs + COMMON, own.items, sizeof *pairs * 2 * own.size);
    return ask_host(c, "input",
                    LIST(vtg_object(self), vtg_string(handler), vtg_map(pairs, COMMON / 2 + own.size)),
                    answer);
}

static vtg_result input(void *user, vtg_id self, const vtg_event *e, bool *consumed) {
    vtg_value name = vtg_string(e->name), down = vtg_bool(e->down), value = vtg_number(e->value);
    vtg_value dx = vtg_number(e->dx), dy = vtg_number(e->dy);
    vtg_value answer = vtg_nil();
    switch (e->type) {
    case VTG_EVENT_KEY:
        TRY(ask_about_event(user, self, e, "on_key", MAP(PAIR("key", name), PAIR("down", down)), &answer));
        break;
    case VTG_EVENT_MOUSE:
    case VTG_EVENT_WHEEL:
        TRY(ask_about_event(user, self, e, "on_mouse",
                            MAP(PAIR("dx", dx), PAIR("dy", dy), PAIR("wheel", value)), &answer));
        break;
    case VTG_EVENT_AXIS:
        TRY(ask_about_event(user, self, e, "on_axis", MAP(PAIR("axis", name), PAIR("value", value)),
                            &answer));
        break;
    case VTG_EVENT_FOCUS:
        TRY(ask_about_event(user, self, e, "on_focus", MAP(PAIR("has_focus", down)), &answer));
        break;
    case VTG_EVENT_TOUCH:
        TRY(ask_about_event(user, self, e, "on_touch",
                            MAP(PAIR("id", vtg_integer(e->finger)), PAIR("phase", name),
                                PAIR("fingers", vtg_integer(e->fingers)), PAIR("dx", dx), PAIR("dy", dy),
                                PAIR("pinch", value)),
                            &answer));
        break;
    default: break;
    }
    *consumed = is_true(answer);
    return VTG_OK;
}

static vtg_result seek(void *user, vtg_id self, double time) {
    return ask_host(user, "seek", LIST(vtg_object(self), vtg_number(time)), NULL);
}

static vtg_result match(void *user, vtg_id self, vtg_transform pose, vtg_vec3 velocity,
                        bool *takes_velocity) {
    vtg_value answer;
    TRY(ask_host(user, "match", LIST(vtg_object(self), vtg_transform_value(pose), vtg_vec3_value(velocity)),
                 &answer));
    *takes_velocity = is_true(answer);
    return VTG_OK;
}

vtg_result bind_class_hooks(caller *c, vtg_value functions, vtg_class *definition) {
    enum { UPDATE, ON_SEEK, ON_MATCH, ON_PUBLISH, FIRST_INPUT };

    static const char *const names[] = {"update",   "on_seek", "on_match", "on_publish", "on_key",
                                        "on_mouse", "on_axis", "on_focus", "on_touch",   NULL};
    definition->user = c;
    for (size_t i = 0; i < functions.size; i++) {
        vtg_value name = functions.items[i];
        int index = 0;
        TRY(expect(c, definition->name, 's', &name));
        TRY(take_choice(c, definition->name, name.string, names, &index));
        if (index == UPDATE) definition->update = update;
        if (index == ON_SEEK) definition->seek = seek;
        if (index == ON_MATCH) definition->match = match;
        if (index == ON_PUBLISH) definition->finish = publish;
        if (index >= FIRST_INPUT) definition->input = input;
    }
    if (definition->update || definition->extends || definition->role == VTG_ROLE_CURSOR) return VTG_OK;
    return refuse(c, "%s: expected an update function", definition->name);
}
