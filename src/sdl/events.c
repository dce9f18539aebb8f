/* SDL2 events to Vantage events. */
#include <vantage/sdl2.h>
#include <vantage/vantage.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define KEY(code, name) [SDL_SCANCODE_##code] = name

// clang-format off
static const char *const keys[] = {
    [SDL_SCANCODE_A] = "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r",
    "s", "t", "u", "v", "w", "x", "y", "z",
    [SDL_SCANCODE_1] = "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    [SDL_SCANCODE_F1] = "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    [SDL_SCANCODE_KP_1] = "keypad_1", "keypad_2", "keypad_3", "keypad_4", "keypad_5", "keypad_6", "keypad_7",
    "keypad_8", "keypad_9", "keypad_0",
    KEY(RETURN, "enter"), KEY(ESCAPE, "escape"), KEY(BACKSPACE, "backspace"), KEY(TAB, "tab"), KEY(SPACE, "space"),
    KEY(MINUS, "minus"), KEY(EQUALS, "equals"), KEY(LEFTBRACKET, "left_bracket"), KEY(RIGHTBRACKET, "right_bracket"),
    KEY(BACKSLASH, "backslash"), KEY(SEMICOLON, "semicolon"), KEY(APOSTROPHE, "apostrophe"), KEY(GRAVE, "grave"),
    KEY(COMMA, "comma"), KEY(PERIOD, "period"), KEY(SLASH, "slash"), KEY(CAPSLOCK, "caps_lock"),
    KEY(PRINTSCREEN, "print_screen"), KEY(SCROLLLOCK, "scroll_lock"), KEY(PAUSE, "pause"), KEY(INSERT, "insert"),
    KEY(HOME, "home"), KEY(PAGEUP, "page_up"), KEY(DELETE, "delete"), KEY(END, "end"), KEY(PAGEDOWN, "page_down"),
    KEY(RIGHT, "right"), KEY(LEFT, "left"), KEY(DOWN, "down"), KEY(UP, "up"), KEY(NUMLOCKCLEAR, "num_lock"),
    KEY(KP_DIVIDE, "keypad_divide"), KEY(KP_MULTIPLY, "keypad_multiply"), KEY(KP_MINUS, "keypad_minus"),
    KEY(KP_PLUS, "keypad_plus"), KEY(KP_ENTER, "keypad_enter"), KEY(KP_PERIOD, "keypad_period"),
    KEY(APPLICATION, "menu"), KEY(LCTRL, "left_ctrl"), KEY(LSHIFT, "left_shift"), KEY(LALT, "left_alt"),
    KEY(LGUI, "left_super"), KEY(RCTRL, "right_ctrl"), KEY(RSHIFT, "right_shift"), KEY(RALT, "right_alt"),
    KEY(RGUI, "right_super")};
// clang-format on

/* These three are in SDL's own order. */
static const char *const mouse_buttons[] = {NULL,          "mouse_left", "mouse_middle",
                                            "mouse_right", "mouse_x1",   "mouse_x2"};
static const char *const pad_buttons[] = {"pad_a",
                                          "pad_b",
                                          "pad_x",
                                          "pad_y",
                                          "pad_back",
                                          "pad_guide",
                                          "pad_start",
                                          "pad_left_stick",
                                          "pad_right_stick",
                                          "pad_left_shoulder",
                                          "pad_right_shoulder",
                                          "pad_up",
                                          "pad_down",
                                          "pad_left",
                                          "pad_right"};
static const char *const pad_axes[] = {"left_x",  "left_y",       "right_x",
                                       "right_y", "left_trigger", "right_trigger"};

/* The controller that last spoke as each device, plus 1. By the time that SDL reports one as removed, it has
 * forgotten whose it was. Like SDL's events, this is the whole process's. */
static SDL_JoystickID speakers[VTG_MAX_DEVICES];

static int pad_device(SDL_JoystickID instance) {
    SDL_GameController *pad = SDL_GameControllerFromInstanceID(instance);
    int player = pad ? SDL_GameControllerGetPlayerIndex(pad) : -1;
    for (int device = 1; player < 0 && device < VTG_MAX_DEVICES; device++)
        if (speakers[device] == instance + 1) return device;
    int device = player >= 0 && player + 1 < VTG_MAX_DEVICES ? player + 1 : 1;
    speakers[device] = instance + 1;
    return device;
}

/* An accelerometer feels the hand's moves as well as gravity, so each sample counts for only this share. */
#define GRAVITY_SHARE 0.03f

/* What each device's sensors have said. */
static struct {
    vtg_vec3 down;
    bool is_turning;
} sensed[VTG_MAX_DEVICES];

static vtg_result push_sensor(vtg_world *world, const SDL_ControllerSensorEvent *e) {
    int device = pad_device(e->which);
    vtg_vec3 felt = {e->data[0], e->data[1], e->data[2]};
    vtg_vec3 *down = &sensed[device].down;
    if (e->sensor == SDL_SENSOR_ACCEL && isfinite(vtg_length(felt)))
        *down = vtg_lerp(*down, vtg_scale(felt, -1), GRAVITY_SHARE);
    if (e->sensor != SDL_SENSOR_GYRO) return VTG_OK;
    sensed[device].is_turning = true;
    return vtg_push_gyro(world, felt, *down, device);
}

/* SDL sends no samples to a window that lacks the focus, so the last would hold. */
static vtg_result lose_focus(vtg_world *world) {
    vtg_result result = vtg_push_focus(world, false, 0);
    for (int device = 1; device < VTG_MAX_DEVICES && result == VTG_OK; device++) {
        if (sensed[device].is_turning)
            result = vtg_push_gyro(world, vtg_vec(0, 0, 0), vtg_vec(0, 0, 0), device);
        sensed[device].is_turning = false;
    }
    return result;
}

static float wheel_steps(const SDL_MouseWheelEvent *wheel) {
    float steps =
        wheel->preciseY != 0 ? wheel->preciseY : (float)wheel->y; /* a host's own event may lack it */
    return wheel->direction == SDL_MOUSEWHEEL_FLIPPED ? -steps : steps;
}

static vtg_result window_event(vtg_world *world, const SDL_WindowEvent *e) {
    switch (e->event) {
    case SDL_WINDOWEVENT_LEAVE: return vtg_push_leave(world, 0);
    case SDL_WINDOWEVENT_FOCUS_LOST: return lose_focus(world);
    case SDL_WINDOWEVENT_FOCUS_GAINED: return vtg_push_focus(world, true, 0);
    default: return VTG_OK;
    }
}

static vtg_result push_button(vtg_world *world, const char *const *names, size_t count, size_t code,
                              Uint8 state, int device) {
    return code < count && names[code] ? vtg_push_key(world, names[code], state == SDL_PRESSED, device)
                                       : VTG_OK;
}

static void add_pad(int index) {
    SDL_GameController *pad = SDL_GameControllerOpen(index);
    if (!pad || !SDL_GameControllerHasSensor(pad, SDL_SENSOR_GYRO)) return;
    SDL_GameControllerSetSensorEnabled(pad, SDL_SENSOR_GYRO, SDL_TRUE);
    SDL_GameControllerSetSensorEnabled(pad, SDL_SENSOR_ACCEL, SDL_TRUE);
}

static vtg_result remove_pad(vtg_world *world, SDL_JoystickID instance) {
    vtg_result result = VTG_OK;
    for (int device = 1; device < VTG_MAX_DEVICES && result == VTG_OK; device++) {
        if (speakers[device] != instance + 1) continue;
        sensed[device].down = vtg_vec(0, 0, 0);
        result = vtg_push_focus(world, false, device);
    }
    SDL_GameControllerClose(SDL_GameControllerFromInstanceID(instance));
    return result;
}

/* A touchpad's fingers, and a mouse that SDL reports as one, are not on the picture. */
static vtg_result push_finger(vtg_world *world, const SDL_TouchFingerEvent *e, vtg_touch_phase phase) {
    if (e->touchId == SDL_MOUSE_TOUCHID ||
        (SDL_GetNumTouchDevices() && SDL_GetTouchDeviceType(e->touchId) > SDL_TOUCH_DEVICE_DIRECT))
        return VTG_OK;
    vtg_value size[2];
    vtg_get(world, vtg_default_view(world), "width", &size[0]);
    vtg_get(world, vtg_default_view(world), "height", &size[1]);
    int width = (int)size[0].number;
    int height = (int)size[1].number;
    SDL_Window *window = SDL_GetWindowFromID(e->windowID);
    if (window) SDL_GetWindowSize(window, &width, &height);
    return vtg_push_touch(world, e->fingerId, phase, e->x * (float)width, e->y * (float)height, 0);
}

vtg_result vtg_sdl_event(vtg_world *world, const SDL_Event *e) {
    if (!world || !e) return vtg_fail(world, VTG_ERROR_ARGUMENT, "the event is NULL");
    switch (e->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return e->key.repeat ? VTG_OK
                             : push_button(world, keys, COUNT(keys), (size_t)e->key.keysym.scancode,
                                           e->type == SDL_KEYDOWN, 0);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return push_button(world, mouse_buttons, COUNT(mouse_buttons), e->button.button,
                           e->type == SDL_MOUSEBUTTONDOWN, 0);
    case SDL_FINGERDOWN: return push_finger(world, &e->tfinger, VTG_TOUCH_DOWN);
    case SDL_FINGERMOTION: return push_finger(world, &e->tfinger, VTG_TOUCH_MOVE);
    case SDL_FINGERUP: return push_finger(world, &e->tfinger, VTG_TOUCH_UP);
    case SDL_MOUSEMOTION:
        /* SDL also reports the first finger as a mouse. That still points, but must not turn the look twice.
         */
        if (e->motion.which == SDL_TOUCH_MOUSEID)
            return vtg_push_mouse(world, 0, 0, (float)e->motion.x, (float)e->motion.y, 0);
        return vtg_push_mouse(world, (float)e->motion.xrel, (float)e->motion.yrel, (float)e->motion.x,
                              (float)e->motion.y, 0);
    case SDL_MOUSEWHEEL: return vtg_push_wheel(world, wheel_steps(&e->wheel), 0);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return push_button(world, pad_buttons, COUNT(pad_buttons), e->cbutton.button,
                           e->type == SDL_CONTROLLERBUTTONDOWN, pad_device(e->cbutton.which));
    case SDL_CONTROLLERAXISMOTION:
        if (e->caxis.axis >= COUNT(pad_axes)) return VTG_OK;
        return vtg_push_axis(world, pad_axes[e->caxis.axis], (float)e->caxis.value / 32767,
                             pad_device(e->caxis.which));
    case SDL_CONTROLLERSENSORUPDATE: return push_sensor(world, &e->csensor);
    case SDL_CONTROLLERDEVICEADDED: add_pad(e->cdevice.which); return VTG_OK;
    case SDL_CONTROLLERDEVICEREMOVED: return remove_pad(world, e->cdevice.which);
    case SDL_WINDOWEVENT: return window_event(world, &e->window);
    default: return VTG_OK;
    }
}

vtg_result vtg_sdl_apply_mouse(vtg_world *world, vtg_id view) {
    vtg_value captures, cursor, visible;
    vtg_result result = vtg_get(world, view, "captures_mouse", &captures);
    if (result == VTG_OK) result = vtg_get(world, view, "mouse_cursor", &cursor);
    if (result == VTG_OK) result = vtg_get(world, cursor.id, "visible", &visible);
    if (result != VTG_OK) return result;
    SDL_SetRelativeMouseMode(captures.boolean ? SDL_TRUE : SDL_FALSE);
    SDL_ShowCursor(visible.boolean ? SDL_ENABLE : SDL_DISABLE);
    return VTG_OK;
}
