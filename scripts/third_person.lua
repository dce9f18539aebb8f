-- As in Source: the mouse moves an ideal offset from the player, and the real one lags after it.
local vt = require "vantage"

local camera = vt.ThirdPersonCamera {
  name = "third person",
  target = vt.target "player",
  ideal_pitch = -0.3,
  ideal_distance = 4.5,
  min_yaw = math.rad(-135),
  max_yaw = math.rad(135),
  half_life = 0.08,
  foresight = 0.45,
  slide = 0.6,
}

vt.params.steer = true
vt.params.help = "Mouse: orbit   Wheel: distance   Tab: first person"

---@type vantage.Personality
local personality = {}

function personality.init()
  vt.camera(camera)
end

function personality.on_key(event)
  if not (event.key == "tab" and event.down) then return false end
  local view = vt.view()
  if view.first_person then
    camera:match(view) -- it pulls back out of the head
  else
    vt.direction_cursor():look_along(vt.target("player").direction)
  end
  view.first_person = not view.first_person
  return true
end

return personality
