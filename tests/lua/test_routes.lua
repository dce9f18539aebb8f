-- Blends that find their way, and keep their subject.
local kit = require "kit"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within

-- A low hall, with a wall across it whose one door is far to the side.
local function hall(vt, door_width)
  vt.add_box({ -15, -1, -15 }, { 15, 0, 15 })
  vt.add_box({ -15, 3, -15 }, { 15, 4, 15 })
  vt.add_box({ -15, 0, -15 }, { 15, 3, 15 })
  vt.add_box({ -15, 0, -0.2 }, { 9.1, 3, 0.2 })
  vt.add_box({ 9.1 + (door_width or 1.2), 0, -0.2 }, { 15, 3, 0.2 })
end

local function stand(vt, position) return vt.FreeCamera { position = position, collide = true } end

local function cross_hall(vt, blend)
  vt.camera(stand(vt, { 0, 1.5, 3 }))
  kit.run(vt, 0.1)
  vt.camera(stand(vt, { 0, 1.5, -3 }), blend or 3)
end

--- Returns the cuts, the largest change of step and the fastest speed. The eye must never touch or cross a wall.
local function watch(vt, seconds, options)
  local eye, last_step, lurch, fastest = vt.view().position, nil, 0, 0
  options = options or {}
  local cuts = kit.cuts(vt, seconds, {
    fps = options.fps,
    move = options.move,
    look = function(time)
      local step = vt.view().position - eye
      assert(vt.view().cut or not vt.sweep(eye, eye + step), "it went through a wall")
      assert(not vt.sweep(eye + step, eye + step * 1.001, 0.19), "it is in a wall")
      lurch, fastest = math.max(lurch, step:distance(last_step or step)), math.max(fastest, step:length() * 60)
      eye, last_step = eye + step, step
      if options.look then options.look(time) end
    end,
  })
  return cuts, lurch, fastest
end

-- A narrow door takes a second search, on a finer grid.
for width, seconds in pairs { [1.2] = 3.1, [0.6] = 4.5 } do
  test(("a blend finds a door of %g m, smoothly"):format(width), function(vt)
    hall(vt, width)
    cross_hall(vt)
    local cuts, lurch = watch(vt, seconds)
    equal(cuts, 0)
    within(lurch, 0, 0.15 * 1.2 / width)
    close(vt.view().position, { 0, 1.5, -3 })
    assert(not vt.view().routing)
  end)
end

test("it keeps clear of the jambs, looks where it is going, and ends as its camera looks", function(vt)
  hall(vt, 3)
  cross_hall(vt, 4)
  local nearest = 9
  watch(vt, 5, {
    look = function(time)
      local eye = vt.view().position
      nearest = math.min(nearest, eye:distance { 9.1, eye.y, math.max(-0.2, math.min(eye.z, 0.2)) })
      if math.abs(time - 1.3) < 0.01 then within(vt.view().direction.x, 0.7, 1) end
    end,
  })
  within(nearest, 0.35, 1.5)
  close(vt.view().direction, { 0, 0, -1 }, 0.01)
end)

test("a blend goes up through a hatch, at any frame rate", function(first)
  for _, fps in ipairs { 20, 240 } do
    local vt = first.new { quiet = true }
    vt.add_box({ -8, 0, -8 }, { 8, 6, 8 })
    for _, box in ipairs { { -8, -8, 5, 8 }, { 6, -8, 8, 8 }, { 5, -8, 6, 4 }, { 5, 5, 6, 8 } } do
      vt.add_box({ box[1], 2.9, box[2] }, { box[3], 3.1, box[4] })
    end
    vt.camera(stand(vt, { 0, 1.5, 0 }))
    vt.step(0)
    vt.camera(stand(vt, { 0, 4.5, 0 }), 3)
    equal(watch(vt, 3.5, { fps = fps }), 0)
    close(vt.view().position, { 0, 4.5, 0 })
  end
end)

test("a settle finds its way too", function(vt)
  hall(vt)
  vt.camera(stand(vt, { 0, 1.5, 3 }))
  kit.run(vt, 0.1)
  local camera = vt.CursorCamera { target = vt.vec3(0, 0, -8) }
  camera:match(vt.view())
  vt.camera(camera)
  equal(watch(vt, 3), 0)
  close(vt.view().position, { 0, 1.7, -4 })
end)

test("both ends may run", function(vt)
  hall(vt)
  local function run(time)
    kit.put(vt, "a", { -2 * time, 0, 6 })
    kit.put(vt, "b", vt.vec3(0, 0, -9) + vt.euler(time) * vt.vec3(4, 0, 0))
  end
  vt.camera(vt.CursorCamera { target = vt.target "a" })
  kit.run(vt, 0.5, { move = run })
  vt.camera(vt.CursorCamera { target = vt.target "b", distance = 2 }, 3)
  local cuts, lurch = watch(vt, 3.2, { move = run })
  equal(cuts, 0)
  within(lurch, 0, 0.15)
  close(vt.view().position, vt.camera().position)
end)

test("a blend that is called back, or sent on, goes by a way of its own", function(first)
  for _, goal in ipairs { "back", "on" } do
    local vt = first.new { quiet = true }
    hall(vt)
    cross_hall(vt)
    local start = vt.view().outgoing
    watch(vt, 2)
    vt.camera(goal == "back" and start or stand(vt, { -9, 1, 9 }), 3)
    local cuts, lurch = watch(vt, 3.5)
    equal(cuts, 0)
    within(lurch, 0, 0.2)
    close(vt.view().position, vt.camera().position)
  end
end)

test("when the door closes it takes another, or cuts once if there is none", function(first)
  for wanted_cuts = 0, 1 do
    local vt = first.new { quiet = true }
    vt.add_box({ -12, 0, -6 }, { 12, 3, 6 })
    vt.add_box({ wanted_cuts == 0 and -10 or -12, 0, -0.2 }, { 6, 3, 0.2 })
    cross_hall(vt, 4)
    watch(vt, 0.8)
    within(vt.view().position.x, 0.1, 5)
    vt.add_box({ 6, 0, -0.2 }, { 12, 3, 0.2 })
    equal(watch(vt, 4), wanted_cuts)
    close(vt.view().position, { 0, 1.5, -3 })
  end
end)

test("a blend into a sealed room cuts once, early", function(vt)
  vt.add_box({ -2, 0, -5 }, { 2, 3, -1 })
  cross_hall(vt, 10)
  local forced = false
  equal(watch(vt, 3, { look = function() forced = forced or vt.view().forced_cut end }), 1)
  assert(forced and not vt.view().blending)
end)

test("a small budget makes it late, and not unsafe", function(vt)
  hall(vt)
  vt.view().route_budget = 8
  cross_hall(vt, 1)
  equal(watch(vt, 1.1), 0)
  assert(vt.view().routing and not vt.view().blending)
  equal(watch(vt, 20), 0)
  close(vt.view().position, { 0, 1.5, -3 })
end)

test("a route goes on the same from a save, even while it is planned, and after an origin shift", function(first)
  for _, seconds in ipairs { 0.02, 1.5 } do
    local vt, saved, shifted = first.new { quiet = true }, first.new { quiet = true }, first.new { quiet = true }
    for _, world in ipairs { vt, saved, shifted } do
      hall(world)
      if world ~= saved then cross_hall(world) end
      kit.run(world, seconds)
    end
    assert(saved.restore(vt.save()))
    shifted.shift_origin { 64, 0, 0 }
    for _ = 1, 60 do
      for _, world in ipairs { vt, saved, shifted } do
        world.step(1 / 60)
      end
      equal(kit.picture(saved), kit.picture(vt))
      close(shifted.view().position, vt.view().position + { 64, 0, 0 }, 0.05)
    end
  end
end)

test("a blend whose line is clear is as it is without walls", function(vt)
  local bare = vt.new()
  hall(vt)
  for _, world in ipairs { vt, bare } do
    world.camera(stand(world, { -9, 1, 0.5 }))
    world.step(0)
    world.camera(stand(world, { 9, 2, 0.5 }), 1)
    kit.run(world, 0.4)
  end
  equal(kit.picture(vt), kit.picture(bare))
end)

test("max_speed and max_turn_speed lengthen a blend, on a route too", function(vt)
  vt.camera(vt.FreeCamera {})
  vt.step(0)
  vt.camera(vt.FreeCamera { position = { 100, 0, 0 } }, { duration = 0.001, max_speed = 30 })
  within(select(3, watch(vt, 5.05)), 29.9, 30.01)
  close(vt.view().position.x, 100)

  vt.camera(vt.transform({ 100, 0, 0 }, vt.euler(2)), { max_turn_speed = 1, curve = "linear" })
  kit.run(vt, 1.5)
  close({ vt.view().transform.yaw, vt.view().blend_weight, 0 }, { 1.5, 0.75, 0 })

  hall(vt)
  cross_hall(vt, { max_speed = 6 })
  within(select(3, watch(vt, 8)), 4, 6.01)
  close(vt.view().position, { 0, 1.5, -3 })
end)

for _, path in ipairs { "line", "orbit" } do
  for name, far in pairs { beside = { 20, 5, 0 }, opposite = { 0, 0, -12 } } do
    test(("a subject keeps its place and size, from %s by %s"):format(name, path), function(vt)
      local function filming(position, x)
        local fov = 2 * math.atan(1 / vt.vec3(position):length())
        return vt.FixedCamera { position = position, fov = fov, modifiers = { vt.Compose { target = vt.vec3(), screen = { x, 0.5 } } } }
      end
      vt.camera(filming({ 0, 0, 4 }, 0.4))
      vt.step(0)
      vt.camera(filming(far, 0.6), { aim = "subject", path = path })
      local cuts = kit.cuts(vt, 1.2, {
        look = function()
          local view = vt.view()
          local x, y, depth = view:project { 0, 0, 0 }
          close({ x, y, 0 }, { 1280 * (0.4 + 0.2 * view.blend_weight), 360, 0 }, 0.5)
          close(depth * math.tan(view.fov / 2), 1, 0.01)
          close(view.transform.roll, 0)
        end,
      })
      equal(cuts, 0)
    end)
  end
end

test("with two subjects, one or none, aim = subject is smooth and ends where it should", function(vt)
  local cameras = {
    vt.FixedCamera { position = { 0, 1, 5 }, look_at = vt.vec3(0, 0, 0) },
    vt.FixedCamera { position = { 9, 4, 5 }, look_at = vt.vec3(20, 0, 0), fov = 0.5 },
    vt.FreeCamera { position = { 20, 0, 9 } },
    vt.FreeCamera { position = { 0, 0, 9 } },
    vt.FixedCamera { position = { 0, 30, 20 }, look_at = vt.vec3(0, 0, 20) },
  }
  vt.camera(cameras[1])
  vt.step(0)
  for index = 2, #cameras + 1 do
    local last = vt.view().rotation
    vt.camera(cameras[index] or cameras[1], { aim = "subject", duration = 2 })
    kit.run(vt, 2, {
      look = function()
        within(kit.angle(last, vt.view().rotation), 0, 0.06)
        last = vt.view().rotation
      end,
    })
    close(vt.view().direction, vt.camera().direction)
  end
end)

test("a blend to a camera with no subject keeps the one that both can see", function(vt)
  local hero = kit.put(vt, "hero", { 0, 0, 0 })
  local wide = vt.FixedCamera { position = { 30, 0, 5 }, facing = vt.euler(math.pi / 2) }
  vt.camera(vt.FixedCamera { position = { 0, 0, 3 }, look_at = hero })
  vt.step(0.1)
  vt.camera(wide, { duration = 1, aim = "subject", curve = "linear" })
  vt.step(0.5)
  local halfway = vt.view():project(hero.position)
  vt.step(0.6)
  kit.close(halfway, (640 + vt.view():project(hero.position)) / 2, 1)
end)

test("max_speed holds on a route whose goal is moving away", function(vt)
  hall(vt)
  local goal = kit.put(vt, "goal", { 0, 1.5, -3 })
  vt.camera(stand(vt, { 0, 1.5, 3 }))
  kit.run(vt, 0.1)
  vt.camera(vt.FlexiCam { target = goal, offset = { 0, 0, 0.5 }, half_life = 0 }, { duration = 0.5, max_speed = 6 })
  local cuts, _, fastest = watch(vt, 10, { move = function(time) goal.position = { -math.min(2 * time, 12), 1.5, -3 } end })
  equal(cuts, 0)
  within(fastest, 4, 6.01)
  close(vt.view().position, vt.camera().position)
end)

test("a save at any frame of planning goes on the same, beside a collider that moves", function(first)
  local function build()
    local vt = first.new()
    hall(vt)
    vt.view().route_budget = 60
    local crate = vt.add_box({ -0.6, 0, -0.6 }, { 0.6, 3, 0.6 })
    return vt, function(frame)
      crate.transform = vt.transform { 2 + frame * 0.1, 0, 1.2 }
      vt.step(1 / 60)
    end
  end
  for saved_at = 1, 22, 3 do
    local vt, step = build()
    local twin, step_twin = build()
    cross_hall(vt)
    for frame = 1, saved_at do step(frame) end
    assert(twin.restore(vt.save()) and twin.restore(twin.save()))
    for frame = saved_at + 1, 120 do
      step(frame)
      step_twin(frame)
      equal(kit.picture(twin), kit.picture(vt))
    end
  end
end)

test("a blend from an eye that lies exactly in the floor lifts it out", function(vt)
  hall(vt)
  vt.camera(vt.FreeCamera { position = { 0, 0, 3 }, collide = false })
  kit.run(vt, 0.1)
  local goal = stand(vt, { 0, 1.5, -3 })
  vt.camera(goal, 3)
  kit.run(vt, 1, { look = function() within(vt.view().position.y, goal.collide_radius, 3) end })
end)

test("an eye that is driven into the crease of two walls runs along it", function(vt)
  for side = -1, 1, 2 do
    vt.add_box({ -50, -50, -1 }, { 50, 50, 0 }).transform = vt.transform({ 0, 0, -2 }, vt.euler(side * 1.1))
  end
  local camera = stand(vt, { 0, 0, -1.5 })
  vt.camera(camera)
  vt.step(0.1)
  camera.position = { 0.1, 0.15, -1.7 }
  vt.step(1 / 60)
  close(vt.view().position, { 0, 0.15, -2 + 0.206 / math.cos(1.1) }, 0.005)
end)

test("a route cuts across the trail of a goal that goes out and comes back", function(vt)
  hall(vt)
  cross_hall(vt, 6)
  local goal, furthest = vt.camera(), 0
  local function move(time) goal.position = { 0, 1.5, -3 - 10 * math.sin(math.pi * math.min(time - 0.1, 2) / 2) } end
  equal(watch(vt, 6.5, { move = move, look = function() furthest = math.max(furthest, -vt.view().position.z) end }), 0)
  within(furthest, 2.9, 4)
end)

test("an eye that was moving coasts on while its route is planned, whichever way it went", function(first)
  for _, velocity in ipairs { { 2, 0, 0 }, { -2, 0, 0 }, { 0, 0.5, 0 }, { 0, 0, 2 } } do
    local vt = first.new()
    local moving = vt.FixedCamera { position = { 0, 1.5, 3 }, collide = true }
    hall(vt)
    vt.view().route_budget = 20
    vt.camera(moving)
    kit.run(vt, 0.5, { move = function(time) moving.position = vt.vec3(velocity) * time + { 0, 1.5, 3 } end })
    local from = vt.view().position
    vt.camera(stand(vt, { 0, 1.5, -3 }), 3)
    kit.run(vt, 0.12)
    close(vt.view().position - from, vt.vec3(velocity) * (0.06 / kit.LN2), 0.02)
  end
end)
