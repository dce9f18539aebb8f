-- The world that the stored samples were made in, and that the fuzzers start from. It uses every class that can
-- be stored. The samples depend on it, so it does not change.
local vt = require "vantage"

local player, car = vt.target "player", vt.target "car"
local Bob = vt.define_modifier("Bob", {
  properties = { phase = 0, notes = { kind = "bob" } },
  update = function(self, pose, dt)
    self.phase = self.phase + dt
    return vt.transform(pose.position + { 0, 0.1 * math.sin(self.phase), 0 }, pose.rotation)
  end,
})
local flight =
  vt.Animation { keys = { { 0, vt.vec3(0, 3, 0) }, { 4, vt.look_at({ 8, 3, 0 }, { 0, 0, 0 }) } }, loop = true }
local group = vt.Group { members = { { target = player, radius = 1 }, { target = flight, weight = 0.5 } } }
local path = vt.Path { points = { { 0, 2, 9 }, { 9, 2, 0 }, { 0, 4, -9 } }, closed = true, rolls = { 0, 0.1, 0 } }
local seat = vt.Product { a = vt.Offset { source = car }, b = vt.Inverse { source = vt.vec3(0, -1, 0) } }
local modifiers = {
  vt.Compose { target = player, dead_zone = { 0.1, 0.1 }, half_life = 0.2 },
  vt.FrameGroup { group = group, mode = "zoom", half_life = 0.3 },
  vt.Confine { polygon = { { -50, -50 }, { 50, -50 }, { 0, 50 } } },
  vt.Noise { position = 0.05 },
  Bob {},
}
local cameras = {
  vt.CursorCamera { name = "cursor", target = player, half_life = 0.1 },
  vt.PathCamera {
    name = "rail",
    path = path,
    speed = 3,
    look_at = vt.LookAt { from = seat, to = group },
    modifiers = modifiers,
  },
  vt.FlexiCam { target = function() return car.transform end, spring = 0.4 },
  vt.FixedCamera { position = { 5, 5, 5 }, look_at = player },
  vt.TrackingCamera { position = { -5, 5, 5 }, target = car, always_live = true },
  vt.ThirdPersonCamera { target = player },
  vt.ChaseCamera { target = player },
  vt.FreeCamera { position = { 0, 9, 9 } },
}
vt.RemoteCamera { name = "remote", always_live = true }
local controls = { vt.DragControls {}, vt.KeyControls {}, vt.EdgeControls {}, vt.FollowControls { target = car } }
vt.View { name = "map", camera = vt.Camera2D { bounds = { -900, -900, 900, 900 }, controls = controls }, devices = { 2 } }

return {
  init = function()
    vt.state.index, vt.state.clock, vt.state.seen = 1, 0, { cameras[1] }
    vt.camera(cameras[1])
  end,
  update = function(dt)
    vt.state.clock = vt.state.clock + dt
    if vt.state.clock < 0.4 then return end
    vt.state.clock, vt.state.index = 0, vt.state.index % #cameras + 1
    vt.camera(cameras[vt.state.index], { duration = 1, curve = function(t) return t * t end })
    cameras[1]:ease({ distance = 3 + math.random() }, 0.3)
    vt.impulse { duration = 0.5 }
    vt.params.index = vt.state.index
  end,
}
