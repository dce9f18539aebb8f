-- Foresight, the FollowCamera, aiming and portals.
local kit = require "kit"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within

local HEAD = { 0, 1.7, 0 }

-- Each situation is also played on a wall, where up is +X.
local function in_each_up(name, body)
  for label, roll in pairs { [""] = 0, [", with another up"] = -math.pi / 2 } do
    test(name .. label, function(vt)
      local turn = vt.transform({ 0, 0, 0 }, vt.euler(0, 0, roll))
      local scene = { hero = vt.target "player" }
      vt.view():set { up = turn.up, control = scene.hero }
      function scene.put(position, yaw) scene.hero.transform = turn * vt.transform(position, vt.euler(yaw or 0)) end
      function scene.box(min, max) vt.add_box(min, max).transform = turn end
      function scene.eye() return turn:inverse() * vt.view().transform end
      scene.put { 0, 0, 0 }
      body(vt, scene)
    end)
  end
end

local function follow(vt, scene, settings)
  settings = settings or {}
  settings.target = scene.hero
  vt.camera(vt.FollowCamera(settings))
  kit.run(vt, 0.5)
  return vt.camera()
end

for _, fps in ipairs { 30, 60, 144 } do
  in_each_up("foresight glides in before a pillar at " .. fps .. " fps", function(vt, scene)
    scene.box({ 10, 0, 1.5 }, { 12, 5, 2.5 })
    vt.camera(vt.CursorCamera { target = scene.hero, foresight = 0.45 })
    local last, least = 4, 4
    local cuts = kit.cuts(vt, 4, {
      fps = fps,
      move = function(time) scene.put { 5 * time, 0, 0 } end,
      look = function(time)
        close(scene.eye().position.z, last, time < 1 and 1e-3 or 11.01 / fps)
        close(scene.eye().direction, { 0, 0, -1 }, 1e-5)
        last = scene.eye().position.z
        least = math.min(least, last)
      end,
    })
    equal(cuts, 1)
    within(least, 1, 1.3)
    within(last, 3.9, 4.001)
  end)
end

test("foresight sees a turn coming", function(vt)
  vt.add_box({ 1.2, 0, -0.5 }, { 9, 5, 0.5 })
  vt.camera(vt.CursorCamera { target = kit.put(vt, "player", { 0, 0, 0 }), foresight = 0.45 })
  local last
  kit.run(vt, 1, {
    move = function() vt.input.push_mouse(-12, 0) end,
    look = function()
      close(vt.camera().boom_length, last or vt.camera().boom_length, 0.19)
      last = vt.camera().boom_length
    end,
  })
  within(last, 0.5, 1.5)
end)

for _, class in ipairs { "CursorCamera", "FollowCamera" } do
  in_each_up("a " .. class .. " rests when its target does, among walls", function(vt, scene)
    scene.box({ -9, -1, -9 }, { 9, 0, 9 })
    scene.box({ 3.8, 0, -2 }, { 9, 5, 9 })
    scene.box({ -9, 0, 2.5 }, { 9, 5, 3 })
    vt.camera(vt[class] { target = scene.hero, foresight = 0.45 })
    kit.run(vt, 5, { move = function(time) scene.put({ 3 * math.min(time, 1), 0, 0 }, -math.pi / 2) end })
    local rest = vt.view().position
    kit.run(vt, 2, { look = function() close(vt.view().position, rest, 1e-3) end })
  end)
end

in_each_up("a FollowCamera swings in behind a runner, and turns the cursor", function(vt, scene)
  follow(vt, scene)
  kit.run(vt, 4, { move = function(time) scene.put({ 5 * (time - 0.5), 0, 0 }, -math.pi / 2) end })
  within(scene.eye().yaw, -math.pi / 2, -1.5)
  close(vt.direction_cursor().yaw, scene.eye().yaw)
end)

test("it starts behind its target, and goes behind one that turns on the spot", function(vt)
  vt.camera(vt.FollowCamera { target = kit.put(vt, "player", { 0, 0, 0 }, 2) })
  vt.step(0)
  close(vt.view().transform.yaw, 2)
  kit.put(vt, "player", { 0, 0, 0 }, 1)
  kit.run(vt, 3)
  close(vt.view().transform.yaw, 1)
end)

for _, class in ipairs { "CursorCamera", "FollowCamera" } do
  test("running at a " .. class .. " does not spin it", function(vt)
    local hero, look = kit.put(vt, "player", { 0, 0, 0 }), vt.direction_cursor()
    vt.view().control, look.recentre = hero, class == "CursorCamera"
    vt.camera(vt[class] { target = hero })
    kit.run(vt, 2)
    kit.run(vt, 4, {
      move = function()
        local heading = vt.euler(look.yaw + math.pi - 0.01)
        hero:set { position = hero.position + heading * vt.vec3(0, 0, -5 / 60), rotation = heading }
      end,
      look = function() close(look.yaw, 0, 0.2) end,
    })
  end)
end

test("a cursor still recentres behind a car that the player looked back from", function(vt)
  local look = vt.direction_cursor()
  look:set { reference = vt.target "car", recentre = true, yaw = 3 }
  kit.run(vt, 5, { move = function(time) kit.put(vt, "car", { 0, 0, -20 * time }) end })
  close(look.yaw, 0, 0.01)
end)

in_each_up("it stays down for a jump, and rises for a ledge", function(vt, scene)
  scene.box({ -50, -1, -50 }, { 50, 0, 50 })
  follow(vt, scene)
  local height, began = scene.eye().position.y, vt.time()
  local function jump(time) scene.put { 0, 7.5 * (time - began) * (0.8 - time + began), 0 } end
  kit.run(vt, 0.8, { move = jump, look = function() close(scene.eye().position.y, height, 0.02) end })
  began = vt.time()
  kit.run(vt, 0.4, { move = jump })
  scene.box({ -0.5, 0, -0.5 }, { 0.5, 1.2, 0.5 })
  kit.run(vt, 2)
  close(scene.eye().position.y, height + 1.2, 0.02)
end)

in_each_up("it tilts with a slope", function(vt, scene)
  follow(vt, scene)
  kit.run(vt, 4, { move = function(time) scene.put { 0, time - 0.5, -3 * (time - 0.5) } end })
  close(scene.eye().pitch, -0.25 + 0.6 * math.atan(1 / 3), 0.01)
end)

in_each_up("backed up to a wall, it finds room along the wall", function(vt, scene)
  scene.box({ -50, 0, 4.4 }, { 50, 9, 5 })
  follow(vt, scene, { recentre = false })
  kit.run(vt, 5.5, { move = function(time) scene.put { 0, 0, math.min(2 * (time - 0.5), 4) } end })
  within(vt.camera().boom_length, 2.5, 4.5)
end)

in_each_up("backed into a dead end, it rises", function(vt, scene)
  scene.box({ -9, 0, 4.4 }, { 9, 9, 5 })
  scene.box({ -9, 0, -9 }, { -0.8, 9, 5 })
  scene.box({ 0.8, 0, -9 }, { 9, 9, 5 })
  follow(vt, scene, { recentre = false })
  local steepest = 0
  kit.run(vt, 3, {
    move = function(time) scene.put { 0, 0, math.min(2 * (time - 0.5), 3.5) } end,
    look = function() steepest = math.min(steepest, scene.eye().pitch) end,
  })
  within(steepest, -1.3, -0.4)
end)

in_each_up("its whiskers swing it clear of a wall's end", function(vt, scene)
  scene.box({ -9, 0, 0 }, { -0.7, 9, 0.3 })
  local least = {}
  for whiskers = 0, 1 do
    scene.put { 0, 0, 4 }
    vt.direction_cursor().yaw = 0.001
    follow(vt, scene, { whiskers = whiskers })
    local began = vt.time()
    kit.run(vt, 2, {
      move = function(time)
        local run = 5 * (time - began)
        scene.put { -math.max(run - 5, 0), 0, 4 - math.min(run, 5) }
      end,
      look = function() least[whiskers] = math.min(least[whiskers] or 9, vt.camera().boom_length) end,
    })
  end
  within(least[1], least[0] + 0.3, 4.5)
end)

in_each_up("the player's look acts in full, and the camera takes over later", function(vt, scene)
  follow(vt, scene)
  vt.input.push_mouse(-200, 80)
  kit.run(vt, 0.9)
  close({ scene.eye().yaw, scene.eye().pitch, 0 }, { 0.5, -0.45, 0 })
  kit.run(vt, 7)
  close({ scene.eye().yaw, scene.eye().pitch, 0 }, { 0, -0.25, 0 })
end)

test("rings vary distance and lens with pitch", function(vt)
  local rings = { { pitch = 0, distance = 2, fov = 1 }, { -1, 10, 0.5 } }
  vt.camera(vt.FollowCamera { target = kit.put(vt, "player", { 0, 0, 0 }), rings = rings })
  vt.step(0)
  close({ vt.view().position:distance(HEAD), vt.view().fov, 0 }, { 4, 0.875, 0 })
  kit.raises(function() vt.camera().rings = { { distance = 2 } } end, "rings: item 1", "pitch")
end)

test("a FollowCamera goes on the same from a save, and from a state packet", function(vt)
  local saved, sent = vt.new(), vt.new()
  local function play(world, seconds)
    kit.run(world, seconds, { move = function(time) kit.wander(world, time) end })
  end
  for _, world in ipairs { vt, saved, sent } do
    world.add_box({ -9, 0, -9 }, { 9, 5, 9 })
    if world == vt then world.camera(world.FollowCamera { target = world.target "player" }) end
    play(world, 2)
  end
  assert(saved.restore(vt.save()) and sent.view():unpack_state(vt.view():pack_state()))
  for _, world in ipairs { vt, saved, sent } do
    play(world, 1)
  end
  equal(kit.picture(saved), kit.picture(vt))
  close(sent.view().position, vt.view().position)
end)

test("a portal turns each follower, with its lag, and the player's look", function(first)
  for index = 1, #kit.cameras(first) do
    local plain, turned = first.new(), first.new()
    local portal = first.transform({ 100, 5, 0 }, first.euler(2))
    for _, vt in ipairs { plain, turned } do
      local through = vt.transform()
      local function move(time)
        vt.target("player").transform = through * vt.transform({ 3 * time, 0, 0 }, vt.euler(time / 3))
        vt.input.push_mouse(1, 0)
      end
      vt.camera(kit.cameras(vt)[index])
      kit.run(vt, 1, { move = move })
      if vt == turned then
        through = portal
        local there = portal * vt.target("player").transform
        vt.target("player"):teleport(there.position, there.rotation)
      end
      kit.run(vt, 0.1, { move = move })
    end
    local camera = plain.camera()
    if ({ CursorCamera = 1, FollowCamera = 1, ChaseCamera = 1, ThirdPersonCamera = 1 })[camera.class] or camera.name == "spring" then
      close(turned.view().position, portal * plain.view().position, 2e-3)
      within(kit.angle(turned.view().rotation, portal.rotation * plain.view().rotation), 0, 1e-3)
    end
  end
end)

test("steady_aim keeps the line of aim at a wall behind, and tucks in at one beside", function(vt)
  local hero = kit.put(vt, "player", { 0, 0, 0 })
  vt.camera(vt.CursorCamera { target = hero, distance = 3, shoulder = 0.65, steady_aim = true })
  local target = vt.add_box({ 0.6, 0, -21 }, { 0.7, 4, -20 })
  vt.add_box({ -5, 0, 0.9 }, { 5, 4, 1.2 })
  vt.step(0.1)
  close(vt.view().position, { 0.65, 1.7, 0.694 })
  local point, what, normal = vt.view():aim()
  close(point, { 0.65, 1.7, -20 })
  close(normal, { 0, 0, 1 })
  equal(what, target)
  close(vt.view():aim { range = 5 }, { 0.65, 1.7, -4.306 })
  equal(select("#", vt.view():aim { mask = 2 }), 1)
  vt.add_box({ 0.5, 0, -5 }, { 1, 4, 5 })
  equal(kit.cuts(vt, 0.5), 0)
  close(vt.view().position, { 0.288, 1.7, 0.694 })
end)

test("max_lag, a FlexiCam's heading and a ChaseCamera's yaw_from", function(vt)
  local hero = vt.target "player"
  local function run_with(camera)
    vt.camera(camera)
    kit.run(vt, 2, { move = function(time) kit.put(vt, "player", { 10 * time, 0, 0 }) end })
    return vt.view().position - hero.position, vt.view().direction
  end
  close(run_with(vt.CursorCamera { target = hero, half_life = 1, max_lag = 0.5 }), { -0.5, 1.7, 4 })
  close(select(2, run_with(vt.FlexiCam { target = hero, aim = "heading" })), vt.vec3(0, -1, -5):normalized())
  vt.direction_cursor().yaw = math.pi / 2
  close(run_with(vt.ChaseCamera { target = hero, yaw_from = "source" }), { 3, 1.8, 0 })
end)

test("a view lists its occluders, and fades its control", function(vt)
  local hero = kit.put(vt, "player", { 0, 0, 0 })
  local far, near = vt.add_box({ -1, 0, 1 }, { 1, 4, 2 }), vt.add_box({ -1, 0, 3 }, { 1, 4, 4 })
  vt.add_box({ -1, 0, -0.5 }, { 1, 4, 0.5 }).body = hero
  vt.view().control = hero
  vt.camera(vt.CursorCamera { target = hero, distance = 6, collide = false })
  vt.step(0)
  local found = vt.view().occluders
  assert(#found == 2 and found[1] == near and found[2] == far)
  equal(vt.sweep({ 0, 1, 9 }, { 0, 1, 0 }).collider, near)
  for distance, opacity in pairs { [6] = 1, [0.7] = 0.5, [0.3] = 0 } do
    vt.camera().distance = distance
    vt.step(0)
    close(vt.view().control_opacity, opacity)
  end
end)

test("the stick's curve, smoothing, inversion and scales", function(first)
  local function turn(settings, fps)
    local vt = first.new { quiet = true }
    vt.camera(vt.CursorCamera { target = vt.vec3(), fov = 2 * math.atan(math.tan(math.pi / 6) / 2) })
    vt.step(0)
    vt.direction_cursor():set { dead_zone = 0.2, stick_speed = 1 }
    vt.direction_cursor():set(settings)
    vt.input.push_axis("right_x", -0.6)
    kit.run(vt, 1, { fps = fps })
    return vt.direction_cursor().yaw
  end
  close(turn { stick_curve = 2 }, 0.25)
  close(turn { invert_x = true }, -0.5)
  close(turn { scale_with_zoom = true }, 0.25)
  for _, fps in ipairs { 30, 144 } do
    close(turn({ stick_half_life = 0.5 }, fps), 0.5 * (1 - 0.75 * 0.5 / kit.LN2), 1e-4)
  end
end)

test("a smoothed stick brakes before a pitch limit, and the mouse is not smoothed", function(vt)
  local look = vt.direction_cursor()
  look:set { stick_half_life = 0.1, max_pitch = 0.5, pitch_scale = 0.5 }
  vt.input.push_mouse(0, -80)
  kit.run(vt, 0.5)
  close({ look.pitch, look.idle_time, 0 }, { 0.1, 29 / 60, 0 })
  vt.input.push_axis("right_y", -1)
  kit.run(vt, 0.5)
  within(look.pitch, 0.4, 0.49)
end)

test("the player's input ends an ease of what it moves, and no other", function(vt)
  local look = vt.direction_cursor()
  look:ease({ yaw = 1, pitch = 0.5 }, 0.1)
  kit.run(vt, 0.1)
  kit.run(vt, 1, { move = function() vt.input.push_mouse(4, 0) end })
  close({ look.yaw, look.pitch, 0 }, { -0.1, 0.5, 0 }, 0.01)
end)

test("a script's own foresight, or method, is not taken for a newer property", function(vt)
  local Old = vt.define_camera("FollowCamera", {
    properties = { foresight = 9 },
    update = function(self) return vt.vec3(self.foresight, self:pull_speed(), 0) end,
    pull_speed = function() return 7 end,
  })
  vt.camera(Old {})
  vt.step(0)
  close(vt.view().position, { 9, 7, 0 })
end)
