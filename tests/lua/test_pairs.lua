-- Behaviour that shows only with a value that is not the default, or with two features at once.
local kit = require "kit"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within

test("an orbit dollies toward the pointer in a view that is not at the window's corner", function(vt)
  vt.view():set { x = 300, y = 120, width = 600, height = 400 }
  vt.camera(vt.OrbitCamera {})
  vt.step(0.01)
  local x, y = vt.view():project { 2, 1, 0 }
  vt.input.push_mouse(0, 0, x, y)
  vt.input.push_wheel(3)
  kit.run(vt, 1)
  local new_x, new_y, depth = vt.view():project { 2, 1, 0 }
  close({ new_x, new_y, depth }, { x, y, 10 * 1.15 ^ -3 }, 0.1)
end)

test("a Sequence runs an AnimatedCamera at the camera's own speed", function(vt)
  local camera = vt.AnimatedCamera { speed = 2, keys = { { 0, { 0, 0, 0 } }, { 10, { 10, 0, 0 } } } }
  vt.Sequence { shots = { { camera = camera, duration = 4 } } }:play(1)
  kit.run(vt, 0.5)
  close(vt.view().position, { 3, 0, 0 })
end)

test("when a pinch ends, the finger that is left orbits from where it is", function(vt)
  local camera, touch = vt.OrbitCamera { inertia = 0 }, vt.input.push_touch
  vt.camera(camera)
  touch(1, "down", 540, 360)
  touch(2, "down", 740, 360)
  touch(1, "move", 440, 360)
  touch(2, "move", 840, 360)
  kit.run(vt, 0.5)
  touch(1, "up", 440, 360)
  kit.run(vt, 0.5)
  close({ camera.yaw, camera.distance, 0 }, { 0, 5, 0 }, 0.01)
  touch(2, "move", 780, 360)
  kit.run(vt, 0.5)
  close({ camera.yaw, camera.distance, 0 }, { 2 * math.pi * 60 / 720, 5, 0 }, 0.01)
end)

test("a restore follows an origin shift along every axis, made before the save or after it", function(vt)
  vt.camera(vt.FreeCamera { name = "free", position = { 1, 2, 3 } })
  vt.shift_origin { 10, 20, 30 }
  vt.step(0)
  local save = vt.save()
  vt.shift_origin { 100, 200, 400 }
  assert(vt.restore(save))
  vt.step(0)
  close(vt.view().position, { 111, 222, 433 })
end)

test("an Impulse on the real clock plays out while the game is paused, and one on the game clock waits", function(vt)
  vt.camera(vt.FreeCamera {})
  vt.set_time_scale(0)
  local waiting = vt.impulse { strength = { 0, 1, 0 }, shape = "kick", duration = 0.5 }
  local playing = vt.impulse { strength = { 1, 0, 0 }, shape = "kick", duration = 0.5, clock = "real" }
  local furthest = vt.vec3()
  kit.run(vt, 1, {
    look = function()
      if vt.view().position:length() > furthest:length() then furthest = vt.view().position end
    end,
  })
  close(furthest, { 1, 0, 0 }, 0.03)
  assert(vt.exists(waiting) and not vt.exists(playing))
end)

test("with three actors, a speaker talks to whoever spoke before, or to the listener that is named", function(vt)
  local ann, bob = kit.put(vt, "ann", { 0, 0, 0 }), kit.put(vt, "bob", { 1.5, 0, 0 })
  local cat = kit.put(vt, "cat", { 0, 0, 3 })
  local weights = { establishing = 0, two_shot = 0, close_up = 0, reaction = 0 }
  local director = vt.DialogueDirector { actors = { ann, bob, cat }, speaker = cat, weights = weights }
  local function shoulder()
    kit.run(vt, 5)
    equal(director.shot, "over_shoulder")
    equal(director.subject, director.speaker)
    return vt.camera().over
  end
  equal(shoulder(), ann) -- the nearest
  director.speaker = bob
  equal(shoulder(), cat)
  director:set { speaker = ann, listener = cat }
  equal(shoulder(), cat)
  within(vt.view().position:distance(cat.position), 0, 2.5)
end)

test("a reversed blend's progress is toward the camera that it is going back to", function(vt)
  local home = vt.FreeCamera {}
  vt.camera(home)
  vt.step(0.1)
  vt.camera(vt.FreeCamera { position = { 5, 0, 0 } }, 1)
  vt.step(0.4)
  vt.camera(home, 1)
  vt.step(0.1)
  close(vt.view().blend_progress, 0.7)
end)

test("a camera that nothing shows follows the look of its own view", function(vt)
  local second = vt.View { name = "second" }
  local camera = vt.CursorCamera { target = kit.put(vt, "player", { 0, 0, 0 }), always_live = true }
  second.camera = camera
  second.camera = vt.FreeCamera {}
  second.direction_cursor.yaw = math.pi / 2
  kit.run(vt, 1)
  close(camera.position, { 4, 1.7, 0 }, 0.01)
end)

test("a small room brakes a 2D camera the same wherever it is", function(vt)
  local function place_in(left)
    local camera = vt.Camera2D {
      x = left + 690,
      bounds = { left, 0, left + 1380, 720 },
      bounds_slowing = 300,
      controls = { vt.KeyControls { speed = 200 } },
    }
    vt.camera(camera)
    for _, press in ipairs { { "right", 3 }, { "left", 0.5 } } do
      vt.input.push_key(press[1], true)
      kit.run(vt, press[2])
      vt.input.push_key(press[1], false)
    end
    return camera.x - left
  end
  close(place_in(5000), 690, 0.1)
  close(place_in(-690), 690, 0.1)
end)

test("in first person, losing the camera that lends its lens is a cut", function(vt)
  vt.view():set { control = kit.put(vt, "player", { 0, 0, 0 }), first_person = true }
  local camera = vt.FreeCamera { fov = 0.7 }
  vt.camera(camera)
  kit.run(vt, 0.2)
  camera:destroy()
  vt.step(1 / 60)
  close(vt.view().fov, math.pi / 3)
  equal(vt.view().cut, true)
end)
