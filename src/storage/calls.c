#include "storage/calls.h"

#include "object/names.h"

/* One letter for each argument: object, string, number, integer, bool, vec3, quat, transform; ? is any. */
static const char *const signatures[OP_COUNT] = {
    [OP_STEP] = "n",
    [OP_MOUSE] = "qi",
    [OP_INPUT] = "i?ni",
    [OP_PLACE] = "ot",
    [OP_SAMPLE] = "otn",
    [OP_TELEPORT] = "ov",
    [OP_SHIFT] = "v",
    [OP_PARAM] = "s?",
    [OP_EMIT] = "s?",
    [OP_TIME_SCALE] = "n",
    [OP_CREATE] = "s?",
    [OP_DESTROY] = "o",
    [OP_SET] = "o",
    [OP_EASE] = "oni",
    [OP_ACTIVATE] = "o?nsbbi?",
    [OP_FINISH_BLEND] = "o",
    [OP_MATCH] = "o?",
    [OP_SNAP] = "o",
    [OP_RECEIVE] = "os",
    [OP_UNPACK] = "os",
    [OP_RESTORE] = "s",
    [OP_MOVE_BY] = "ovb",
    [OP_ZOOM_BY] = "ovb",
    [OP_FLING] = "ovb",
    [OP_FLING_ZOOM] = "ovb",
    [OP_PLAY] = "on",
    [OP_SKIP] = "o",
    [OP_BORROW] = "oo",
    [OP_GIVE_BACK] = "o?nsbbi?",
    [OP_DIRECT] = "o?nsbbi?",
    [OP_BEGIN] = "s",
    [OP_HELD] = "i?",
    [OP_FUNCTION] = "i",
    [OP_CALLED] = "o",
    [OP_RESULT] = "?",
    [OP_STEPPING] = "n",
    [OP_PORTAL] = "ot",
    [OP_TOUCH] = "iivi",
    [OP_CALL] = "os?",
    [OP_FINGER] = "ibvi",
    [OP_LOOK] = "vi",
    [OP_GYRO] = "vi",
    [OP_GYRO_HELD] = "qii",
};

void call_read(reader *r, call *c) {
    static const char letters[] = "-binsvqto"; /* in the order of vtg_type */
    uint64_t op = read_count(r);
    uint64_t counts = read_count(r);
    uint64_t arguments = counts % (MAX_ARGUMENTS + 1);
    if (op >= OP_COUNT || arguments != strlen(signatures[op]) || counts / (MAX_ARGUMENTS + 1) > MAX_WRITES) {
        reader_refuse(r, "the recording has an unknown operation");
        return;
    }
    c->op = (operation)op;
    c->count = (size_t)(counts / (MAX_ARGUMENTS + 1));
    for (size_t i = 0; i < arguments; i++) {
        c->a[i] = read_value(r);
        if (signatures[op][i] != '?' &&
            (c->a[i].type > VTG_OBJECT || letters[c->a[i].type] != signatures[op][i]))
            reader_refuse(r, "the recording has an argument of the wrong type");
    }
    for (size_t i = 0; i < c->count; i++) {
        c->settings[i].name = read_name(r);
        c->settings[i].value = read_value(r);
    }
}

static void push_input(vtg_world *world, const vtg_value *a) {
    const char *name = a[1].type == VTG_STRING ? a[1].string : NULL;
    float value = (float)a[2].number;
    int device = (int)(a[3].integer & 255);
    if (a[0].integer == VTG_EVENT_KEY) vtg_push_key(world, name, value != 0, device);
    if (a[0].integer == VTG_EVENT_WHEEL) vtg_push_wheel(world, value, device);
    if (a[0].integer == VTG_EVENT_AXIS) vtg_push_axis(world, name, value, device);
    if (a[0].integer == VTG_EVENT_LEAVE) vtg_push_leave(world, device);
    if (a[0].integer == VTG_EVENT_FOCUS) vtg_push_focus(world, value != 0, device);
}

/* Sets a device's state with no events. A key's value says whether the view's cursor has it too. An axis has
 * the device's value and the cursor's, or before version 3 one for both. */
static void hold(core *c, int number, const vtg_value *held) {
    viewport *in = &input_view_of(c, number)->viewport;
    in->holder = view_cursor((view *)in, &c->store)->id;
    for (size_t i = 0; held->type == VTG_MAP && i < held->size; i++) {
        const vtg_value *name = &held->items[2 * i];
        if (name->type != VTG_STRING) continue;
        int key = choice_index(vtg_key_names, name->string, name->size);
        int axis = choice_index(vtg_axis_names, name->string, name->size);
        double value = 0;
        if (key > 0) {
            key_set_put(&c->devices[number].keys, key, true);
            viewport_put_key(in, key, value_is_true(&name[1]), name[1].type == VTG_INTEGER);
        } else if (axis > 0) {
            float plain = value_number(&name[1], &value) ? (float)value : 0;
            vtg_vec3 all = name[1].type == VTG_VEC3 ? name[1].vec3 : vtg_vec(plain, plain, 0);
            c->devices[number].axes[axis] = clamp(all.x, -1, 1);
            viewport_put_axis(in, axis, clamp(all.y + all.z, -1, 1), all.z != 0);
        }
    }
}

static void put_finger(core *c, const vtg_value *a) {
    int number = (int)(a[3].integer & (VTG_MAX_DEVICES - 1));
    viewport *in = &input_view_of(c, number)->viewport;
    event down = {VTG_EVENT_TOUCH,  number,           VTG_TOUCH_DOWN,
                  .x = a[2].vec3.x, .y = a[2].vec3.y, .finger = a->integer};
    if (vec3_in_range(a[2].vec3)) touches_take(a[1].boolean ? &in->touches : &in->all_touches, &down);
}

static void put_gyro(core *c, const vtg_value *a) {
    vtg_quat rates = a->quat;
    if (!(fabsf(rates.x) + fabsf(rates.y) + fabsf(rates.z) + fabsf(rates.w) <= 4 * MAX_GYRO_RATE)) return;
    c->gyros.in_use = true;
    c->gyros.of[a[2].integer & (VTG_MAX_DEVICES - 1)] =
        (gyro_samples){{rates.x, rates.y, 0}, {rates.z, rates.w, 0}, (int)(a[1].integer & INT16_MAX)};
}

static void create(vtg_world *world, call *c) {
    if (c->a[1].type == VTG_STRING) c->settings[c->count++] = (vtg_setting){"name", c->a[1]};
    object *made = store_get(STORE(world), vtg_create(world, c->a[0].string, c->settings, c->count));
    if (made && c->a[1].type == VTG_INTEGER) store_renumber(STORE(world), made, (uint64_t)c->a[1].integer);
}

void call_perform(vtg_world *world, call *c) {
    const vtg_value *a = c->a;
    switch (c->op) {
    case OP_MOUSE:
        vtg_push_mouse(world, a->quat.x, a->quat.y, a->quat.z, a->quat.w, (int)(a[1].integer & 255));
        break;
    case OP_INPUT: push_input(world, a); break;
    case OP_TOUCH:
        vtg_push_touch(world, a->integer, (vtg_touch_phase)(a[1].integer & 3), a[2].vec3.x, a[2].vec3.y,
                       (int)(a[3].integer & 255));
        break;
    case OP_LOOK: vtg_push_look(world, a->vec3.x, a->vec3.y, (int)(a[1].integer & 255)); break;
    case OP_GYRO: vtg_push_gyro(world, a->vec3, ZERO, (int)(a[1].integer & 255)); break;
    case OP_GYRO_HELD: put_gyro(world->core, a); break;
    case OP_PLACE: vtg_target_set(world, a->id, a[1].transform); break;
    case OP_SHIFT: vtg_shift_origin(world, a->vec3); break;
    case OP_PARAM: vtg_param_set(world, a->string, a[1]); break;
    case OP_EMIT: vtg_emit(world, a->string, a[1]); break;
    case OP_TIME_SCALE: vtg_set_time_scale(world, a->number); break;
    case OP_CREATE: create(world, c); break;
    case OP_DESTROY: vtg_destroy(world, a->id); break;
    case OP_SET: vtg_set_many(world, a->id, c->settings, c->count); break;
    case OP_EASE:
        vtg_ease(world, a->id, c->settings, c->count, a[1].number, (vtg_clock)(a[2].integer & 1));
        break;
    case OP_HELD: hold(world->core, (int)(a->integer & (VTG_MAX_DEVICES - 1)), &a[1]); break;
    case OP_FINGER: put_finger(world->core, a); break;
    case OP_RESTORE: vtg_world_restore(world, a->string, a->size); break;
    case OP_CALL:
        if (a[2].type == VTG_LIST) vtg_call(world, a->id, a[1].string, a[2].items, a[2].size, NULL);
        break;
    default: call_perform_old(world, c); break;
    }
}
