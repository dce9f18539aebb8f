-- LÖVE's input events, each as a function of the library, the world and the event's arguments.
-- A key that Vantage has no name for is refused by the library, and so is dropped.
local KEYS = {
  ["return"] = "enter", pageup = "page_up", pagedown = "page_down", capslock = "caps_lock", numlock = "num_lock",
  scrolllock = "scroll_lock", printscreen = "print_screen", application = "menu",
  lshift = "left_shift", rshift = "right_shift", lctrl = "left_ctrl", rctrl = "right_ctrl",
  lalt = "left_alt", ralt = "right_alt", lgui = "left_super", rgui = "right_super",
  ["-"] = "minus", ["="] = "equals", ["["] = "left_bracket", ["]"] = "right_bracket", ["\\"] = "backslash",
  [";"] = "semicolon", ["'"] = "apostrophe", ["`"] = "grave", [","] = "comma", ["."] = "period", ["/"] = "slash",
  ["kp/"] = "keypad_divide", ["kp*"] = "keypad_multiply", ["kp-"] = "keypad_minus", ["kp+"] = "keypad_plus",
  kpenter = "keypad_enter", ["kp."] = "keypad_period",
}
local BUTTONS = { "mouse_left", "mouse_right", "mouse_middle", "mouse_x1", "mouse_x2" }
local AXES = {
  leftx = "left_x", lefty = "left_y", rightx = "right_x", righty = "right_y",
  triggerleft = "left_trigger", triggerright = "right_trigger",
}
local ffi = require "ffi"

---@type table<string, fun(C: table, world: ffi.cdata*, ...: any)>
local input = {}

for event, down in pairs { pressed = true, released = false } do
  input["key" .. event] = function(C, world, _, scancode, is_repeat)
    if not is_repeat then C.vtg_push_key(world, KEYS[scancode] or scancode:gsub("^kp", "keypad_"), down, 0) end
  end
  input["mouse" .. event] = function(C, world, _, _, button, is_touch)
    if BUTTONS[button] and not is_touch then C.vtg_push_key(world, BUTTONS[button], down, 0) end
  end
  input["gamepad" .. event] = function(C, world, pad, button)
    local name = button:gsub("^dp", ""):gsub("^left(%a)", "left_%1"):gsub("^right(%a)", "right_%1")
    C.vtg_push_key(world, "pad_" .. name, down, (pad:getID()))
  end
end

for event, phase in pairs { pressed = "DOWN", moved = "MOVE", released = "UP" } do
  input["touch" .. event] = function(C, world, id, x, y)
    C.vtg_push_touch(world, ffi.cast("intptr_t", id), C["VTG_TOUCH_" .. phase], x, y, 0)
  end
end

function input.mousemoved(C, world, x, y, dx, dy, is_touch)
  if not is_touch then C.vtg_push_mouse(world, dx, dy, x, y, 0) end
end

function input.wheelmoved(C, world, _, steps) C.vtg_push_wheel(world, steps, 0) end

function input.gamepadaxis(C, world, pad, axis, value) C.vtg_push_axis(world, AXES[axis], value, (pad:getID())) end

function input.joystickremoved(C, world, pad) C.vtg_push_focus(world, false, (pad:getID())) end

function input.focus(C, world, has_focus) C.vtg_push_focus(world, has_focus, 0) end

function input.mousefocus(C, world, is_inside)
  if not is_inside then C.vtg_push_leave(world, 0) end
end

return input
