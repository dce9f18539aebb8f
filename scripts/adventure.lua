-- One camera, varied by state and by place, and a photo mode. Layers do it all, so there is no update function.
local vt = require "vantage"

local player, view, look = vt.target "player", vt.view(), vt.direction_cursor()

local tower = vt.Compose { name = "tower", target = { 0, 5, -35 }, screen = { 0.5, 0.4 }, weight = 0 }
local roam = vt.CursorCamera {
  name = "roam",
  target = player,
  distance = 4,
  half_life = 0.05,
  pivot_binding = "yaw",
  foresight = 0.45,
  slide = 0.6,
  modifiers = { tower },
}

-- A sprint widens the lens of whatever is on show.
local function is_sprinting() return player.velocity:length() > 7 end
vt.Layer { name = "sprint", view = view, add = { fov = 0.15 }, when = is_sprinting, blend_in = 0.3, blend_out = 0.6 }

-- Between the columns it pulls back, more with each step in.
local hall = vt.Volume { name = "hall", position = { 0, 3, -16 }, size = { 8, 8, 12 }, fade = 4 }
vt.Layer { name = "in the hall", camera = roam, volume = hall, scale = { distance = 1.8 }, add = { pivot = { 0, 0.6, 0 } } }

-- Along the fence it looks from the side. This volume has no fade, so the layers fade by time.
local passage = vt.Volume { name = "passage", position = { 15, 2, 14.5 }, size = { 16, 6, 4 } }
local SIDE_ON = { yaw = 0, pitch = -0.1 }
vt.Layer { name = "side on", camera = look, volume = passage, set = SIDE_ON, blend_in = 1.2, blend_out = 1.2 }
vt.Layer {
  name = "far off",
  camera = roam,
  volume = passage,
  set = { distance = 9, fov = 0.6 },
  order = 1,
  blend_in = 1.2,
  blend_out = 1.2,
}

-- Near the tower, it leans toward it for as long as the player is looking that way.
local foot = vt.Volume { name = "sight", position = { 0, 0, -27 }, radius = 2, fade = 5 }
local function faces_tower() return math.cos(look.yaw) > 0.6 end
vt.Layer {
  name = "glance",
  camera = tower,
  volume = foot,
  set = { weight = 0.35 },
  when = faces_tower,
  blend_in = 0.8,
  blend_out = 0.8,
}

-- The photo mode flies on real time, and brakes at the edge of a ball that rides the player.
local leash = vt.Confine { volume = vt.Volume { parent = player, radius = 12 }, slowing = 2 }
local photo = vt.FreeCamera { name = "photo", speed = 4, clock = "real", collide = true, modifiers = { leash } }
view.blends = { { from = photo, blend = { duration = 0.6, max_speed = 10, clock = "real", aim = "subject" } } }

vt.params.help = "Run between the columns, and behind the fence   Tab: photo mode"

---@type vantage.Personality
local personality = {}

function personality.init()
  look.pitch = -0.2
  vt.camera(roam)
end

function personality.on_key(event)
  if not (event.down and (event.key == "tab" or event.key == "pad_y")) then return false end
  local was_flying = vt.camera() == photo
  if not was_flying then photo:match(view) end
  vt.camera(was_flying and roam or photo)
  vt.set_time_scale(was_flying and 1 or 0)
  return true
end

return personality
