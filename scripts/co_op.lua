-- Two players share one picture while they are close. As they part, it divides between them.
local vt = require "vantage"

local one, two = vt.target "player", vt.target "player2"

-- Both cameras must have the same facing and lens. The modifier says where each one stands.
---@param name string
---@param target vantage.Target
---@param other vantage.Target
local function camera(name, target, other)
  local split = vt.Split { target = target, other = other, offset = { 0, 1, 0 }, distance = 18, half_life = 0.12 }
  return vt.FixedCamera { name = name, facing = vt.euler(0, -1), fov = 0.7, collide = false, modifiers = { split } }
end

vt.camera(camera("first", one, two))
vt.View { name = "second player", control = two, camera = camera("second", two, one), devices = { 1 } }

vt.params.help = "The first game controller, or IJKL: move the second player"

return {}
