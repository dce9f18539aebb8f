-- The FollowCamera, aiming and portals.
local kit = require "kit"
local in_each_up = require "scenes"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within

local HEAD = { 0, 1.7, 0 }

local function follow(vt, scene, settings)
  settings = settings or {}
  settings.target = scene.hero
  vt.camera(vt.FollowCamera(settings))
  kit.run(vt, 0.5)
  return vt.camera()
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

-- The hero runs at 5 m/s, this far round from the way that the picture faces, as far as `limit` lets him.
local function hold_stick(vt, scene, angle, limit)
  return function()
    local way = vt.euler(vt.direction_cursor().yaw + angle)
    scene.put(limit(scene.place() + way * vt.vec3(0, 0, -5 / 60)))
  end
end

in_each_up("a wall beside a runner does not steer him", function(vt, scene)
  scene.box({ 0.8, 0, -100 }, { 3, 5, 20 })
  follow(vt, scene)
  kit.run(vt, 6, { move = hold_stick(vt, scene, 0, function(to) return to end) })
  close(scene.place(), { 0, 0, -30 }, 0.01)
end)

in_each_up("held back into a wall by a body that does not turn, it gets out of the head", function(vt, scene)
  scene.box({ -200, 0, 8 }, { 200, 8, 9 })
  local camera = follow(vt, scene)
  local turning = 0
  kit.run(vt, 6, {
    move = hold_stick(vt, scene, math.pi, function(to) return { to.x, 0, math.min(to.z, 7.5) } end),
    look = function(time)
      within(camera.boom_length, time > 3.5 and 2 or 0.45, 4.51) -- a straight boom has 0.3
      within(math.abs(scene.eye().yaw), turning - 1e-3, 1.7) -- it never turns back
      turning = math.abs(scene.eye().yaw)
    end,
  })
end)

in_each_up("it goes behind the way that a body which never turns last ran", function(vt, scene)
  follow(vt, scene, { leash = 0 })
  kit.run(vt, 5, { move = function(time) scene.put { -5 * math.min(time - 0.5, 1), 0, 0 } end })
  close(scene.eye().yaw, math.pi / 2)
end)

for _, is_stepped in ipairs { false, true } do
  in_each_up("stairs tilt it smoothly" .. (is_stepped and ", when the feet go up in steps" or ""), function(vt, scene)
    for step = 0, 60 do scene.box({ -2, -1, -60 }, { 2, 0.2 * step, step == 0 and 9 or -0.35 * step }) end
    follow(vt, scene)
    local pitch = scene.eye().pitch
    kit.run(vt, 4, {
      move = function(time)
        local steps = 4 * (time - 0.5) / 0.35
        scene.put { 0, 0.2 * (is_stepped and math.floor(steps) or steps), -0.35 * steps }
      end,
      look = function(time)
        close(scene.eye().pitch, pitch, math.rad(time > 3 and 4 or 20) / 60)
        pitch = scene.eye().pitch
      end,
    })
    close(pitch, -0.25 + 0.6 * math.atan(0.2 / 0.35), 0.02)
  end)
end

in_each_up("it catches up with a steady climb gradually", function(vt, scene)
  scene.box({ -50, -1, -50 }, { 50, 0, 50 })
  follow(vt, scene)
  local height = scene.eye().position.y
  kit.run(vt, 5, {
    move = function(time) scene.put { 0, 2 * (time - 0.5), 0 } end,
    look = function(time)
      local speed = (scene.eye().position.y - height) * 60
      within(speed, time > 1.5 and 1.99 or -1e-3, time > 3.5 and 2.01 or 3.2)
      height = scene.eye().position.y
    end,
  })
end)

in_each_up("being carried by its base is neither running nor jumping", function(vt, scene)
  local deck = vt.target "deck"
  deck.transform, scene.hero.base = scene.turn, deck
  follow(vt, scene)
  local offset = scene.eye().position
  kit.run(vt, 4, {
    move = function(time)
      scene.put { 4 * math.sin(time - 0.5), 3 * (time - 0.5), 0 }
      deck.position = scene.hero.position
    end,
    look = function() close(scene.eye().position - scene.place(), offset) end,
  })
end)

test("it turns with a turning deck, and still swings in behind a run across it", function(vt)
  local hero, deck = kit.put(vt, "player", { 3, 0, 0 }), kit.put(vt, "deck", { 0, 0, 0 })
  hero.base = deck
  vt.camera(vt.FollowCamera { target = hero })
  vt.step(0)
  local function move(time)
    kit.put(vt, "deck", { 10 * time, 0, 0 }, 0.2 * time)
    hero.transform = deck.transform * vt.transform { 3 + 5 * math.max(time - 3, 0), 0, 0 }
  end
  kit.run(vt, 3, { move = move, look = function(time) close(vt.view().transform.yaw, 0.2 * time, 0.015) end })
  kit.run(vt, 4, { move = move })
  close(vt.view().transform.yaw, 1.4 - math.pi / 2, 0.03)
end)

test("recentre = false keeps the player's pitch", function(vt)
  vt.camera(vt.FollowCamera { target = kit.put(vt, "player", { 0, 0, 0 }), recentre = false })
  vt.step(0)
  vt.input.push_mouse(-100, -200)
  kit.run(vt, 5)
  close({ vt.view().transform.yaw, vt.view().transform.pitch, 0 }, { 0.25, 0.25, 0 })
end)

test("a blend into it takes the look by its share of the picture", function(vt)
  local hero, look = kit.put(vt, "player", { 0, 0, 0 }), vt.direction_cursor()
  look.pitch = 0.4
  vt.camera(vt.CursorCamera { target = hero })
  vt.step(0)
  vt.camera(vt.FollowCamera { target = hero }, 2)
  kit.run(vt, 2.5, { look = function() close(look.pitch, 0.4 - 0.65 * vt.view().blend_weight, 1e-4) end })
end)

test("in a Mix it turns the look by its weight, and unseen it does not", function(first)
  for _, weight in ipairs { 0, 0.25, 1 } do
    local vt = first.new()
    local hero = kit.put(vt, "player", { 0, 0, 0 })
    local follower = vt.FollowCamera { target = hero }
    vt.FollowCamera { name = "unseen", target = hero, leash = 3, always_live = true }
    vt.camera(vt.Mix { cameras = { vt.CursorCamera { target = hero }, follower }, weights = { 1 - weight, weight } })
    kit.run(vt, 2, { move = function(time) hero.position = { 5 * time, 0, 0 } end })
    within(follower.transform.yaw, -1.6, -1.2)
    close(vt.direction_cursor().yaw, weight * follower.transform.yaw)
  end
end)

test("it turns only the look of its own view", function(vt)
  local hero = kit.put(vt, "player", { 0, 0, 0 })
  local second = vt.View { camera = vt.FollowCamera { target = hero } }
  vt.camera(vt.Mix { cameras = { second.camera } })
  kit.run(vt, 2, { move = function(time) hero.position = { 5 * time, 0, 0 } end })
  close(second.direction_cursor.yaw, second.transform.yaw)
  equal(vt.direction_cursor().yaw, 0)
end)

test("it keeps within the look's limits of yaw", function(vt)
  vt.direction_cursor():set { min_yaw = -0.5, max_yaw = 0.5 }
  vt.camera(vt.FollowCamera { target = vt.target "player" })
  kit.run(vt, 2, { move = function(time) kit.put(vt, "player", { 5 * time, 0, 0 }) end })
  close({ vt.view().transform.yaw, vt.direction_cursor().yaw, 0 }, { -0.5, -0.5, 0 })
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
