-- Looks round any level, as a model viewer does: vantage view scripts/inspect.lua --level model.glb
local vt = require "vantage"

local camera = vt.OrbitCamera { name = "inspect", yaw = 0.6, pitch = -0.6, fov = 0.7, far_clip = 20000 }

vt.params.walk = false
vt.params.help = "Drag or a finger: orbit   Right drag or two fingers: pan   Wheel or a pinch: dolly   "
  .. "F: fit   Tab: orthographic"

-- The viewer gives the level's box.
local function fit()
  if vt.params.level_min then camera:fit_box(vt.params.level_min, vt.params.level_max) end
  vt.state.fitted = true
end

---@type vantage.Personality
local personality = {}

function personality.init()
  vt.camera(camera)
end

function personality.update()
  if not vt.state.fitted then fit() end
end

function personality.on_key(event)
  if not event.down or (event.key ~= "f" and event.key ~= "tab") then return false end
  if event.key == "f" then
    fit()
  elseif camera.ortho_height > 0 then
    camera:set { distance = camera.ortho_height / 2 / math.tan(camera.fov / 2), ortho_height = 0, near_clip = 0.1 }
  else
    camera:set { ortho_height = 2 * camera.distance * math.tan(camera.fov / 2), near_clip = -1000 }
  end
  return true
end

return personality
