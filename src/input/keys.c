#include "input/keys.h"

// clang-format off
const char *const vtg_key_names[] = {
    "none", "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r",
    "s", "t", "u", "v", "w", "x", "y", "z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "f1",
    "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12", "left", "right", "up", "down",
    "space", "enter", "escape", "tab", "backspace", "insert", "delete", "home", "end", "page_up",
    "page_down", "left_shift", "right_shift", "left_ctrl", "right_ctrl", "left_alt", "right_alt",
    "left_super", "right_super", "caps_lock", "num_lock", "scroll_lock", "print_screen", "pause",
    "menu", "minus", "equals", "left_bracket", "right_bracket", "backslash", "semicolon", "apostrophe",
    "grave", "comma", "period", "slash", "keypad_0", "keypad_1", "keypad_2", "keypad_3", "keypad_4",
    "keypad_5", "keypad_6", "keypad_7", "keypad_8", "keypad_9", "keypad_divide", "keypad_multiply",
    "keypad_minus", "keypad_plus", "keypad_enter", "keypad_period", "mouse_left", "mouse_middle",
    "mouse_right", "mouse_x1", "mouse_x2", "pad_a", "pad_b", "pad_x", "pad_y", "pad_back", "pad_guide",
    "pad_start", "pad_left_stick", "pad_right_stick", "pad_left_shoulder", "pad_right_shoulder",
    "pad_up", "pad_down", "pad_left", "pad_right", NULL};
// clang-format on

const char *const vtg_axis_names[] = {"none",    "left_x",       "left_y",        "right_x",
                                      "right_y", "left_trigger", "right_trigger", NULL};

_Static_assert(COUNT(vtg_key_names) <= (size_t)64 * KEY_WORDS, "a key_set holds every key");
_Static_assert(COUNT(vtg_axis_names) == AXIS_COUNT + 1, "AXIS_COUNT counts the axes");
