-- A third-person action game: orbit, aim over either shoulder, drive, and circle the body after a death.
local vt = require "vantage"

local player, car, look = vt.target "player", vt.target "car", vt.direction_cursor()

local orbit = vt.CursorCamera {
  name = "orbit",
  target = player,
  distance = 4.5,
  half_life = 0.06,
  pivot_binding = "yaw",
  foresight = 0.45,
  slide = 0.6,
}
local aim = vt.CursorCamera {
  name = "aim",
  target = player,
  distance = 1.6,
  shoulder = 0.65,
  steady_aim = true,
  pivot_binding = "yaw",
  foresight = 0.45,
  fov = 0.75,
  zoom_step = 1,
  values = { crosshair = 1 },
}
local left = vt.Layer { camera = aim, scale = { shoulder = -1 }, active = false, blend_in = 0.3, blend_out = 0.3 }
local drive = vt.FlexiCam {
  name = "drive",
  target = car,
  offset = { 0, 2.6, 6 },
  look_offset = { 0, 1.3, 0 },
  half_life = 0.15,
  foresight = 0.45,
  slide = 0.6,
}
local death = vt.ThirdPersonCamera {
  name = "death",
  target = player,
  ideal_pitch = -0.9,
  ideal_distance = 5,
  pivot = { 0, 0.85, 0 },
  foresight = 0.45,
  slide = 0.6,
  modifiers = { vt.Noise { rotation = 0.015, frequency = 0.5 } },
}

local director = vt.StateDirector {
  name = "director",
  cameras = { on_foot = orbit, aiming = aim, driving = drive, dead = death },
  blend = { duration = 0.7, path = "orbit", aim = "subject" },
  blends = {
    { from = "dead" }, -- a respawn cuts
    { to = "dead", blend = { duration = 1.2, path = "orbit", aim = "subject" } },
    { to = "aiming", blend = { duration = 0.2, inherit = "aim" } },
    { from = "aiming", to = "on_foot", blend = { duration = 0.3, inherit = "aim" } },
    { from = "aiming", blend = { duration = 0.3 } },
  },
}

vt.params.help = "Right mouse or left trigger: aim   Tab: swap shoulder"
vt.params.tour_keys = { "c", "x" }

---@type vantage.Personality
local personality = {}

function personality.init()
  look:set { pitch = -0.2, stick_curve = 2, stick_half_life = 0.04, scale_with_zoom = true }
end

function personality.update(dt)
  local aiming = vt.input.is_down "mouse_right" or vt.input.axis "left_trigger" > 0.5
  director.state = vt.params.dead and "dead" or vt.params.driving and "driving" or aiming and "aiming" or "on_foot"
  vt.params.strafe = director.state == "aiming"
  if vt.params.dead then death.ideal_yaw = death.ideal_yaw + 0.4 * dt end
end

function personality.on_key(event)
  if not (event.down and (event.key == "tab" or event.key == "pad_right_stick")) then return false end
  left.active = not left.active
  return true
end

function personality.on_event(name, value)
  if name == "exit_vehicle" then
    look:look_along(vt.view().direction)
  elseif name == "land" or name == "crash" then
    vt.impulse { strength = { 0, -0.008 * value, 0 } }
  end
end

return personality
