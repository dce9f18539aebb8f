/* The public calls on input. */
#include "object/names.h"
#include "storage/journal.h"

static vtg_result find_code(vtg_world *world, const char *const *names, const char *name, int *code) {
    if (!world) return VTG_ERROR_ARGUMENT;
    *code = name ? choice_index(names, name, strlen(name)) : -1;
    if (*code > 0) return VTG_OK;
    guess g = guess_start(name ? name : "");
    for (size_t i = 1; names[i]; i++) guess_offer(&g, names[i]);
    return FAIL(HEAP(world), VTG_ERROR_NAME, "there is no %s '%.64s'%s",
                names == vtg_key_names ? "key" : "axis", g.typed, guess_hint(&g));
}

static vtg_result check_device(vtg_world *world, int device, int lowest) {
    if (device >= lowest && device < VTG_MAX_DEVICES) return VTG_OK;
    return REFUSE(world, "device: expected 0 to %d, got %d", VTG_MAX_DEVICES - 1, device);
}

static vtg_result input_queue(vtg_world *world, event e) {
    if (!world) return VTG_ERROR_ARGUMENT;
    TRY(world_may_change(world));
    TRY(check_device(world, e.device, 0));
    if (!(fabsf(e.dx) + fabsf(e.dy) + fabsf(e.x) + fabsf(e.y) + fabsf(e.value) <= 1e7f))
        return REFUSE(world, "input: expected finite numbers within 1e7");
    buffer *queue = &world->core->input;
    if (queue->size >= MAX_QUEUED * sizeof e)
        return FAIL(HEAP(world), VTG_ERROR_LIMIT, "at most %d input events wait for a step", MAX_QUEUED);
    event *added = buffer_grow(HEAP(world), queue, sizeof e);
    if (!added) return VTG_ERROR_MEMORY;
    *added = e;
    if (world->core->recorder) journal_input(world->core, &e);

    return VTG_OK;
}

vtg_result vtg_push_key(vtg_world *world, const char *key, bool down, int device) {
    event e = {VTG_EVENT_KEY, device, .down = down};
    TRY(find_code(world, vtg_key_names, key, &e.code));
    return input_queue(world, e);
}

vtg_result vtg_push_mouse(vtg_world *world, float dx, float dy, float x, float y, int device) {
    return input_queue(world, (event){VTG_EVENT_MOUSE, device, .dx = dx, .dy = dy, .x = x, .y = y});
}

vtg_result vtg_push_wheel(vtg_world *world, float steps, int device) {
    return input_queue(world, (event){VTG_EVENT_WHEEL, device, .value = steps});
}

vtg_result vtg_push_axis(vtg_world *world, const char *axis, float value, int device) {
    event e = {VTG_EVENT_AXIS, device, .value = isfinite(value) ? clamp(value, -1, 1) : value};
    TRY(find_code(world, vtg_axis_names, axis, &e.code));
    return input_queue(world, e);
}

vtg_result vtg_push_touch(vtg_world *world, int64_t finger, vtg_touch_phase phase, float x, float y,
                          int device) {
    if (world && (unsigned)phase > VTG_TOUCH_UP)
        return REFUSE(world, "touch: expected a phase of down, move or up");
    return input_queue(world, (event){VTG_EVENT_TOUCH, device, (int)phase, .x = x, .y = y, .finger = finger});
}

vtg_result vtg_push_look(vtg_world *world, float yaw, float pitch, int device) {
    return input_queue(world, (event){VTG_EVENT_LOOK, device, .dx = yaw, .dy = pitch});
}

/* A pad sends these even when it lies still, so they do not wait in the queue, which they would fill. */
vtg_result vtg_push_gyro(vtg_world *world, vtg_vec3 rate, vtg_vec3 gravity, int device) {
    TRY(world_may_change(world));
    TRY(check_device(world, device, 0));
    if (!(vtg_length(rate) <= MAX_GYRO_RATE))
        return REFUSE(world, "gyro: expected a rate of up to %d rad/s", MAX_GYRO_RATE);
    if (!vec3_in_range(gravity)) return REFUSE(world, "gyro: expected a finite gravity within 1e9");
    vtg_angles rates = gyro_rates(rate, gravity);
    gyro_add(&world->core->gyros.of[device], rates);
    world->core->gyros.in_use = true;
    if (world->core->recorder)
        JOURNAL(world, OP_GYRO, vtg_vec3_value(vtg_vec(rates.pitch, rates.yaw, 0)), vtg_integer(device));
    return VTG_OK;
}

vtg_result vtg_push_focus(vtg_world *world, bool has_focus, int device) {
    TRY(input_queue(world, (event){VTG_EVENT_FOCUS, device, .down = has_focus}));
    if (!has_focus) world->core->gyros.of[device] = (gyro_samples){0};
    return VTG_OK;
}

vtg_result vtg_push_leave(vtg_world *world, int device) {
    return input_queue(world, (event){VTG_EVENT_LEAVE, device});
}

vtg_result vtg_key_down(vtg_world *world, const char *key, int device, bool *down) {
    int code;
    TRY(find_code(world, vtg_key_names, key, &code));
    TRY(check_device(world, device, -1));
    if (!down) return REFUSE(world, "down is NULL");
    *down = false;
    for (int i = 0; i < VTG_MAX_DEVICES; i++)
        *down |= (device < 0 || i == device) && key_set_has(&world->core->devices[i].keys, code);
    return VTG_OK;
}

vtg_result vtg_axis(vtg_world *world, const char *axis, int device, float *value) {
    int code;
    TRY(find_code(world, vtg_axis_names, axis, &code));
    TRY(check_device(world, device, -1));
    if (!value) return REFUSE(world, "value is NULL");
    *value = 0;
    for (int i = 0; i < VTG_MAX_DEVICES; i++) {
        float each = world->core->devices[i].axes[code];
        if ((device < 0 || i == device) && fabsf(each) > fabsf(*value)) *value = each;
    }
    return VTG_OK;
}

/* The viewport whose held input is this cursor's, or NULL. A 2D control shares its camera's. */
static vtg_result holding_viewport(vtg_world *world, vtg_id cursor, const void *out, const viewport **found) {
    const object *o = world_read(world, cursor, VTG_ROLE_CURSOR | VTG_ROLE_CONTROL);
    if (!o) return world_failure(world);
    if (!out) return REFUSE(world, "the result's pointer is NULL");
    const viewport *s = frame_of(world->core, o).viewport;
    const object *holder = store_get(STORE(world), s->holder);
    bool shares = holder && o->class->roles & VTG_ROLE_CONTROL && holder->id == ((const view *)s)->camera;
    *found = holder == o || shares ? s : NULL;
    return VTG_OK;
}

vtg_result vtg_cursor_key_down(vtg_world *world, vtg_id cursor, const char *key, bool *down) {
    const viewport *s = NULL;
    int code;
    TRY(holding_viewport(world, cursor, down, &s));
    TRY(find_code(world, vtg_key_names, key, &code));
    *down = s && viewport_holds(s, code);
    return VTG_OK;
}

vtg_result vtg_cursor_axis(vtg_world *world, vtg_id cursor, const char *axis, float *value) {
    const viewport *s = NULL;
    int code;
    TRY(holding_viewport(world, cursor, value, &s));
    TRY(find_code(world, vtg_axis_names, axis, &code));
    *value = s ? viewport_given_axis(s, code) : 0;
    return VTG_OK;
}
