#include "kit.h"

#include <vantage/sdl2.h>

static vtg_world *world;

static void begin(void) { world = vtg_world_create(NULL); }

static void end(void) { vtg_world_destroy(world); }

TestSuite(sdl, .init = begin, .fini = end);

static bool is_down(const char *key, int device) {
    bool down = false;
    OK(vtg_world_step(world, 0));
    OK(vtg_key_down(world, key, device, &down));
    return down;
}

Test(sdl, every_scancode_is_a_known_key_or_is_ignored) {
    for (int code = 0; code < SDL_NUM_SCANCODES; code++)
        OK(vtg_sdl_event(world, &(SDL_Event){.key = {SDL_KEYDOWN, .keysym.scancode = (SDL_Scancode)code}}));
    cr_assert(is_down("z", 0) && is_down("0", 0) && is_down("f12", 0) && is_down("keypad_0", 0) &&
              is_down("right_super", 0));
}

Test(sdl, losing_focus_releases_mouse_buttons) {
    OK(vtg_sdl_event(world, &(SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_RIGHT}}));
    cr_assert(is_down("mouse_right", 0));
    OK(vtg_sdl_event(world, &(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}}));
    cr_assert(!is_down("mouse_right", 0));
}

Test(sdl, a_flipped_wheel_is_flipped_back) {
    OK(vtg_sdl_event(world,
                     &(SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = -1, .direction = SDL_MOUSEWHEEL_FLIPPED}}));
    OK(vtg_world_step(world, 0));
    CLOSE(get(world, get(world, vtg_default_view(world), "camera").id, "distance").number, 4 / 1.15, 1e-5);
}

Test(sdl, a_finger_drags_in_pixels_of_the_window) {
    vtg_value drag = vtg_object(MAKE("DragControls", {"fling", vtg_bool(false)}));
    vtg_id map = MAKE("Camera2D", {"controls", vtg_list(&drag, 1)});
    OK(vtg_view_activate(world, vtg_default_view(world), map, NULL));
    OK(vtg_sdl_event(world, &(SDL_Event){.tfinger = {SDL_FINGERDOWN, .touchId = 1, .x = 0.5f, .y = 0.5f}}));
    OK(vtg_sdl_event(world,
                     &(SDL_Event){.tfinger = {SDL_FINGERMOTION, .touchId = 1, .x = 0.25f, .y = 0.5f}}));
    OK(vtg_world_step(world, 0.016));
    CLOSE(get(world, map, "x").number, 1280 / 4.0, 1e-3);
}

static void pump(void) {
    for (SDL_Event e; SDL_PollEvent(&e);) OK(vtg_sdl_event(world, &e));
}

Test(sdl, a_controller_is_device_1_and_lets_go_when_it_is_unplugged) {
    float tilt;
    cr_assert_eq(SDL_Init(SDL_INIT_GAMECONTROLLER), 0, "%s", SDL_GetError());
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
    pump();
    SDL_Joystick *pad = SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_Y, 1);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, -32768);
    pump();
    cr_assert(is_down("pad_y", 1));
    OK(vtg_axis(world, "right_x", 1, &tilt));
    cr_assert_eq(tilt, -1);
    SDL_JoystickDetachVirtual(index);
    pump();
    cr_assert(!is_down("pad_y", 1));
    SDL_Quit();
}

Test(sdl, unplugging_one_controller_leaves_the_other) {
    int indices[2];
    cr_assert_eq(SDL_Init(SDL_INIT_GAMECONTROLLER), 0, "%s", SDL_GetError());
    for (int i = 0; i < 2; i++) {
        indices[i] = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
        pump();
        SDL_JoystickSetVirtualButton(SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(indices[i])),
                                     0, 1);
        pump();
    }
    cr_assert(is_down("pad_a", 1) && is_down("pad_a", 2));
    SDL_JoystickDetachVirtual(indices[1]);
    pump();
    cr_assert(is_down("pad_a", 1) && !is_down("pad_a", 2));
    SDL_Quit();
}

Test(sdl, a_touchpad_scrolls_by_fractions) {
    OK(vtg_sdl_event(world, &(SDL_Event){.wheel = {SDL_MOUSEWHEEL, .preciseY = 0.5f}}));
    OK(vtg_world_step(world, 0));
    CLOSE(get(world, get(world, vtg_default_view(world), "camera").id, "distance").number, 4 / sqrt(1.15),
          1e-5);
}

Test(sdl, a_pointer_that_leaves_the_window_is_not_inside) {
    vtg_id pointer = get(world, vtg_default_view(world), "mouse_cursor").id;
    OK(vtg_sdl_event(world, &(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = 0, .y = 300}}));
    OK(vtg_world_step(world, 0));
    cr_assert(get(world, pointer, "inside").boolean);
    OK(vtg_sdl_event(world, &(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_LEAVE}}));
    OK(vtg_world_step(world, 0));
    cr_assert(!get(world, pointer, "inside").boolean);
}

Test(sdl, a_gyro_turns_the_look_about_gravity_until_the_window_loses_focus) {
    vtg_id look = get(world, vtg_default_view(world), "direction_cursor").id;
    OK(vtg_set(world, look, "gyro_sensitivity", vtg_number(1)));

    /* The pad is held upright, so that its back axis points down. */
    SDL_Event felt = {
        .csensor = {SDL_CONTROLLERSENSORUPDATE, .sensor = SDL_SENSOR_ACCEL, .data = {0, 0, -9.8f}}};
    SDL_Event turned = {
        .csensor = {SDL_CONTROLLERSENSORUPDATE, .sensor = SDL_SENSOR_GYRO, .data = {0.2f, 0, -0.5f}}};
    OK(vtg_sdl_event(world, &felt));
    OK(vtg_sdl_event(world, &turned));
    OK(vtg_world_step(world, 1));
    OK(vtg_sdl_event(world, &(SDL_Event){.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}}));
    OK(vtg_world_step(world, 1));
    CLOSE(get(world, look, "yaw").number, 0.5, 1e-5);
    CLOSE(get(world, look, "pitch").number, 0.2, 1e-5);
}
