local kit = require "kit"
local test, close = kit.test, kit.close

local function flying(vt)
  local camera = vt.FreeCamera { half_life = 0 }
  vt.camera(camera)
  return camera
end

test("keys and the stick turn the DirectionCursor on real time, even while paused", function(vt)
  vt.set_time_scale(0)
  vt.input.push_key("left", true)
  kit.run(vt, 0.5)
  close(vt.direction_cursor().yaw, 1.5)
  vt.input.push_key("right", true)
  vt.input.push_axis("right_y", 0.1, 1)
  kit.run(vt, 0.5)
  close({ vt.direction_cursor().yaw, vt.direction_cursor().pitch, vt.time() }, { 1.5, 0, 0 })
  vt.input.push_axis("right_y", 1, 1)
  kit.run(vt, 1)
  close(vt.direction_cursor().pitch, math.rad(-89))
end)

test("yaw limits hold across 180 degrees", function(vt)
  local cursor = vt.direction_cursor()
  cursor:set { reference = kit.put(vt, "turret", { 0, 0, 0 }, 3), min_yaw = -0.5, max_yaw = 0.5, yaw = 3 }
  vt.input.push_mouse(-1000, 0)
  vt.step(0.01)
  close(cursor.yaw, 3.5 - 2 * math.pi)
end)

test("recentring waits, and then halves the gap", function(vt)
  kit.put(vt, "player", { 0, 0, 0 }, 1)
  vt.direction_cursor():set { recentre = true, recentre_delay = 1, recentre_half_life = 0.5 }
  kit.run(vt, 1.5)
  close(vt.direction_cursor().yaw, 0.5, 0.02)
end)

test("a consumed press is not held, and a consumed release still lets go", function(vt)
  local camera = flying(vt)
  assert(vt.load(kit.script "return { on_key = function() return vt.params.greedy end }"))
  for _, case in ipairs { { true, true, 0 }, { false, false, 0 }, { true, false, -10 }, { false, true, -10 } } do
    vt.params.greedy = case[2]
    vt.input.push_key("w", case[1])
    kit.run(vt, 1)
    close(camera.position.z, case[3])
  end
end)

test("a cursor lets go when it stops being active", function(vt)
  local camera = flying(vt)
  vt.input.push_key("w", true)
  kit.run(vt, 0.1)
  vt.set_cursor(vt.mouse_cursor())
  assert(not vt.view().captures_mouse)
  vt.step(0)
  vt.set_cursor(nil)
  kit.run(vt, 1)
  close(camera.position.z, -1)
  assert(vt.input.is_down "w" and vt.view().captures_mouse)
end)

test("a key can be rebound", function(vt)
  local camera = flying(vt)
  camera.forward_key = "pad_a"
  vt.input.push_key("pad_a", true, 3)
  kit.run(vt, 1)
  close(camera.position, { 0, 0, -10 })
end)

test("each view takes its own devices", function(vt)
  local second = vt.View { devices = { 1 } }
  vt.input.push_axis("right_x", -1, 1)
  vt.input.push_mouse(40, 0)
  kit.run(vt, 0.5)
  close(second.direction_cursor.yaw, 1.5)
  close(vt.direction_cursor().yaw, -0.1)
end)

test("a cursor written in Lua gets events, and serves as a source", function(vt)
  local Dial = vt.define_cursor("Dial", {
    properties = { yaw = 0 },
    on_mouse = function(self, event) self.yaw = self.yaw + event.wheel end,
    update = function(self) return vt.transform(nil, vt.euler(self.yaw)) end,
  })
  local dial = Dial {}
  vt.camera(vt.CursorCamera { target = kit.put(vt, "player", { 0, 0, 0 }), source = dial })
  vt.set_cursor(dial)
  vt.input.push_wheel(math.pi / 2)
  vt.step(0.01)
  close(vt.view().position, { 4, 1.7, 0 })
end)

local function touch(vt, ...)
  vt.input.push_touch(...)
  vt.step(1 / 60)
end

test("a finger looks while a script has the thumb, even when the thumb strays", function(vt)
  assert(vt.load(kit.script "return { on_touch = function(event) return event.x < 400 end }"))
  local camera = vt.CursorCamera { target = kit.put(vt, "player", { 0, 0, 0 }) }
  vt.camera(camera)
  touch(vt, 1, "down", 120, 600)
  touch(vt, 2, "down", 1000, 300)
  touch(vt, 2, "move", 900, 300)
  touch(vt, 1, "move", 450, 600)
  touch(vt, 2, "move", 800, 300)
  kit.close({ vt.direction_cursor().yaw, camera.distance, 0 }, { 200 * 0.0025, 4, 0 })
end)

for class, property in pairs { CursorCamera = "distance", FollowCamera = "distance", ThirdPersonCamera = "ideal_distance" } do
  test("a pinch zooms a " .. class .. " with no turn and no cut, unless zoom_step is 1", function(vt)
    local camera = vt[class] { target = kit.put(vt, "player", { 0, 0, 0 }), [property] = 6 }
    vt.camera(camera)
    touch(vt, 1, "down", 500, 300)
    touch(vt, 2, "down", 700, 300)
    local facing = vt.view().direction
    for x = 720, 900, 20 do
      touch(vt, 2, "move", x, 300)
      assert(not vt.view().cut)
    end
    kit.close(camera[property], 3)
    kit.close(vt.view().direction, facing)
    camera.zoom_step = 1
    touch(vt, 2, "move", 600, 300)
    kit.close(camera[property], 3)
  end)
end

test("losing the focus lifts that device's fingers, and no other's", function(vt)
  local lifted = {}
  local Watching = vt.define_camera("Watching", {
    update = function() return vt.transform { 0, 0, 0 } end,
    on_touch = function(_, e) lifted[#lifted + 1] = e.phase == "up" and { e.id, e.x, e.y } or nil end,
  })
  vt.camera(Watching {})
  vt.input.push_touch(4, "down", 30, 40, 0)
  vt.input.push_touch(5, "down", 50, 60, 1)
  vt.step(0.1)
  vt.input.push_focus(false, 1)
  vt.step(0.1)
  kit.equal(#lifted, 1)
  close(lifted[1], { 5, 50, 60 })
end)

test("a gesture moves by the middle of two fingers, whichever of them moves", function(vt)
  local moves = {}
  local Watching = vt.define_camera("Watching", {
    update = function() return vt.transform { 0, 0, 0 } end,
    on_touch = function(_, e) moves[#moves + 1] = e.phase == "move" and { e.dx, e.dy, e.pinch } or nil end,
  })
  vt.camera(Watching {})
  vt.input.push_touch(1, "down", 100, 100)
  vt.input.push_touch(1, "move", 110, 100)
  vt.input.push_touch(2, "down", 210, 100)
  vt.input.push_touch(2, "move", 310, 100)
  vt.input.push_touch(1, "move", 210, 100)
  vt.step(0.1)
  for i, want in ipairs { { 10, 0, 1 }, { 50, 0, 2 }, { 50, 0, 0.5 } } do
    close(moves[i], want)
  end
end)

test("a finger whose landing was lost goes down where it is first seen", function(vt)
  local seen = {}
  local Watching = vt.define_camera("Watching", {
    update = function() return vt.transform { 0, 0, 0 } end,
    on_touch = function(_, e) seen[#seen + 1] = ("%s %g"):format(e.phase, e.dx) end,
  })
  vt.camera(Watching {})
  touch(vt, 1, "move", 100, 100)
  touch(vt, 1, "move", 110, 100)
  kit.equal(table.concat(seen, ", "), "down 0, move 10")
end)
