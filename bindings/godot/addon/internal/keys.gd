extends RefCounted
# Vantage's names for Godot's keys, buttons and axes.

const MOUSE_BUTTONS := {
	MOUSE_BUTTON_LEFT: "mouse_left", MOUSE_BUTTON_MIDDLE: "mouse_middle", MOUSE_BUTTON_RIGHT: "mouse_right",
	MOUSE_BUTTON_XBUTTON1: "mouse_x1", MOUSE_BUTTON_XBUTTON2: "mouse_x2",
}
const WHEEL_STEPS := {MOUSE_BUTTON_WHEEL_UP: 1.0, MOUSE_BUTTON_WHEEL_DOWN: -1.0}
# In the order of JoyButton and JoyAxis.
const PAD_BUTTONS: Array[String] = [
	"a", "b", "x", "y", "back", "guide", "start", "left_stick", "right_stick", "left_shoulder", "right_shoulder",
	"up", "down", "left", "right",
]
const PAD_AXES: Array[String] = ["left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger"]
const TWO_SIDED_KEYS := {KEY_SHIFT: "shift", KEY_CTRL: "ctrl", KEY_ALT: "alt", KEY_META: "super"}
# The rest have Godot's own names, in snake case.
const RENAMED_KEYS := {
	KEY_EQUAL: "equals", KEY_BRACKETLEFT: "left_bracket", KEY_BRACKETRIGHT: "right_bracket", KEY_QUOTELEFT: "grave",
	KEY_KP_ENTER: "keypad_enter", KEY_KP_ADD: "keypad_plus", KEY_KP_SUBTRACT: "keypad_minus",
	KEY_KP_MULTIPLY: "keypad_multiply", KEY_KP_DIVIDE: "keypad_divide", KEY_KP_PERIOD: "keypad_period",
	KEY_BACKSLASH: "backslash", KEY_PRINT: "print_screen",
}


static func key_name(code: Key, location: KeyLocation) -> String:
	if TWO_SIDED_KEYS.has(code):
		return ("right_" if location == KEY_LOCATION_RIGHT else "left_") + TWO_SIDED_KEYS[code]
	if code >= KEY_KP_0 and code <= KEY_KP_9:
		return "keypad_%d" % (code - KEY_KP_0)
	if code >= KEY_F1 and code <= KEY_F12:
		return "f%d" % (code - KEY_F1 + 1)
	return RENAMED_KEYS.get(code, OS.get_keycode_string(code).to_snake_case())
