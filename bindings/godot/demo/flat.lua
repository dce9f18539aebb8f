-- Change a number and save, while the game runs.
local vt = require "vantage"

local camera = vt.Camera2D {
  zoom = 1.2,
  bounds = { 0, -400, 3200, 900 },
  controls = {
    vt.FollowControls { target = vt.target "hero", dead_zone = { 0.1, 0.3 }, look_ahead = { 0.35, 0 }, half_life = 0.15 },
  },
}

return {
  init = function() vt.camera(camera) end,
  on_event = function(name, speed)
    if name == "land" and speed > 900 then vt.impulse { strength = { 0, speed / 100, 0 } } end
  end,
}
