-- What is a cut, what is speed, and what happens at limits and poles.
local kit = require "kit"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within

local function standing(vt)
  kit.put(vt, "player", { 0, 0, 0 })
  kit.run(vt, 0.2)
  return vt.camera()
end

test("a large edit of any property is one cut, and a small one is none", function(first)
  for _, edit in ipairs {
    { "distance", 6, 1 },
    { "distance", 4.1, 0 },
    { "shoulder", 0.5, 1 },
    { "fov", 0.8, 1 },
    { "reverse", true, 1 },
    { "far_clip", 50, 0 },
  } do
    local vt = first.new()
    standing(vt)[edit[1]] = edit[2]
    equal(edit[1] .. kit.cuts(vt, 0.5), edit[1] .. edit[3])
  end
end)

test("turning collision on behind a wall is a cut, and a wall that comes by is not", function(vt)
  local camera = standing(vt)
  vt.add_box({ -9, -9, 1 }, { 9, 9, 2 })
  equal(kit.cuts(vt, 0.2, { move = function(time) camera.far_clip = 100 + time end }), 0)
  camera.collide = false
  equal(kit.cuts(vt, 0.2), 1)
  camera.collide = true
  equal(kit.cuts(vt, 0.2), 1)
end)

for _, fps in ipairs { 30, 144 } do
  test("a zoom that a script smooths is no cut at " .. fps .. " fps", function(vt)
    local camera = standing(vt)
    for _, goal in ipairs { 1.5, 5 } do
      local function move() camera.distance = vt.damp(camera.distance, goal, 0.15, 1 / fps) end
      equal(kit.cuts(vt, 1.5, { fps = fps, move = move }), 0)
    end
  end)
end

test("a flick of the mouse is no cut, even while a script writes to the camera and the view", function(vt)
  local camera, frame = standing(vt), 0
  local function move(time)
    frame = frame + 1
    camera.fov, vt.view().shake_scale = 1 + time / 100, time
    if frame % 5 == 0 then vt.input.push_mouse(300, 0) end
  end
  equal(kit.cuts(vt, 0.5, { move = move }), 0)
end)

test("a leap of the target is a cut, and is not the velocity of a match", function(vt)
  standing(vt)
  vt.target("player").position = { 3, 0, 0 }
  equal(kit.cuts(vt, 1 / 60), 1)
  local free = vt.FreeCamera {}
  free:match(vt.view())
  close(free.velocity, { 0, 0, 0 })
end)

local function pair(vt)
  local a, b = kit.put(vt, "a", { -2, 0, 0 }), kit.put(vt, "b", { 2, 0, 0 })
  return vt.Group { members = { a, b } }, a, b
end

for name, change in pairs {
  ["a new target"] = function(vt, compose) compose.target = kit.put(vt, "other", { 0.1, 0, 0 }) end,
  ["a leap"] = function(vt) vt.target("b").position = { 30, 0, 0 } end,
  ["one member's teleport"] = function(vt) vt.target("b"):teleport { 2.2, 0, 0 } end,
  ["a member that is destroyed"] = function(vt) vt.target("a"):destroy() end,
} do
  test("look_ahead does not read " .. name .. " as speed", function(vt)
    local compose = vt.Compose { target = pair(vt), look_ahead = 2 }
    vt.camera(vt.FreeCamera { position = { 0, 0, 9 }, modifiers = { compose } })
    kit.run(vt, 0.2)
    change(vt, compose)
    kit.run(vt, 0.5, { look = function() close(vt.camera().subject, compose.target.position) end })
  end)
end

test("look_ahead leads a steady target by its time, however fast it starts", function(vt)
  local runner = kit.put(vt, "runner", { 0, 0, 0 })
  vt.camera(vt.FreeCamera { position = { 0, 0, 99 }, modifiers = { vt.Compose { target = runner, look_ahead = 0.5 } } })
  vt.step(0)
  kit.run(vt, 3, { move = function(time) runner.position = { 40 * time, 0, 0 } end })
  close(vt.camera().subject.x, 120 + 20, 0.01)
end)

test("followers of a Group go along when all of it teleports, and glide when part does", function(vt)
  local group, a, b = pair(vt)
  local framing = vt.FrameGroup { group = group, half_life = 1, mode = "zoom" }
  vt.camera(vt.FlexiCam { target = group, offset = { 0, 0, 9 }, half_life = 1, modifiers = { framing } })
  kit.run(vt, 0.1)
  a:teleport { -2, 0, 100 }
  b:teleport { 2, 0, 100 }
  equal(kit.cuts(vt, 0.1), 1)
  close(vt.view().position, { 0, 0, 109 })
  close(vt.view().direction, { 0, 0, -1 })
  b:teleport { 10, 0, 100 }
  equal(kit.cuts(vt, 1), 0)
  close(vt.view().position.x, 2, 0.02)
end)

test("a teleport finds a camera that has just changed its target", function(vt)
  local _, a, b = pair(vt)
  vt.camera(vt.FlexiCam { target = a, half_life = 9 })
  kit.run(vt, 0.1)
  a:teleport { 2, 0, 0 }
  vt.camera().target = b
  b:teleport { 50, 0, 0 }
  a:teleport { -50, 0, 0 }
  vt.step(0)
  close(vt.view().position.x, 50)
end)

for name, make in pairs {
  FlexiCam = function(vt, player) return vt.FlexiCam { target = player, offset = { 0, 9, 0 }, binding = "world" } end,
  TrackingCamera = function(vt, player) return vt.TrackingCamera { position = { 0, 40, 0 }, target = player } end,
  Compose = function(vt, player)
    return vt.FreeCamera { position = { 0, 20, 0 }, pitch = -math.pi / 2, modifiers = { vt.Compose { target = player } } }
  end,
  FrameGroup = function(vt, player)
    local framing = vt.FrameGroup { group = vt.Group { members = { { target = player, radius = 3 } } } }
    return vt.FreeCamera { position = { 0, 15, 0 }, pitch = -math.pi / 2, modifiers = { framing } }
  end,
} do
  test("looking straight down, " .. name .. " does not spin as its target circles below", function(vt)
    local player = kit.put(vt, "player", { 0, 0, 0 })
    vt.camera(make(vt, player))
    vt.step(0)
    kit.run(vt, 4, {
      move = function(time) player.position = vt.euler(2 * time) * vt.vec3(math.min(time, 1) * 3, 0, 0) end,
      look = function() close(vt.view().transform.right, { 1, 0, 0 }, 0.25) end,
    })
  end)
end

-- From -2.5 to 2.5 the short way is through pi, which the limits forbid.
for name, turn in pairs {
  ["an ease of the cursor"] = function(vt) vt.direction_cursor():ease({ yaw = 2.5 }, 0.1) end,
  ["a CursorCamera's lag"] = function(vt) vt.camera().turn_half_life, vt.direction_cursor().yaw = 0.1, 2.5 end,
  ["an ease of a ThirdPersonCamera"] = function(vt)
    vt.camera(vt.ThirdPersonCamera { target = vt.target "player", ideal_yaw = -2.5, min_yaw = -2.6, max_yaw = 2.6 })
    vt.camera():ease({ ideal_yaw = 2.5 }, 0.1)
  end,
} do
  test(name .. " goes round the yaw that is forbidden", function(vt)
    vt.direction_cursor():set { min_yaw = -2.6, max_yaw = 2.6, yaw = -2.5 }
    standing(vt)
    turn(vt)
    kit.run(vt, 2, { look = function() within(vt.view().transform.yaw, -2.51, 2.51) end })
    close(vt.view().transform.yaw, 2.5)
  end)
end

test("a confined camera does not wind up past its limit", function(vt)
  local free = vt.FreeCamera { modifiers = { vt.Confine { min = { -9, -9, -3 } } } }
  vt.camera(free)
  vt.input.push_key("w", true)
  kit.run(vt, 2)
  close({ free.position.z, free.velocity.z, 0 }, { -3, 0, 0 })
  local flat = vt.Camera2D { controls = { vt.KeyControls {} }, modifiers = { vt.Confine { max = { 50, 999, 999 } } } }
  vt.camera(flat)
  vt.input.push_key("right", true)
  kit.run(vt, 2)
  close(flat.x, 50)
end)

test("an eye that the guard puts out of a wall while the game is paused is a cut", function(vt)
  vt.add_box({ -9, -9, -9 }, { 9, 0, 9 })
  vt.set_time_scale(0)
  vt.camera(vt.FixedCamera { position = { 0, 0.01, 0 } })
  kit.run(vt, 0.1)
  vt.camera(vt.FixedCamera { position = { 5, 3, 0 }, collide = true, collide_radius = 0.8 }, 1)
  vt.step(1 / 60)
  kit.within(vt.view().position.y, 0.8, 0.9)
  kit.equal(vt.view().cut, true)
end)

test("a 2D camera's small leap is a cut when a blend shows it in perspective", function(vt)
  vt.camera(vt.FreeCamera {})
  vt.step(0.1)
  local follow = vt.FollowControls { target = kit.put(vt, "hero", { 0, 0, 0 }), half_life = 0 }
  vt.camera(vt.Camera2D { controls = { vt.KeyControls { priority = 20, speed = 60 }, follow } }, { duration = 4 })
  vt.input.push_key("right", true)
  kit.equal(kit.cuts(vt, 0.6), 0)
  local before = vt.view().position
  vt.camera(vt.FreeCamera {}, { duration = 0.4 }) -- the keys let go, and it is back at the hero
  vt.step(1 / 60)
  kit.within(vt.view().position:distance(before), 2, 3)
  kit.equal(vt.view().cut, true)
end)

test("a late modifier's move that slips off a wall is a cut, even while the mouse moves", function(vt)
  vt.add_box({ -9, -9, -13.2 }, { 0, 9, -12.5 })
  local Push = vt.define_modifier("Push", {
    update = function(_, pose) return vt.transform(pose.position + vt.vec3(0, 0, -14), pose.rotation) end,
  })
  local camera = vt.FreeCamera { position = { -1, 0, 0 }, collide = true, modifiers = { Push { stage = "late" } } }
  vt.camera(camera)
  vt.step(0.1)
  local last, leaps = vt.view().position, 0
  kit.run(vt, 1, {
    move = function()
      camera.position = camera.position + vt.vec3(0.15, 0, 0)
      vt.input.push_mouse(30, 0)
    end,
    look = function()
      local leapt = vt.view().position:distance(last) > 1
      if leapt or camera.position.x < -0.1 then kit.equal(vt.view().cut, leapt) end
      last, leaps = vt.view().position, leaps + (leapt and 1 or 0)
    end,
  })
  kit.equal(leaps, 1)
end)

test("a blend that flips, as its camera ends a barrel roll, says that it cut", function(vt)
  vt.camera(vt.FixedCamera {})
  vt.step(0.1)
  local rolling, last, flips = vt.FixedCamera {}, vt.view().rotation, 0
  vt.camera(rolling, { duration = 2 })
  kit.run(vt, 1.2, {
    move = function(time) rolling.facing = vt.euler(0, 0, 7 * (time - 0.1)) end,
    look = function()
      local flipped = kit.angle(last, vt.view().rotation) > 1
      if flipped then kit.equal(vt.view().cut, true) end
      last, flips = vt.view().rotation, flips + (flipped and 1 or 0)
    end,
  })
  kit.equal(flips, 1)
end)

test("an eye that a wall pushes far out of itself says that it cut", function(vt)
  vt.add_box({ -9, -9, -9 }, { 0, 9, 9 })
  local camera = vt.FixedCamera { position = { 0.05, 0, 0 }, collide = false, collide_radius = 0.7 }
  vt.camera(camera)
  kit.run(vt, 0.1)
  camera.collide = true
  vt.step(1 / 60)
  kit.within(vt.view().position.x, 0.69, 0.8)
  kit.equal(vt.view().cut, true)
end)

--- Steps for a while, and gives the number of frames in which the picture moved or turned by more than `least`.
--- Each must be a cut.
local function announced_leaps(vt, seconds, least, move)
  local last, leaps = vt.view().transform, 0
  kit.run(vt, seconds, {
    move = move,
    look = function()
      local now = vt.view().transform
      if math.max(now.position:distance(last.position), kit.angle(now.rotation, last.rotation)) > least then
        kit.equal(vt.view().cut, true)
        leaps = leaps + 1
      end
      last = now
    end,
  })
  return leaps
end

test("the wheel does not excuse a leap of the control's eye", function(vt)
  vt.view().control, vt.view().first_person = kit.put(vt, "player", { 0, 0, 0 }), true
  kit.run(vt, 0.1)
  kit.equal(announced_leaps(vt, 1 / 60, 1, function()
    vt.input.push_wheel(1)
    kit.put(vt, "player", { 0, 0, -2 })
  end), 1)
end)

test("the rest of an inherited aim is a cut, when its blend finds no way", function(vt)
  vt.add_box({ -3, -1, -3 }, { 3, 4, 3 })
  local player = kit.put(vt, "player", { 0, 0, 0 })
  vt.camera(vt.CursorCamera { target = player, distance = 9, shoulder = 2.5, collide = false })
  vt.add_box({ 2, 0, 4 }, { 3, 4, 5 })
  kit.run(vt, 0.1)
  local mark = vt.view():aim()
  vt.view().route_budget = 5000
  vt.camera(vt.CursorCamera { target = player, distance = 2 }, { duration = 4, inherit = "aim" })
  kit.equal(announced_leaps(vt, 1, 0.2), 2)
  kit.close(vt.view().direction, (mark - vt.view().position):normalized(), 0.02)
end)

test("a camera on an Animation that loops says that it cut", function(vt)
  local track = vt.Animation { keys = { { 0, vt.vec3(0, 0, 0) }, { 1, vt.vec3(0.39, 0, 0) } }, loop = true }
  vt.camera(vt.CursorCamera { target = track, half_life = 0 })
  vt.step(0.1)
  kit.equal(announced_leaps(vt, 1, 0.2), 1)
end)

test("the wheel excuses a step along the view, wherever the camera is, and none across it", function(vt)
  local camera = vt.FreeCamera { position = { 50, 50, 50 } }
  vt.camera(camera)
  for _, case in ipairs { { { 0, 0, -0.6 }, 0 }, { { 0.6, 0, 0 }, 1 } } do
    kit.run(vt, 0.1)
    vt.input.push_wheel(1)
    camera.position = camera.position + case[1]
    kit.equal(kit.cuts(vt, 0.1), case[2])
  end
end)
