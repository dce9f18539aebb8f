-- As in Genesis3D: behind the character at eye height, closing in at walls and as the player looks up or down.
local vt = require "vantage"

local camera = vt.ChaseCamera {
  name = "chase",
  target = vt.target "player",
  distance = 3,
  height = 1.75,
  foresight = 0.45,
  slide = 0.6,
}

local far = vt.Layer { camera = camera, scale = { distance = 2 }, active = false, blend_in = 0.6, blend_out = 0.6 }

vt.params.strafe = true -- the character faces where the player looks
vt.params.help = "Look up or down to close in; the avatar is hidden once the eye is inside it   Tab: near or far"

---@type vantage.Personality
local personality = {}

function personality.init()
  vt.camera(camera)
end

function personality.on_key(event)
  if not (event.key == "tab" and event.down) then return false end
  far.active = not far.active
  return true
end

return personality
