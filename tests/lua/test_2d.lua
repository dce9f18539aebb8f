local kit = require "kit"
local test, close, within = kit.test, kit.close, kit.within

test("the visible rectangle stays inside the bounds under zoom, rotation and resize", function(vt)
  local camera = vt.Camera2D { bounds = { 0, 0, 3000, 2000 } }
  vt.camera(camera)
  math.randomseed(5)
  for _ = 1, 300 do
    camera.angle = math.random() * 7
    camera:zoom_by(math.random() * 2 - 1.1, 100, 100)
    camera:move_by(math.random(-3000, 3000), math.random(-3000, 3000))
    vt.view():set { width = math.random(100, 2000), height = math.random(100, 2000) }
    vt.step(0.01)
    for corner = 0, 3 do
      local x, y = camera:to_world(corner % 2 * vt.view().width, corner // 2 * vt.view().height)
      within(x, -0.01, 3000.01)
      within(y, -0.01, 2000.01)
    end
  end
end)

test("the view projects as the camera does, with y down", function(vt)
  local camera = vt.Camera2D { x = 50, y = 20, zoom = 2, angle = 0.3 }
  vt.camera(camera)
  vt.step(0)
  local x, y = vt.view():project { 80, 70, 0 }
  local sx, sy = camera:to_screen(80, 70)
  close({ x, y, 0 }, { sx, sy, 0 }, 0.01)
  within(y, 360, 720)
end)

test("a small room can be centred, and rooms ease", function(vt)
  local camera = vt.Camera2D { bounds = { 0, 0, 200, 100 }, bounds_mode = "centre", bounds_half_life = 0.25 }
  vt.camera(camera)
  vt.step(0)
  close({ camera.x, camera.y, camera.zoom }, { 100, 50, 1 })
  camera.bounds = { 200, 0, 400, 100 }
  kit.run(vt, 0.25)
  close(camera.x, 200, 0.01)
end)

test("a drag holds the grabbed point, and then flings", function(vt)
  local camera = vt.Camera2D { zoom = 2, controls = { vt.DragControls {} } }
  vt.camera(camera)
  vt.input.push_mouse(0, 0, 100, 100)
  vt.input.push_key("mouse_left", true)
  vt.step(0)
  local grabbed = camera:to_world(100, 100)
  kit.run(vt, 1, { move = function(time) vt.input.push_mouse(10, 0, 100 + 600 * time, 100) end })
  close(camera:to_world(700, 100), grabbed, 0.01)
  vt.input.push_key("mouse_left", false)
  kit.run(vt, 4)
  close(camera.x, -300 - 300 * 0.15 / kit.LN2, 1)
end)

test("a follower rests in its dead zone", function(vt)
  local hero = kit.put(vt, "hero", { 0, 0, 0 })
  local camera = vt.Camera2D { controls = { vt.FollowControls { target = hero, dead_zone = { 0.2, 0.2 } } } }
  vt.camera(camera)
  vt.step(0.01)
  hero.position = { 200, 70, 0 }
  vt.step(0.01)
  close({ camera.x, camera.y, 0 }, { 72, 0, 0 })
end)

test("a control written in Lua competes by priority", function(vt)
  local Scroll = vt.define_control("Scroll", {
    properties = { speed = 50, priority = 25 },
    update = function(self, dt) return self.speed * dt, 0 end,
  })
  local scroll = Scroll {}
  local camera = vt.Camera2D { controls = { vt.KeyControls {}, scroll } }
  vt.camera(camera)
  vt.input.push_key("down", true)
  kit.run(vt, 1)
  scroll.priority = 5
  kit.run(vt, 1)
  close({ camera.x, camera.y, 0 }, { 50, 200, 0 }, 0.01)
end)

test("only its own button starts a drag, and on_start is called once for it", function(vt)
  local starts = 0
  local camera = vt.Camera2D { controls = { vt.DragControls { on_start = function() starts = starts + 1 end } } }
  vt.camera(camera)
  for index, key in ipairs { "space", "mouse_left" } do
    vt.input.push_mouse(0, 0, 500, 300)
    vt.input.push_key(key, true)
    kit.run(vt, 0.1)
    kit.equal(starts, index - 1)
    vt.input.push_mouse(-100, 0, 400, 300)
    kit.run(vt, 0.1)
    close(camera.x, 100 * (index - 1))
  end
  vt.input.push_key("space", false)
  vt.input.push_mouse(-100, 0, 300, 300)
  kit.run(vt, 0.1)
  close(camera.x, 200)
  kit.equal(starts, 1)
end)

test("each edge scrolls toward itself, faster as the pointer nears it", function(vt)
  for _, case in ipairs { { 0, 360, -600, 0 }, { 16, 360, -300, 0 }, { 1264, 360, 300, 0 }, { 640, 8, 0, -450 }, { 640, 712, 0, 450 } } do
    local camera = vt.Camera2D { controls = { vt.EdgeControls {} } }
    vt.camera(camera)
    vt.input.push_mouse(0, 0, case[1], case[2])
    kit.run(vt, 1)
    close({ camera.x, camera.y, 0 }, { case[3], case[4], 0 }, 15)
  end
end)
