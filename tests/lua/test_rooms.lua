-- Camera2D's limits, polygons and pixel grid, on the picture that is shown.
local kit = require "kit"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within

local ELL = { { 0, 0 }, { 4000, 0 }, { 4000, 900 }, { 1500, 900 }, { 1500, 3000 }, { 0, 3000 } }

local function shown(vt)
  local low, high = vt.view():ray(0, 0), vt.view():ray(vt.view().width, vt.view().height)
  return low.x, low.y, high.x, high.y
end

local function following(vt, settings, follow)
  follow = follow or {}
  follow.target = vt.target "hero"
  settings.controls = { vt.FollowControls(follow), vt.KeyControls {} }
  local camera = vt.Camera2D(settings)
  vt.camera(camera)
  return camera
end

test("shake does not show what is outside the bounds", function(vt)
  vt.camera(vt.Camera2D { bounds = { 0, 0, 3000, 2000 }, modifiers = { vt.Noise { position = 80, frequency = 5 } } })
  local furthest = 0
  kit.run(vt, 3, {
    look = function()
      local left, top = shown(vt)
      within(math.min(left, top), -0.01, 100)
      furthest = math.max(furthest, left)
    end,
  })
  within(furthest, 5, 100)
end)

test("the zoom that was asked for comes back after a small room", function(vt)
  local camera = vt.Camera2D { zoom = 1, bounds = { 0, 0, 640, 360 } }
  vt.camera(camera)
  vt.step(0.01)
  close(camera.zoom, 2)
  camera.bounds = { 0, 0, 9000, 9000 }
  vt.step(0.01)
  close(camera.zoom, 1)
end)

test("the picture stays inside a concave polygon, and goes round its corner without a leap", function(vt)
  local camera = following(vt, { bounds_polygon = ELL })
  local last
  kit.run(vt, 12, {
    move = function(time) kit.put(vt, "hero", { math.max(3900 - 600 * time, 300), math.max(600 * time - 3900, 300), 0 }) end,
    look = function()
      local left, top, right, bottom = shown(vt)
      within(math.min(left, top), -0.1, 4000)
      assert(right <= 1500.1 or bottom <= 900.1, "it shows the missing corner")
      within(last and last:distance { camera.x, camera.y, 0 } or 0, 0, 30)
      last = vt.vec3(camera.x, camera.y, 0)
    end,
  })
  close(camera.y, 3000 - 360, 0.5)
end)

test("a polygon smaller than the picture is centred, and one that crosses itself is refused", function(vt)
  local camera = vt.Camera2D { bounds_polygon = { { 100, 100 }, { 500, 100 }, { 500, 300 }, { 100, 300 } } }
  vt.camera(camera)
  vt.step(0.01)
  close({ camera.x, camera.y, camera.zoom }, { 300, 200, 1 }, 0.1)
  kit.raises(function() camera.bounds_polygon = { { 0, 0 }, { 9, 9 }, { 9, 0 }, { 0, 9 } } end, "bounds_polygon", "cross")
  equal(#camera.bounds_polygon, 4)
end)

test("it glides from one polygon to the next", function(vt)
  kit.put(vt, "hero", { 3900, 300, 0 })
  local camera = following(vt, { bounds_polygon = ELL, bounds_half_life = 0.2 })
  kit.run(vt, 1)
  camera.bounds_polygon = { { 3800, 0 }, { 8000, 0 }, { 8000, 900 }, { 3800, 900 } }
  local last = camera.x
  local function look()
    within(camera.x - last, -0.01, 80)
    last = camera.x
  end
  equal(kit.cuts(vt, 4, { look = look }), 0)
  close(camera.x, 3800 + 640, 0.5)
end)

test("pixel art has a whole zoom, a whole place, and a hero who does not flicker", function(vt)
  vt.view():set { width = 1366, height = 768 }
  local camera = following(vt, { pixel_art = { 320, 180 } }, { half_life = 0.2 })
  local last = 0
  kit.run(vt, 6, {
    move = function(time) kit.put(vt, "hero", { 37.3 * time, 0, 0 }) end,
    look = function(time)
      local x = vt.view():project { math.floor(37.3 * time + 0.5), 0, 0 }
      close(x, math.floor(x + 0.5), 0.01)
      within(camera.remainder[1], -1.01, 1.01)
      if time > 0.5 then within(x - last, -0.01, 4.01) end -- he only gains on the camera
      last = x
    end,
  })
  equal(camera.zoom, 4)
end)

test("zooming by key does not stop the following", function(vt)
  local camera = following(vt, {})
  vt.input.push_key("page_up", true)
  kit.run(vt, 1, { move = function(time) kit.put(vt, "hero", { 300 * time, 0, 0 }) end })
  close(camera.x, 300, 0.1)
  within(math.abs(math.log(camera.zoom)), 0.1, 3)
end)

test("FollowControls lag on each axis as they are told", function(vt)
  kit.put(vt, "hero", { 0, 0, 0 })
  local camera = following(vt, {}, { half_life = { 0, 0.5 } })
  kit.run(vt, 8, { move = function(time) kit.put(vt, "hero", { 100 * time, 100 * time, 0 }) end })
  close({ camera.x, camera.y, 0 }, { 800, 800 - 50 / kit.LN2, 0 }, 0.1)
end)

test("a pinch holds the world under both fingers, and a third or a lost finger moves nothing", function(vt)
  local camera = vt.Camera2D { controls = { vt.DragControls { fling = false } } }
  vt.camera(camera)
  vt.step(0.01)
  local touch = vt.input.push_touch
  local x, y = camera:to_world(500, 300)
  touch(1, "down", 500, 300)
  touch(2, "down", 700, 300)
  touch(1, "move", 400, 350)
  touch(2, "move", 800, 350)
  kit.run(vt, 0.1)
  close(camera.zoom, 2)
  close({ 0, camera:to_screen(x, y) }, { 0, 400, 350 }, 0.01)
  touch(3, "down", 10, 10)
  touch(3, "move", 90, 90)
  touch(1, "up", 400, 350)
  touch(2, "down", 1000, 600)
  kit.run(vt, 0.1)
  close({ 0, camera:to_screen(x, y) }, { 0, 400, 350 }, 0.01)
end)

test("in any polygon, the picture goes to the nearest place where it fits", function(vt)
  math.randomseed(7)
  vt.view():set { width = 400, height = 240 }
  for round = 1, 30 do
    local corners, count = {}, 5 + 3 * round
    for index = 1, count do
      local at = vt.euler(0, 0, 2 * math.pi * index / count) * vt.vec3(500 + 700 * math.random(), 0, 0)
      corners[index] = { at.x, at.y }
    end
    local function fitted(x, y)
      vt.camera(vt.Camera2D { x = x, y = y, bounds_polygon = corners })
      vt.step(0)
      return vt.view().position * { 1, 1, 0 }
    end

    -- No place that it has found for one point may be nearer to another than that one's own.
    local wanted, found = {}, {}
    for index = 1, 40 do
      wanted[index] = vt.vec3(math.random(-1200, 1200), math.random(-1200, 1200), 0)
      found[index] = fitted(wanted[index].x, wanted[index].y)
      for _, corner in ipairs(corners) do
        local gap = found[index] - { corner[1], corner[2], 0 }
        assert(math.abs(gap.x) > 199.9 or math.abs(gap.y) > 119.9, "a corner is in the picture")
      end
    end
    for index, point in ipairs(wanted) do
      for _, other in ipairs(found) do within(point:distance(found[index]), 0, point:distance(other) + 0.1) end
    end
  end
end)

test("pixels map to the world as the snapped picture shows it", function(vt)
  local camera = vt.Camera2D { x = 10.3, y = 20.4, zoom = 2, pixel_snap = true }
  vt.camera(camera)
  vt.step(0.1)
  local x, y = camera:to_world(640, 360)
  close({ x, y, 0 }, { 10.5, 20.5, 0 })
  x, y = camera:to_screen(0, 0)
  close({ x, y, 0 }, { 619, 319, 0 })
end)

test("a modifier cannot zoom past the camera's limits", function(vt)
  local Wider = vt.define_modifier("Wider", {
    update = function(_, pose, _, _, _, shot)
      shot.ortho_height = 10 * shot.ortho_height
      return pose
    end,
  })
  vt.camera(vt.Camera2D { zoom = 1, min_zoom = 0.5, modifiers = { Wider {} } })
  vt.step(0.1)
  close(vt.view().ortho_height, 1440)
end)

test("with no half-life, a camera that is between rooms arrives at once", function(vt)
  local camera = vt.Camera2D { x = 0, y = 0, bounds = { -640, -360, 640, 360 }, bounds_half_life = 1 }
  vt.camera(camera)
  vt.step(0.1)
  camera.bounds = { 1360, -360, 2640, 360 }
  kit.run(vt, 0.3)
  within(vt.view().position.x, 1, 1500)
  camera.bounds_half_life = 0
  camera.bounds = nil
  vt.step(0.1)
  close(camera.x, 2000)
end)
