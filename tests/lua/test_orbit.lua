-- The OrbitCamera, and touch.
local kit = require "kit"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within

local function orbit(vt, settings)
  local camera = vt.OrbitCamera(settings)
  vt.camera(camera)
  vt.step(0.01)
  return camera
end

local function drag(vt, button, dx, dy)
  vt.input.push_mouse(0, 0, 640, 360)
  vt.input.push_key(button, true)
  for step = 1, 10 do
    vt.input.push_mouse(dx / 10, dy / 10, 640 + dx * step / 10, 360 + dy * step / 10)
    vt.step(1 / 60)
  end
  vt.input.push_key(button, false)
end

local function pixel_of(vt, point)
  local x, y = vt.view():project(point)
  return { x, y, 0 }
end

for _, height in ipairs { 0, 8 } do
  local lens = height > 0 and ", in orthographic" or ""

  test("the wheel dollies toward the pointer" .. lens, function(vt)
    local camera = orbit(vt, { ortho_height = height })
    local before = pixel_of(vt, { 2, 1, 0 })
    vt.input.push_mouse(0, 0, before[1], before[2])
    vt.input.push_wheel(3)
    kit.run(vt, 1)
    close(pixel_of(vt, { 2, 1, 0 }), before, 0.1)
    close(height > 0 and camera.ortho_height / 8 or camera.distance / 10, 1.15 ^ -3)
  end)

  test("a pan keeps the point under the pointer" .. lens, function(vt)
    orbit(vt, { yaw = 1, pitch = -0.5, ortho_height = height })
    drag(vt, "mouse_right", 200, -90)
    kit.run(vt, 1)
    close(pixel_of(vt, { 0, 0, 0 }), { 840, 270, 0 }, 0.1)
  end)

  test("fit_box shows all of a box, tightly" .. lens, function(vt)
    orbit(vt, { yaw = 0.7, pitch = -0.4, ortho_height = height }):fit_box({ 10, 0, 0 }, { 30, 4, 6 })
    kit.run(vt, 2)
    local furthest = 0
    for corner = 0, 7 do
      local at = pixel_of(vt, { 10 + corner % 2 * 20, corner // 2 % 2 * 4, corner // 4 * 6 })
      furthest = math.max(furthest, math.abs(at[1] / 640 - 1), math.abs(at[2] / 360 - 1))
    end
    close(furthest, 1, 0.005)
  end)
end

test("it spins on after a release, and then rests", function(vt)
  local camera = orbit(vt, {})
  equal(camera.resting, true)
  drag(vt, "mouse_left", -60, 0)
  local released = camera.yaw
  close(released, 2 * math.pi / 12, 0.01)
  kit.run(vt, 0.1)
  equal(camera.resting, false)
  kit.run(vt, 4)
  within(camera.yaw - released, 0.1, 1)
  equal(camera.resting, true)
end)

test("limits hold, and buttons can be changed", function(vt)
  local limits = { max_yaw = 0.3, min_pitch = -0.2, min_distance = 9, max_point = { 1, 1, 1 } }
  local camera = orbit(vt, limits)
  camera:set { orbit_button = "mouse_right", pan_button = "mouse_left", point = { 5, 0, 0 } }
  drag(vt, "mouse_right", -300, 300)
  vt.input.push_wheel(9)
  kit.run(vt, 2)
  close({ camera.yaw, camera.pitch, camera.distance }, { 0.3, -0.2, 9 })
  within(camera.point.x, 0, 1)
end)

test("with collide, it stops at a wall", function(vt)
  vt.add_box({ -9, -9, 4 }, { 9, 9, 5 })
  orbit(vt, { collide = true })
  within(vt.view().position.z, 3, 3.8)
end)

test("one finger orbits, and two dolly", function(vt)
  local camera = orbit(vt, { inertia = 0 })
  local touch = vt.input.push_touch
  touch(5, "down", 600, 360)
  touch(5, "move", 540, 360)
  touch(6, "down", 740, 360)
  touch(5, "move", 440, 360)
  touch(6, "move", 840, 360)
  kit.run(vt, 1)
  close({ camera.yaw, camera.distance, 0 }, { math.pi / 6, 5, 0 }, 0.01)
end)

test("a finger turns a DirectionCursor, unless a personality takes it", function(vt)
  local script = "return { on_touch = function(e) vt.params.seen = e.phase .. e.id return vt.params.take end }"
  assert(vt.load(kit.script(script)))
  vt.camera(vt.CursorCamera { target = kit.put(vt, "player", { 0, 0, 0 }) })
  vt.input.push_touch(4, "down", 600, 300)
  vt.input.push_touch(4, "move", 500, 300)
  kit.run(vt, 0.1)
  local yaw = vt.view().direction_cursor.yaw
  within(yaw, 0.05, 2)
  vt.params.take = true
  vt.input.push_touch(4, "move", 400, 300)
  kit.run(vt, 0.1)
  equal(vt.view().direction_cursor.yaw, yaw)
  equal(vt.params.seen, "move4")
  kit.raises(function() vt.input.push_touch(1, "hover", 0, 0) end, "hover")
end)

test("only an orthographic camera may have its near plane behind its eye", function(vt)
  vt.camera(vt.FixedCamera { ortho_height = 5, near_clip = -20 })
  vt.step(0.01)
  equal(vt.view().near_clip, -20)
  kit.raises(function() vt.FixedCamera { near_clip = -20 } end, "near_clip")
end)

test("a turn goes the whole way round, and stops at a limit", function(vt)
  local camera = orbit(vt, { half_life = 0.2 })
  local turned, last = 0, 0
  camera:turn_by(5 * math.pi, -0.2)
  kit.run(vt, 5, { look = function()
    local yaw = math.atan(vt.view().position.x, vt.view().position.z)
    turned, last = turned + (yaw - last + math.pi) % (2 * math.pi) - math.pi, yaw
  end })
  close(turned, 5 * math.pi, 0.01)
  close(camera.pitch, -0.2)
  camera:set { yaw = 0, min_yaw = -1, max_yaw = 1 }
  camera:turn_by(9)
  close(camera.yaw, 1)
end)

test("with a focal offset, a dolly still holds what is under the pointer", function(vt)
  local camera = orbit(vt, { focal_offset = { 2, 1, 0 }, half_life = 0 })
  close(camera.position, { 2, 1, 10 })
  local pixel = pixel_of(vt, { -1, 2, 0 })
  vt.input.push_mouse(0, 0, pixel[1], pixel[2])
  vt.input.push_wheel(3)
  vt.step(0.1)
  within(camera.distance, 6, 7)
  close(pixel_of(vt, { -1, 2, 0 }), pixel, 0.1)
end)

test("it is not resting while any one of its values is still on its way", function(vt)
  for name, value in pairs { yaw = 1, pitch = -1, distance = 3, point = { 5, 0, 0 }, focal_offset = { 2, 0, 0 } } do
    local camera = vt.OrbitCamera { half_life = 0.1 }
    vt.camera(camera)
    kit.run(vt, 0.1)
    camera[name] = value
    kit.run(vt, 0.2)
    equal(name .. tostring(camera.resting), name .. "false")
    kit.run(vt, 3)
    equal(camera.resting, true)
  end
end)
