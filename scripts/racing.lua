-- A racing camera: speed widens the lens and shakes it, and a key looks back. Each lap is replayed as television would.
local vt = require "vantage"

local player, car = vt.target "player", vt.target "car"

local SpeedLens = vt.define_modifier("SpeedLens", {
  properties = { target = vt.provider, top_speed = 34, widening = 0.45, rush = 0 },
  update = function(self, pose, dt, fov)
    self.rush = vt.damp(self.rush, math.min(self.target.velocity:length() / self.top_speed, 1), 0.3, dt)
    return pose, fov + self.widening * self.rush
  end,
})

local lens = SpeedLens { name = "lens", target = car }
local rattle = vt.Noise { name = "rattle", frequency = 9 }

local chase = vt.FlexiCam {
  name = "chase",
  target = car,
  offset = { 0, 2.1, 5 },
  look_offset = { 0, 1.3, 0 },
  half_life = { 0.14, 0.1, 0.04 }, -- loose sideways, so that the car swings out in a turn
  foresight = 0.45,
  slide = 0.6,
  modifiers = { lens, rattle },
}
local behind =
  vt.FlexiCam { name = "behind", target = car, offset = { 0, 2, -5.5 }, look_offset = { 0, 1.3, 0 }, half_life = 0 }
local on_foot = vt.FollowCamera { name = "on foot", target = player }

local history = vt.History { name = "history", targets = { car }, seconds = 30 }
local television = vt.ReplayDirector {
  name = "television",
  history = history,
  subject = car,
  height = 2,
  on_finish = function() vt.set_time_scale(1) end,
}

-- A real track has its own places. Here they are beside the way that the car went, every 45 m.
---@param from number
local function trackside(from)
  local spots, ghost, travelled, last = {}, history:ghost(car), 30, nil
  for time = from, history.newest, 0.25 do
    history.time = time
    travelled, last = travelled + (last and ghost.position:distance(last) or 0), ghost.position
    if travelled > 45 then
      local post = ghost.transform * vt.vec3(#spots % 3 == 0 and -9 or -14, #spots % 2 == 0 and 1.5 or 6, 0)
      local wall = vt.sweep(last + { 0, 1.5, 0 }, post, 0.5)
      spots[#spots + 1], travelled = wall and wall.position or post, 0
    end
  end
  return spots
end

---@param since number
local function replay(since)
  local from = math.max(since, history.oldest)
  if history.newest - from < 1 then return end
  television.spots = trackside(from)
  television:play(from, history.newest)
  vt.set_time_scale(0)
end

-- A lap ends when the car is back at its start, from 40 m away or more.
local function count_laps()
  local state = vt.state
  state.start, state.lap_began = state.start or car.position, state.lap_began or vt.time()
  local away = car.position:distance(state.start)
  state.has_left = state.has_left or away > 40
  if not state.has_left or away > 10 then return end
  replay(state.lap_began)
  state.has_left, state.lap_began = false, vt.time()
end

vt.params.help = "Hold Tab: look back from the car   R: replay, as the end of a lap does   Space: skip it"
vt.params.tour_keys = { "c" }

---@type vantage.Personality
local personality = {}

function personality.init()
  vt.camera(chase)
end

function personality.update()
  rattle.rotation = 0.004 * lens.rush ^ 2
  if television.playing or not car.placed then return end
  local walks = vt.params.driving == false
  if walks ~= (vt.camera() == on_foot) then vt.view():activate(walks and on_foot or chase, vt.time() > 0.1 and 0.8 or 0) end
  count_laps()
end

function personality.on_key(event)
  if event.down and event.key == "r" then replay(vt.time() - 12) end
  if event.down and (event.key == "space" or event.key == "pad_a") then television:skip() end
  if event.key ~= "tab" and event.key ~= "pad_b" or vt.camera() == on_foot or television.playing then return false end
  vt.camera(event.down and behind or chase) -- a cut, on purpose: a driver has no time for a blend
  return true
end

function personality.on_event(name, speed)
  if name == "crash" then vt.impulse { strength = car.direction * (0.02 * speed), duration = 0.5 } end
end

return personality
