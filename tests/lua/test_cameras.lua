local kit = require "kit"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within
local vantage = require "vantage"

test("every class takes over from every other with no step in pose, lens or velocity", function(first)
  local count = #kit.cameras(first) + 1
  for pair = 0, count * count - 1 do
    local vt = vantage.new()
    local cameras, view, sender = kit.cameras(vt), vt.view(), vt.View {}
    cameras[count] = vt.RemoteCamera {}
    sender:activate(vt.FlexiCam { target = vt.target "player" })
    local from, to = cameras[pair // count + 1], cameras[pair % count + 1]
    local function move(time)
      kit.wander(vt, time)
      if time > 0.05 then assert(cameras[count]:receive(sender:pack())) end
    end
    vt.camera(from)
    kit.run(vt, 1, { move = move, fps = 30 })
    kit.run(vt, 0.001, { move = move, fps = 1000 })
    local earlier = view.position
    kit.run(vt, 0.001, { move = move, fps = 1000 })
    local pose, fov = view.transform, view.fov
    to.settle_half_life = 2
    to:match(view)
    vt.camera(to)
    vt.step(0)
    close(view.position, pose.position, 1e-5)
    close(kit.angle(view.rotation, pose.rotation) + math.abs(view.fov - fov), 0, 1e-5)
    kit.run(vt, 0.001, { move = move, fps = 1000 })
    assert(not view.cut, tostring(from) .. " to " .. tostring(to))
    -- Settling from 40 m away accelerates by 40 * (1.68 / 2)^2 m/s^2, which adds 0.03 m/s in this time.
    close((view.position - pose.position) * 1000, (pose.position - earlier) * 1000, 0.05)
    to.settle_half_life = 0.15
    to:match(view)
    kit.run(vt, 4, { move = move, fps = 30, look = function() assert(not view.cut, tostring(to)) end })
    assert(not to.settling)
  end
end)

test("a camera waits for its target, starts at its goal, and holds when it is gone", function(vt)
  local ghost = vt.target "ghost"
  vt.camera(vt.FlexiCam { target = ghost, half_life = 1 })
  kit.run(vt, 0.1)
  equal(vt.view().position, vt.vec3(0, 0, 0))
  ghost.position = { 100, 0, 0 }
  vt.step(0.01)
  close(vt.view().position, { 100, 2, 5 })
  assert(vt.view().cut)
  vt.camera():destroy()
  kit.run(vt, 0.1)
  close(vt.view().position, { 100, 2, 5 })
  assert(not vt.view().cut)
end)

test("a dormant camera does not step, and wakes with no lag", function(vt)
  local player = kit.put(vt, "player", { 0, 0, 0 })
  local sleeper, awake = vt.FlexiCam { target = player }, vt.FlexiCam { target = player, always_live = true }
  vt.step(0.01)
  assert(awake.live and not sleeper.live)
  player.position = { 50, 0, 0 }
  vt.camera(sleeper)
  vt.step(0.01)
  close(sleeper.position, { 50, 2, 5 })
  within(awake.position.x, 0, 5)
  awake:snap()
  vt.step(0.01)
  close(awake.position, { 50, 2, 5 })
end)

test("a spring overshoots, and max_lag holds", function(vt)
  local player = kit.put(vt, "player", { 0, 0, 0 })
  local spring = vt.FlexiCam { target = player, spring = 0.7, always_live = true }
  local leash = vt.FlexiCam { target = player, half_life = 5, max_lag = 0.25, always_live = true }
  vt.step(0)
  player.position = { 1, 0, 0 }
  local furthest = 0
  kit.run(vt, 3, {
    look = function()
      furthest = math.max(furthest, spring.position.x)
      within(leash.position.x, 0.749, 1)
    end,
  })
  within(furthest, 1.1, 2)
  close(spring.position.x, 1)
end)

test("the sphere grows to hold the near plane's corners", function(vt)
  vt.add_box({ -9, -9, 3 }, { 9, 9, 4 })
  kit.put(vt, "player", { 0, 0, 0 })
  vt.camera().near_clip = 1
  vt.step(0.01)
  local half = math.tan(math.rad(30))
  close(3 - vt.view().position.z, math.sqrt(1 + half ^ 2 + (half * 16 / 9) ^ 2) + 0.005, 0.005)
end)

test("masks and bodies decide what blocks, and a collider can move", function(vt)
  local player, wall = kit.put(vt, "player", { 0, 0, 0 }), vt.add_box({ -9, -9, 2 }, { 9, 9, 3 })
  local function boom()
    vt.camera():snap()
    vt.step(0.01)
    return vt.camera().boom_length
  end
  close(boom(), 1.795, 0.005)
  wall.transform = vt.transform { 0, 0, 1 }
  close(boom(), 2.795, 0.005)
  wall.body = player
  close(boom(), 4)
  vt.camera():set { ignore = {}, collide_mask = 2 }
  close(boom(), 4)
  wall.layer = 6
  close(boom(), 2.795, 0.005)
end)

test("a pivot inside geometry gives a steady pose", function(vt)
  vt.add_box({ -0.1, 1.6, -0.1 }, { 0.1, 1.8, 0.1 })
  kit.put(vt, "player", { 0, 0, 0 })
  vt.step(0.01)
  local first = vt.view().position
  kit.run(vt, 1, { look = function() equal(vt.view().position, first) end })
end)

local function past_posts(vt, settings)
  for x = 2, 20, 1.5 do
    vt.add_box({ x, 0, 2 }, { x + 0.1, 3, 2.1 })
  end
  local player, lengths = vt.target "player", {}
  vt.camera():set(settings)
  kit.run(vt, 4, {
    move = function(time) player.position = { 5 * time, 0, 0 } end,
    look = function(time) lengths[#lengths + 1] = time > 1 and vt.camera().boom_length or nil end,
  })
  return math.min(table.unpack(lengths)), math.max(table.unpack(lengths))
end

test("with a hold time the boom does not pump past a row of posts", function(vt)
  local least, most = past_posts(vantage.new(), {})
  within(most - least, 0.8, 4)
  least, most = past_posts(vt, { hold_time = 0.4 })
  within(most - least, 0, 0.21)
end)

test("it can ignore brief thin occluders", function(vt) close(past_posts(vt, { occluder_time = 0.3 }), 4) end)

test("up can go round a planet with no spin", function(vt)
  local player, view = vt.target "player", vt.view()
  kit.run(vt, 7, {
    move = function(time)
      local turn = vt.euler(0, -time, 0)
      player.transform, view.up = vt.transform(turn * vt.vec3(0, 20, 0), turn), turn * vt.vec3(0, 1, 0)
    end,
    look = function() close(view.position, player.transform * vt.vec3(0, 1.7, 4), 2e-3) end,
  })
end)

test("a ChaseCamera hides the avatar once the eye is inside it", function(vt)
  vt.camera(vt.ChaseCamera { target = kit.put(vt, "player", { 0, 0, 0 }) })
  vt.step(0.01)
  assert(vt.view().show_control)
  vt.direction_cursor().pitch = 1
  kit.run(vt, 1)
  assert(not vt.view().show_control)
end)

test("a ThirdPersonCamera keeps its ideals within their limits", function(vt)
  local camera =
    vt.ThirdPersonCamera { target = kit.put(vt, "player", { 0, 0, 0 }), max_yaw = 1, min_yaw = -1, max_distance = 5 }
  vt.camera(camera)
  vt.input.push_mouse(-5000, 0)
  vt.input.push_wheel(-30)
  kit.run(vt, 2)
  close({ camera.yaw, camera.distance, camera.pitch }, { 1, 5, 0 })
end)

test("a closed path wraps, and tells of each knot once", function(vt)
  local square =
    vt.Path { points = { { 0, 0, 0 }, { 10, 0, 0 }, { 10, 0, 10 }, { 0, 0, 10 } }, closed = true, kind = "linear" }
  local knots = {}
  vt.camera(
    vt.PathCamera { path = square, travel = 1, speed = 10, on_knot = function(index) knots[#knots + 1] = index end }
  )
  kit.run(vt, 5.5)
  close(square.length, 40)
  close(vt.view().position, { 10, 0, 6 })
  close(square:at(25).position, { 5, 0, 10 })
  equal(table.concat(knots, " "), "2 3 4 1 2")
end)

test("a following PathCamera stays on its branch of a hairpin", function(vt)
  local hairpin = vt.Path { points = { { 0, 0, 0 }, { 50, 0, 0 }, { 50, 0, 4 }, { 0, 0, 4 } }, kind = "linear" }
  local runner = kit.put(vt, "runner", { 10, 0, 0 })
  vt.camera(vt.PathCamera { path = hairpin, follow = runner })
  kit.run(vt, 1, { move = function(time) runner.position = { 10 + 5 * time, 0, 3 * time } end })
  close(vt.view().position, { 15, 0, 0 }, 0.01)
end)

test("a teleport and an origin shift leave every class's shot as it was", function(first)
  for index = 1, #kit.cameras(first) do
    local plain, shifted, delta = vantage.new(), vantage.new(), first.vec3(64, -32, 128)
    for _, vt in ipairs { plain, shifted } do
      vt.add_box({ -30, -2, -30 }, { 30, -1, 30 })
      vt.camera(kit.cameras(vt)[index])
      kit.run(vt, 1, { move = function(time) kit.wander(vt, time) end })
    end
    shifted.shift_origin(delta)
    kit.run(plain, 0.5)
    kit.run(shifted, 0.5, { look = function() assert(not shifted.view().cut) end })
    close(shifted.view().position - delta, plain.view().position, 2e-3)

    local before, player = plain.view().position, plain.target "player"
    local followers = "CursorCamera FlexiCam Mix ThirdPersonCamera ChaseCamera Circling FollowCamera ShotCamera"
    local follows = (" " .. followers):find(" " .. plain.camera().class)
    player:teleport(player.position + { 0, 100, 0 })
    plain.step(0)
    if follows and plain.camera().name ~= "fixed" then
      close(plain.view().position, before + { 0, 100, 0 })
      assert(plain.view().cut)
    end
  end
end)

test("Compose keeps its target inside the hard limit, and can move instead of turning", function(vt)
  local hero = kit.put(vt, "hero", { 0, 0, -10 })
  local compose = vt.Compose { target = hero, half_life = 9, limit = { 0.5, 0.5 }, mode = "move" }
  vt.camera(vt.FreeCamera { modifiers = { compose } })
  kit.run(vt, 1, { move = function(time) hero.position = { 20 * time, 0, -10 } end })
  close(vt.view():project(hero.position), 0.75 * 1280, 0.5)
  close(vt.view().direction, { 0, 0, -1 })
end)

test("FrameGroup can zoom, and Confine keeps the eye in a concave polygon", function(vt)
  local group = vt.Group { members = { { target = vt.vec3(2, 0, -18), radius = 5 } } }
  local corner = vt.Confine { polygon = { { 0, 0 }, { 9, 0 }, { 9, 2 }, { 2, 2 }, { 2, 9 }, { 0, 9 } } }
  vt.camera(
    vt.FreeCamera { position = { 2, 0, 2 }, modifiers = { vt.FrameGroup { group = group, fill = 1, mode = "zoom" } } }
  )
  vt.step(0.01)
  close(vt.view().fov, 2 * math.asin(5 / 20))
  vt.camera(vt.FreeCamera { position = { 7, 1, 4 }, modifiers = { corner } })
  vt.step(0.01)
  close(vt.view().position, { 7, 1, 2 })
end)

test("shake leaves steady alone, falls off with distance, and can be turned off", function(vt)
  local view, far = vt.view(), vt.View { camera = vt.FreeCamera { position = { 11, 0, 0 } } }
  vt.camera(vt.FreeCamera { modifiers = { vt.Noise { position = { 0.5, 0, 0 } } } })
  vt.impulse { position = { 0, 0, 0 }, strength = { 0, 1, 0 }, radius = 10, duration = 1 }
  local x, y = 0, 0
  kit.run(vt, 0.9, {
    look = function()
      x, y = math.max(x, math.abs(view.position.x)), math.max(y, math.abs(view.position.y))
      equal(view.steady.position, vt.vec3(0, 0, 0))
      equal(far.position, vt.vec3(11, 0, 0))
    end,
  })
  within(x, 0.01, 0.5)
  within(y, 0.5, 1)
  view.shake_scale = 0
  vt.step(0.01)
  equal(view.position, vt.vec3(0, 0, 0))
end)

test("a TrackingCamera whose target has gone can still be moved", function(vt)
  vt.camera(vt.TrackingCamera { position = { 0, 3, 9 }, target = kit.put(vt, "bird", { 0, 0, 0 }) })
  vt.step(0.1)
  vt.target("bird"):destroy()
  vt.camera().position = { 4, 4, 4 }
  vt.step(0.1)
  close(vt.view().position, { 4, 4, 4 })
end)

test("a CursorCamera that turns with a game object stops when the game does", function(vt)
  local turret = kit.put(vt, "turret", { 0, 0, 0 })
  vt.camera(vt.CursorCamera { target = turret, source = turret, turn_half_life = 0.5 })
  vt.step(0.1)
  kit.put(vt, "turret", { 0, 0, 0 }, 0.4)
  kit.run(vt, 0.2)
  vt.set_time_scale(0)
  local yaw = vt.view().transform.yaw
  kit.run(vt, 1)
  kit.within(yaw, 0.05, 0.3)
  close(vt.view().transform.yaw, yaw, 1e-6)
end)

test("first person has the camera's modifiers and interests", function(vt)
  local Lift = vt.define_modifier("Lift", { update = function(_, pose) return vt.transform { 0, 1, 0 } * pose end })
  vt.view():set { control = kit.put(vt, "player", { 0, 0, 0 }), first_person = true }
  vt.camera(vt.TrackingCamera { target = kit.put(vt, "boss", { 9, 0, 0 }), modifiers = { Lift {} } })
  vt.step(0.1)
  close(vt.view().position, { 0, 2.7, 0 })
  assert(vt.view():interests()[2].name == "boss")
end)

test("an Animation holds its first and last poses beyond its keys", function(vt)
  local track = vt.Animation { keys = { { 1, vt.vec3(1, 0, 0) }, { 2, vt.vec3(2, 0, 0) }, { 4, vt.vec3(8, 0, 0) } }, speed = 0 }
  for time, x in pairs { [0] = 1, [1.5] = 1.5, [3] = 5, [4] = 8, [9] = 8 } do
    track.time = time
    close(track.position, { x, 0, 0 })
  end
end)

test("a TrackingCamera faces a target that comes late at once, with no lag", function(vt)
  vt.camera(vt.TrackingCamera { target = vt.target "late", half_life = 5 })
  kit.run(vt, 0.1)
  kit.put(vt, "late", { 9, 0, 0 })
  vt.step(1 / 60)
  close(vt.view().direction, { 1, 0, 0 })
  equal(vt.view().cut, true)
end)
