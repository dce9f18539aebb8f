-- A third-person action game: orbit, aim over either shoulder, drive, and after a death circle the body and show a kill-cam.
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

local enemies = { vt.target "enemy1", vt.target "enemy2", vt.target "enemy3" }
local history = vt.History { name = "history", targets = { player, car, table.unpack(enemies) }, seconds = 7 }
local kill_cam = vt.ReplayDirector {
  name = "kill-cam",
  history = history,
  subject = player,
  f_stop = 4,
  on_finish = function() vt.set_time_scale(1) end,
}

-- The little game has no weapons, so the nearest enemy takes the blame.
local function show_kill_cam(died_at)
  table.sort(enemies, function(a, b) return a.position:distance(player.position) < b.position:distance(player.position) end)
  kill_cam:set { other = enemies[1], seed = kill_cam.seed + 1 }
  kill_cam:play(math.max(died_at - 5, history.oldest), died_at)
  vt.set_time_scale(0)
end

vt.params.help = "Right mouse or left trigger: aim   Tab: swap shoulder   Space: skip the kill-cam"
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

  local died_at = vt.state.died_at
  if kill_cam.playing and history.newest - history.time < 1.6 then kill_cam.speed = 0.4 end -- the last moment is slowed
  if not died_at or vt.time() < died_at + 1 then return end
  vt.state.died_at = nil
  if died_at > history.oldest + 1 then show_kill_cam(died_at) end
end

function personality.on_key(event)
  if event.down and (event.key == "space" or event.key == "pad_a") then kill_cam:skip() end
  if not (event.down and (event.key == "tab" or event.key == "pad_right_stick")) then return false end
  left.active = not left.active
  return true
end

function personality.on_event(name, value)
  if name == "exit_vehicle" then
    look:look_along(vt.view().direction)
  elseif name == "death" then
    vt.state.died_at = vt.time()
  elseif name == "land" or name == "crash" then
    vt.impulse { strength = { 0, -0.008 * value, 0 } }
  end
end

return personality
