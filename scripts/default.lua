-- Five cameras, and a key that goes from one to the next with no jump-cut.
-- Change a number and save: the running game takes it at once.
local vt = require "vantage"

local player = vt.target "player"

local cameras = {
  vt.CursorCamera {
    name = "cursor",
    target = player,
    distance = 4,
    shoulder = 0.4,
    pivot_binding = "yaw",
    foresight = 0.45,
    slide = 0.6,
  },
  vt.FlexiCam {
    name = "flexi",
    target = player,
    offset = { 0, 2.6, 6 },
    look_offset = { 0, 1.3, 0 },
    half_life = 0.35,
    foresight = 0.45,
    slide = 0.6,
  },
  vt.FixedCamera { name = "fixed", look_at = player, look_offset = { 0, 1.2, 0 } },
  vt.FreeCamera { name = "free", speed = 10, collide = true },
  vt.FollowCamera { name = "follow", target = player, pivot_binding = "yaw" },
}

vt.params.help = "Tab or 1 to 5: cursor, flexi, fixed, free, follow   M: mouse cursor"

---@param index integer
local function switch_to(index)
  local camera, view = cameras[index], vt.view()
  if camera == vt.camera() then return end
  if camera.name == "fixed" then camera.position = view.steady.position end
  camera:match(view) -- it takes the view's pose, lens and velocity, and eases to its own
  vt.camera(camera)
  vt.state.index = index
end

---@type vantage.Personality
local personality = {}

function personality.init()
  vt.state.index = 1
  vt.direction_cursor().pitch = -0.2
  vt.camera(cameras[1])
end

function personality.on_key(event)
  if not event.down then return false end
  local number = math.tointeger(tonumber(event.key))
  if event.key == "tab" or event.key == "pad_y" then
    switch_to(vt.state.index % #cameras + 1)
  elseif number and cameras[number] then
    switch_to(number)
  elseif event.key == "m" then
    vt.set_cursor(vt.cursor() ~= vt.mouse_cursor() and vt.mouse_cursor() or nil)
  else
    return false
  end
  return true
end

return personality
