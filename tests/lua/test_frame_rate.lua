-- The same motion at 30, 60, 144 and uneven fps. Paths are compared six times a second, when all have a frame.
local kit = require "kit"
local vantage = require "vantage"

local worst = { metres = 0, degrees = 0 }

local function path_at(fps, make)
  local vt, poses = vantage.new(), {}
  math.randomseed(3)
  kit.wander(vt, 0)
  vt.camera(make(vt))
  vt.step(0)
  vt.input.push_axis("right_x", 0.3)
  vt.input.push_key("w", true)
  for beat = 1, 60 do
    while beat / 6 - vt.time() > 1e-9 do
      local dt = math.min(fps and 1 / fps or 1 / math.random(30, 240), beat / 6 - vt.time())
      kit.wander(vt, vt.time() + dt)
      vt.step(dt)
    end
    poses[beat] = { vt.view().transform, vt.view().fov }
    if beat == 30 and vt.find "next" then vt.camera(vt.find "next", { duration = 2, path = vt.params.path }) end
  end
  return poses
end

local function same_at_any_rate(name, make, units_per_metre)
  kit.test(name .. " moves alike at any frame rate", function()
    local paths = { path_at(30, make), path_at(60, make), path_at(144, make), path_at(nil, make) }
    local metres, degrees = 0, 0
    for pair = 0, 15 do
      for beat, a in ipairs(paths[pair // 4 + 1]) do
        local b = paths[pair % 4 + 1][beat]
        metres = math.max(metres, a[1].position:distance(b[1].position) / (units_per_metre or 1))
        degrees = math.max(degrees, math.deg(kit.angle(a[1].rotation, b[1].rotation)), math.deg(math.abs(a[2] - b[2])))
      end
    end
    worst = { metres = math.max(worst.metres, metres), degrees = math.max(worst.degrees, degrees) }
    if os.getenv "FIGURES" then
      print(("%-24s %.5f m %.4f degrees; so far %.5f, %.4f"):format(name, metres, degrees, worst.metres, worst.degrees))
    end
    kit.within(metres, 0, 0.00225)
    kit.within(degrees, 0, 0.005)
  end)
end

for index, camera in ipairs(kit.cameras(vantage.new())) do
  same_at_any_rate(camera.name, function(vt) return kit.cameras(vt)[index] end)
end

local function group(vt)
  return vt.Group { members = { { target = vt.target "player", radius = 1 }, { target = vt.target "car", radius = 2 } } }
end

for _, case in ipairs {
  {
    "Compose",
    function(vt) return { target = vt.target "player", dead_zone = { 0.2, 0.2 }, half_life = 0.3, look_ahead = 0.3 } end,
  },
  {
    "Compose",
    function(vt) return { target = vt.target "player", limit = { 0.2, 0.2 }, half_life = 0.5, mode = "move" } end,
  },
  { "FrameGroup", function(vt) return { group = group(vt), half_life = 0.3 } end },
  { "FrameGroup", function(vt) return { group = group(vt), half_life = 0.3, mode = "zoom" } end },
  { "FrameGroup", function(vt) return { group = group(vt), half_life = 0.3, shape = "box" } end },
  { "FrameGroup", function(vt) return { group = group(vt), mode = "dolly_then_zoom", max_distance = 8 } end },
  { "Split", function(vt) return { target = vt.target "player", other = vt.target "car", half_life = 0.2 } end },
  { "Noise", function() return { preset = "nervous" } end },
  { "Confine", function() return { max = { 1, 9, 20 } } end },
  { "Noise", function() return { position = 0.2, rotation = 0.05 } end },
} do
  same_at_any_rate(
    case[1],
    function(vt)
      return vt.FixedCamera { position = { 0, 12, 35 }, look_at = { 0, 0, 0 }, modifiers = { vt[case[1]](case[2](vt)) } }
    end
  )
end

for _, path in ipairs { "line", "orbit" } do
  same_at_any_rate("a blend by " .. path, function(vt)
    vt.params.path = path
    vt.CursorCamera { name = "next", target = vt.target "player" }
    return vt.FlexiCam { target = vt.target "player" }
  end)
end

same_at_any_rate(
  "Mix",
  function(vt) return vt.Mix { cameras = { table.unpack(kit.cameras(vt), 1, 3) }, weights = { 1, 2, 3 } } end
)

same_at_any_rate("a late modifier", function(vt)
  local compose = vt.Compose { target = vt.target "car", dead_zone = { 0.2, 0.2 }, half_life = 0.3, stage = "late" }
  return vt.FixedCamera { position = { 0, 12, 35 }, look_at = { 0, 0, 0 }, modifiers = { compose } }
end)

same_at_any_rate("a Sequence", function(vt)
  local rail = kit.cameras(vt)[10]
  vt.Sequence({ shots = { { camera = rail, duration = 20 } } }):play()
  return rail
end)

same_at_any_rate("a camera with layers and a Confine that brakes", function(vt)
  local confine = vt.Confine { volume = vt.Volume { radius = 14 }, slowing = 3 }
  local camera = vt.CursorCamera { target = vt.target "player", modifiers = { confine } }
  vt.Layer { camera = camera, scale = { distance = 2 }, volume = vt.Volume { position = { 0, 0, -12 }, fade = 9 } }
  vt.Layer { add = { fov = 0.3 }, when = function() return vt.time() > 0 end, blend_in = 7 }
  return camera
end)

-- In 2D, 50 units stand for a metre: the hero is 48 tall.
same_at_any_rate("FollowControls", function(vt)
  local follow =
    vt.FollowControls { target = vt.target "hero", dead_zone = { 0.1, 0.1 }, half_life = 0.2, look_ahead = 0.3 }
  return vt.Camera2D { controls = { follow } }
end, 50)
same_at_any_rate("KeyControls", function(vt)
  vt.input.push_key("page_up", true)
  return vt.Camera2D {
    controls = { vt.KeyControls { move_with_velocity = true, zoom_with_velocity = true, zoom_speed = 0.2 } },
  }
end, 50)
same_at_any_rate("EdgeControls", function(vt)
  vt.input.push_mouse(0, 0, 1270, 5)
  return vt.Camera2D { controls = { vt.EdgeControls {} } }
end, 50)
same_at_any_rate("a fling", function(vt)
  local camera = vt.Camera2D { controls = { vt.DragControls {} } }
  camera:fling(900, -300)
  return camera
end, 50)

same_at_any_rate("FollowControls in a polygon", function(vt)
  local follow = vt.FollowControls { target = vt.target "hero", half_life = { 0.2, 0.4 } }
  local room = { { 0, 0 }, { 1900, 0 }, { 1900, 1000 }, { 0, 1400 } }
  return vt.Camera2D { bounds_polygon = room, controls = { follow } }
end, 50)
same_at_any_rate("an OrbitCamera on its way", function(vt)
  local camera = vt.OrbitCamera { half_life = 0.8 }
  vt.camera(camera)
  vt.step(0)
  camera:set { point = { 4, 1, 2 }, yaw = 2, pitch = -0.7, distance = 3 }
  return camera
end)
for _, shape in ipairs { "swing", "kick", "rumble" } do
  same_at_any_rate("an impulse's " .. shape, function(vt)
    vt.impulse { position = { 30, 0, 0 }, shape = shape, rotation = 0.05, speed = 20, duration = 3 }
    return vt.FixedCamera {}
  end)
end
