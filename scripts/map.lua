-- As in Colony: a 2D camera with several controls, of which the highest that wants to move it wins.
local vt = require "vantage"

local follow = vt.FollowControls { name = "follow", target = vt.target "hero", half_life = 0.2 }

local function let_go()
  follow.active = false
end

local camera = vt.Camera2D {
  name = "map",
  x = 640,
  y = 540,
  max_zoom = 4,
  bounds = { -200, -900, 4800, 1100 },
  controls = {
    vt.DragControls { on_start = let_go },
    vt.KeyControls { speed = 700, move_with_velocity = true, on_start = let_go },
    vt.EdgeControls { on_start = let_go },
    follow,
  },
}

vt.params.help = "Drag, arrows or the screen's edge: pan   Wheel, Page Up, Page Down: zoom   Tab: follow the hero"

---@type vantage.Personality
local personality = {}

function personality.init()
  vt.camera(camera)
end

function personality.on_key(event)
  if not (event.key == "tab" and event.down) then return false end
  follow.active = true
  return true
end

return personality
