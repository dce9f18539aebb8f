-- A camera for a player who never touches it. The mouse and the right stick still work, for one who does.
local vt = require "vantage"

local camera = vt.FollowCamera {
  name = "follow",
  target = vt.target "player",
  distance = 4.5,
  pitch = -0.25,
  pivot_binding = "yaw",
  jump_height = 1.5,
}

vt.params.help = "Just walk, and the camera finds its own way   F2: show its whiskers"

---@type vantage.Personality
local personality = {}

function personality.init()
  vt.camera(camera)
end

function personality.on_event(name)
  if name == "respawn" then camera:snap() end
end

return personality
