-- A cutscene of four shots. Edit it while it plays: the sequence keeps its time.
local vt = require "vantage"

local player, car = vt.target "player", vt.target "car"
local play = vt.CursorCamera { name = "play", target = player, foresight = 0.45, slide = 0.6 }

local crane = vt.Animation {
  name = "crane",
  smooth = true,
  keys = {
    { 0, vt.look_at({ 24, 16, 22 }, { 0, 3, -20 }) },
    { 4, vt.look_at({ 9, 7, 6 }, { 0, 2, -14 }) },
  },
}
local dolly = vt.PathCamera {
  name = "dolly",
  path = vt.Path { points = { { 1, 3.5, -27 }, { -1.5, 2.5, -19 }, { 1.5, 1.8, -11 }, { -2, 1.6, -4 } } },
  speed = 5,
  look_at = player,
  look_offset = { 0, 1.4, 0 },
  fov = 0.8,
}
-- `vantage import` wrote this module from a Blender scene.
local from_blender = vt.AnimatedCamera(require("shots.blender").dolly)
from_blender:set { focus = player, f_stop = 1.4, values = { bars = 0.2 } }
local pair = vt.Group { members = { { target = player, radius = 2 }, { target = car, radius = 2 } } }
local two_shot = vt.FixedCamera {
  name = "two shot",
  position = { -6, 4, 8 },
  modifiers = { vt.FrameGroup { group = pair, fill = 0.9, half_life = 0.3 }, vt.Noise { rotation = 0.006 } },
}

local opening = vt.Sequence {
  name = "opening",
  shots = {
    { camera = crane, duration = 4 },
    { camera = dolly, duration = 4.5 },
    { camera = from_blender, duration = from_blender.duration },
    { camera = two_shot, duration = 3.5, blend = { duration = 1.5, path = "orbit", aim = "subject" } },
  },
  blend_out = { duration = 1.2, aim = "subject" },
}

vt.params.help = "Tab: skip the cutscene, or play it again   Comma, period: seek"

---@type vantage.Personality
local personality = {}

function personality.init()
  vt.camera(play)
  opening:play()
end

function personality.on_key(event)
  if not event.down then return false end
  local seek = ({ comma = -1, period = 1 })[event.key]
  if seek then opening.time = math.max(opening.time + seek, 0) end
  if event.key ~= "tab" then return false end
  if opening.playing then
    opening:skip()
  else
    opening:play()
  end
  return true
end

return personality
