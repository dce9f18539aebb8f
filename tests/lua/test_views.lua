local kit = require "kit"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within

local LINEAR = { duration = 1, curve = "linear" }

local function show(vt, camera)
  vt.camera(camera)
  vt.step(0)
  return camera
end

test("a ray goes back through the point that was projected", function(vt)
  for _, height in ipairs { 0, 12 } do
    show(vt, vt.FixedCamera { position = { 3, 4, 5 }, look_at = { 0, 0, 0 }, ortho_height = height })
    vt.view():set { x = 100, width = 600 }
    local x, y, depth = vt.view():project { 1, 1, -1 }
    local origin, direction = vt.view():ray(x, y)
    close(origin + direction * (depth / direction:dot(vt.view().direction)), { 1, 1, -1 })
    close({ vt.view():project { 0, 0, 0 } }, { 400, 360, math.sqrt(50) })
  end
end)

test("a blend mixes the lens, follows a Lua curve, and tells of its start and finish", function(vt)
  local events, view = {}, vt.view()
  view.on_blend_start = function(camera) events[#events + 1] = "to " .. camera.name end
  view.on_blend_finish = function() events[#events + 1] = "done" end
  show(vt, vt.FreeCamera { fov = 1 })
  vt.camera(vt.FreeCamera { name = "b", position = { 8, 0, 0 }, fov = 0.6 }, { curve = function(t) return t ^ 3 end })
  vt.spawn(function()
    vt.wait_blend()
    events[#events + 1] = "woke"
  end)
  kit.run(vt, 0.5)
  close({ view.position.x, view.fov, view.blend_progress }, { 1, 0.95, 0.5 })
  view:finish_blend()
  vt.step(0)
  assert(view.cut and view.position.x == 8)
  equal(table.concat(events, ", "), "to b, woke, done")
  kit.raises(function()
    vt.camera(vt.FreeCamera {}, { curve = function() return 1 end })
  end, "start at 0")
end)

test("the outgoing camera stays live unless it is frozen", function(vt)
  local runner = kit.put(vt, "runner", { 0, 0, 0 })
  for freeze, want in pairs { [false] = 5, [true] = 0 } do
    runner.position = { 0, 0, 0 }
    show(vt, runner)
    vt.camera(vt.vec3(0, 0, 0), { curve = "linear", freeze = freeze })
    runner.position = { 10, 0, 0 }
    kit.run(vt, 0.5)
    close(vt.view().position.x, want)
  end
end)

test("however often a blend reverses, it moves at 1 / duration", function(vt)
  local ends = { show(vt, vt.FreeCamera {}), vt.FreeCamera { position = { 10, 0, 0 } } }
  for turn, seconds in ipairs { 0.8, 0.3, 0.2, 0.4, 0.1 } do
    vt.camera(ends[turn % 2 + 1], LINEAR)
    kit.run(vt, seconds)
  end
  close(vt.view().position.x, 4)
end)

test("a hundred interruptions in a row never jump", function(vt)
  local last = show(vt, vt.FreeCamera {}).position
  for index = 1, 100 do
    vt.camera(vt.FreeCamera { position = vt.euler(index * 2) * vt.vec3(0, 0, 10) }, { duration = 2 })
    kit.run(vt, 0.05, {
      look = function()
        within(vt.view().position:distance(last), 0, 0.3)
        last = vt.view().position
      end,
    })
  end
end)

test("a blend near 180 degrees keeps its direction and its horizon", function(vt)
  show(vt, vt.FreeCamera {})
  local behind, last = vt.FreeCamera { yaw = 3 }, vt.view().rotation
  vt.camera(behind, LINEAR)
  kit.run(vt, 1, {
    move = function(time) behind.yaw = 3 + 0.4 * time end,
    look = function()
      within(kit.angle(last, vt.view().rotation), 0.04, 0.07)
      close(vt.view().transform.roll, 0)
      last = vt.view().rotation
    end,
  })
end)

test("an orbit keeps its distance and faces the subject", function(vt)
  show(vt, vt.FixedCamera { position = { 0, 3, 4 }, look_at = { 0, 0, 0 } })
  vt.camera(vt.FixedCamera { position = { 0, 3, -4 }, look_at = { 0, 0, 0 } }, { path = "orbit" })
  kit.run(vt, 1, { look = function() close(vt.view().position + vt.view().direction * 5, { 0, 0, 0 }) end })
end)

test("the projection cuts once between perspective and orthographic", function(vt)
  local cuts = 0
  show(vt, vt.FreeCamera {})
  vt.camera(vt.FreeCamera { ortho_height = 10 }, LINEAR)
  kit.run(vt, 1.2, { look = function() cuts = cuts + (vt.view().cut and 1 or 0) end })
  assert(cuts == 1 and vt.view().ortho_height == 10)
end)

for name, switch in pairs {
  blend = function(vt, camera) vt.camera(camera, LINEAR) end,
  match = function(vt, camera)
    camera:match(vt.view())
    vt.camera(camera)
  end,
} do
  for wall, case in pairs { pillar = { 1, 0 }, wall = { 500, 1 } } do
    test(("a %s through a %s stays clear, with %d cuts"):format(name, wall, case[2]), function(vt)
      local reach, cuts = case[1], 0
      vt.add_box({ -0.5, -500, -reach }, { 0.5, 500, reach })
      show(vt, vt.FixedCamera { position = { -6, 0, 0 } })
      switch(vt, vt.FixedCamera { position = { 6, 0, 0 } })
      kit.run(vt, 3, {
        look = function()
          local eye = vt.view().position
          within(vt.vec3(math.max(math.abs(eye.x) - 0.5, 0), 0, math.max(math.abs(eye.z) - reach, 0)):length(), 0.2, 9)
          cuts = cuts + (vt.view().cut and 1 or 0)
        end,
      })
      equal(cuts, case[2])
      close(vt.view().position, { 6, 0, 0 })
    end)
  end
end

test("a real-time blend runs while the game is paused", function(vt)
  show(vt, vt.FreeCamera {})
  vt.set_time_scale(0)
  vt.camera(vt.vec3(4, 0, 0), { clock = "real", curve = "linear" })
  kit.run(vt, 0.25)
  close(vt.view().position.x, 1)
end)

test("an object moves between control and camera, and between views", function(vt)
  local first, second, drone = vt.view(), vt.View {}, vt.FreeCamera { position = { 1, 2, 3 } }
  local player = kit.put(vt, "player", { 9, 0, 0 })
  first:activate(drone)
  first.control = drone
  assert(drone.view == first and first.scope == drone)
  second.control = drone
  second:activate(player)
  vt.step(0.01)
  assert(first.control == nil and first.camera == nil and drone.view == second)
  close(second.position, { 9, 0, 0 })
  second:destroy()
  first:activate(drone)
  vt.step(0.01)
  close(first.position, { 1, 2, 3 })
end)

test("interests are the control, what the live cameras use, and the fixed list", function(vt)
  show(vt, vt.FlexiCam { target = vt.Offset { source = vt.target "car" } })
  vt.camera(vt.FreeCamera { modifiers = { vt.Compose { target = vt.target "boss" } } }, LINEAR)
  vt.TrackingCamera { name = "dormant", target = vt.target "bird" }
  vt.view().always_interested = { vt.target "flag", vt.target "player" }
  local names = {}
  for index, target in ipairs(vt.view():interests()) do
    names[index] = target.name
  end
  equal(table.concat(names, " "), "player car boss flag")
end)

test("a blend can start before the first frame, unless there is no pose to start from", function(vt)
  vt.camera(vt.FreeCamera { position = { 10, 0, 0 } }, LINEAR)
  local other = vt.View { camera = vt.FreeCamera {} }
  other:activate(vt.FreeCamera { position = { 10, 0, 0 } }, LINEAR)
  kit.run(vt, 0.5)
  close({ vt.view().position.x, other.position.x, 0 }, { 10, 5, 0 })
end)

test("outgoing is the camera that a blend comes from, or that a reversed one leaves", function(vt)
  local a, b = vt.FixedCamera {}, vt.FixedCamera { position = { 5, 0, 0 } }
  vt.camera(a)
  vt.step(0.1)
  vt.camera(b, { duration = 1 })
  vt.step(0.5)
  kit.equal(vt.view().outgoing, a)
  vt.camera(a, { duration = 1 })
  vt.step(0.1)
  kit.equal(vt.view().outgoing, b)
end)

test("a limited blend that is reversed above another keeps the way that it turns", function(vt)
  local function facing(...) return vt.FixedCamera { facing = vt.euler(...) } end
  local first, second, third = facing(0.1, -0.8, -2.8), facing(0.2, 0.2, 0), facing(2, 0.6, -1.6)
  show(vt, first)
  vt.camera(second, { duration = 20 })
  kit.run(vt, 0.5)
  local limited = { duration = 2, max_turn_speed = 5 }
  vt.camera(third, limited)
  kit.run(vt, 0.5)
  local before = vt.view().rotation
  vt.camera(second, limited)
  vt.step(1 / 60)
  within(kit.angle(before, vt.view().rotation), 0, 0.05)
end)
