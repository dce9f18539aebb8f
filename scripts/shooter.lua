-- A third-person shooter: sights, a shoulder swap, recoil, aim assist for a stick, and a gyro.
local vt = require "vantage"

local player, look = vt.target "player", vt.direction_cursor()
local SHOT_SECONDS = 0.1

local camera = vt.CursorCamera {
  name = "shoulder",
  target = player,
  distance = 2.8,
  shoulder = 0.65,
  pivot_binding = "yaw",
  foresight = 0.45,
  slide = 0.45,
  zoom_step = 1,
  values = { crosshair = 1 },
}

local function aims() return vt.input.is_down "mouse_right" or vt.input.axis "left_trigger" > 0.5 end

local function fires() return vt.input.is_down "mouse_left" or vt.input.axis "right_trigger" > 0.5 end

local SIGHTS = { distance = 1.5, fov = 0.6 }
vt.Layer { name = "sights", camera = camera, set = SIGHTS, when = aims, blend_in = 0.15, blend_out = 0.25 }
local left =
  vt.Layer { name = "left", camera = camera, scale = { shoulder = -1 }, active = false, blend_in = 0.3, blend_out = 0.3 }

-- The aim is helped at each enemy's chest, and more so through the sights.
local chests = {}
for index = 1, 3 do
  chests[index] = vt.Offset { source = vt.target("enemy" .. index), position = { 0, 1.2, 0 } }
end
look:set { assist_targets = chests, assist_friction = 0.35, assist_pull = 0.3 }
vt.Layer { name = "assist", camera = look, add = { assist_friction = 0.2, assist_pull = 0.2 }, when = aims }

local function shoot()
  local steadiness = aims() and 0.6 or 1
  look:kick { pitch = 0.03 * steadiness, yaw = 0.02 * steadiness * (math.random() - 0.5), half_life = 0.15 }
end

vt.params.strafe = true
vt.params.help = "Left mouse or right trigger: fire   Right mouse or left trigger: sights   " ..
  "Tab: swap shoulder   F: flick stick"
vt.params.tour_keys = { "mouse_left" }

---@type vantage.Personality
local personality = {}

function personality.init()
  look:set { stick_curve = 2, stick_half_life = 0.03, scale_with_zoom = true, gyro_sensitivity = 1.5, gyro_smoothing = 0.1 }
  vt.state.reloading = 0
  vt.camera(camera)
end

function personality.update(dt)
  vt.state.reloading = vt.state.reloading - dt
  if vt.state.reloading <= 0 and fires() then
    shoot()
    vt.state.reloading = math.max(vt.state.reloading + SHOT_SECONDS, 0)
  end
  if not fires() then vt.state.reloading = math.max(vt.state.reloading, 0) end
end

function personality.on_key(event)
  if not event.down then return false end
  if event.key == "tab" or event.key == "pad_right_stick" then
    left.active = not left.active
  elseif event.key == "f" or event.key == "pad_y" then
    look.flick_time = look.flick_time > 0 and 0 or 0.1
  else
    return false
  end
  return true
end

return personality
