-- The world of the samples that were made while directors, Mix and Sequence were Lua classes. The samples
-- depend on it, so it does not change.
local vt = require "vantage"

local player = vt.target "player"
local near = vt.CursorCamera { name = "near", target = player, fov = 0.7 }
local far = vt.FlexiCam { name = "far", target = player, settle_half_life = 0.6 }
local mix = vt.Mix { name = "mix", cameras = { near, far }, weights = { 1, 3 } }
local rail = vt.PathCamera { name = "rail", path = vt.Path { points = { { 0, 3, 9 }, { 20, 3, 9 } } }, speed = 2 }
local side = vt.FixedCamera { name = "side", position = { 9, 4, 9 }, look_at = player }
local sequence =
  vt.Sequence { shots = { { camera = side, duration = 0.5 }, { camera = rail, duration = 1.5, blend = 1 } }, blend_out = 1 }

vt.StateDirector { cameras = { walk = mix }, param = "state" }
local function watched(name, make, settings)
  local function camera(x) return vt.TrackingCamera { position = { x, 5, 0 }, target = player } end
  settings.view = vt.View { name = name }
  settings.blend, settings.delay = { duration = 2 }, 0.5
  settings[name == "region" and "regions" or "cameras"] = {
    { camera = camera(-9), min = { -99, -9, -8 }, max = { 99, 9, 99 }, when = "early" },
    { camera = camera(9), min = { -99, -9, -99 }, max = { 99, 9, -8 } },
  }
  make(settings)
end
watched("priority", vt.PriorityDirector, {})
watched("region", vt.RegionDirector, { target = player })
watched("clear", vt.ClearShotDirector, { target = player })
local settling = vt.View { name = "settling", camera = vt.FreeCamera { fov = 0.5, near_clip = 2, position = { 0, 9, 0 } } }
local zoom = vt.FlexiCam { target = player, settle_half_life = 0.6 }

return {
  init = function() vt.params.state, vt.params.early = "walk", true end,
  update = function()
    if vt.state.begun or vt.time() < 0.5 then return end
    vt.state.begun, vt.params.early = true, false
    sequence:play()
    zoom:match(settling)
    settling:activate(zoom)
  end,
}
