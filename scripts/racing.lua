-- A racing camera: speed widens the lens and shakes it, and a key looks back.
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

vt.params.help = "Hold Tab: look back from the car"
vt.params.tour_keys = { "c" }

---@type vantage.Personality
local personality = {}

function personality.init()
  vt.camera(chase)
end

function personality.update()
  rattle.rotation = 0.004 * lens.rush ^ 2
end

function personality.on_key(event)
  if event.key ~= "tab" and event.key ~= "pad_b" or vt.camera() == on_foot then return false end
  vt.camera(event.down and behind or chase) -- a cut, on purpose: a driver has no time for a blend
  return true
end

function personality.on_event(name, speed)
  if name == "crash" then vt.impulse { strength = car.direction * (0.02 * speed), duration = 0.5 } end
  if name == "exit_vehicle" then vt.view():activate(on_foot, 0.8) end
  if name == "enter_vehicle" and vt.camera() == on_foot then vt.view():activate(chase, 0.8) end
end

return personality
