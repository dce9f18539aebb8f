-- Jumps that came of two features at once. Each must be no jump, or a cut.
local kit = require "kit"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within

--- The longest step of the eye in a frame that was no cut.
local function longest_step(vt, seconds, move)
  local last, longest = vt.view().position, 0
  kit.run(vt, seconds, {
    move = move,
    look = function()
      if not vt.view().cut then longest = math.max(longest, last:distance(vt.view().position)) end
      last = vt.view().position
    end,
  })
  return longest
end

local function framing(vt, fov)
  local group = vt.Group { members = { { target = kit.put(vt, "boss", { 30, 0, 0 }), radius = 2 } } }
  return vt.FixedCamera { position = { 9, 3, 9 }, fov = fov, values = { fog = 1 }, modifiers = { vt.FrameGroup { group = group } } }
end

test("a blend from the control's eye takes nothing of the new camera's at once, nor gives it back", function(vt)
  kit.put(vt, "player", { 0, 0, 0 })
  vt.view():clear_camera()
  kit.run(vt, 0.1)
  vt.camera(framing(vt, 0.4), { duration = 2, curve = "linear" })
  vt.step(0)
  close(vt.view().position, { 0, 1.7, 0 })
  close(vt.view().fov, math.pi / 3)
  within(longest_step(vt, 0.5), 0.1, 0.4)
  close(vt.view().values.fog, 0.25)
  vt.view():clear_camera(1)
  within(longest_step(vt, 1), 0.1, 0.7)
  close(vt.view().position, { 0, 1.7, 0 })
end)

test("in first person, a switch blends from one camera's lens to the other's, or cuts", function(vt)
  kit.put(vt, "player", { 0, 0, 0 })
  local wide, narrow = vt.FreeCamera { fov = 1.2 }, vt.FreeCamera { fov = 0.4 }
  vt.view():set { first_person = true, camera = wide }
  kit.run(vt, 0.1)
  vt.camera(narrow, { duration = 1, curve = "linear" })
  equal(kit.cuts(vt, 0.5), 0)
  close(vt.view().fov, 0.8, 0.05)
  equal(kit.cuts(vt, 1), 0)
  close(vt.view().fov, 0.4)
  vt.camera(wide)
  equal(kit.cuts(vt, 0.2), 1)
  wide.fov = 2
  kit.run(vt, 0.1)
  wide:destroy()
  equal(kit.cuts(vt, 0.2), 1)
end)

for _, order in ipairs { "before", "after" } do
  test("a teleport " .. order .. " a frozen blend starts is one cut, and the blend goes along", function(vt)
    local player = kit.put(vt, "player", { 0, 0, 0 })
    vt.camera(vt.CursorCamera { target = player })
    kit.run(vt, 0.2)
    if order == "before" then player:teleport { 40, 0, 0 } end
    vt.camera(vt.FlexiCam { target = player }, { duration = 1, freeze = true })
    if order == "after" then player:teleport { 40, 0, 0 } end
    equal(kit.cuts(vt, 1 / 60), 1)
    close(vt.view().position, { 40, 1.7, 4 }, 0.01)
    equal(kit.cuts(vt, 1), 0)
  end)
end

test("a target that leaps to a room like its own does not take a blending eye along", function(vt)
  for x = 0, 20, 20 do
    vt.add_box({ x - 3, -1, -8 }, { x + 3, 0, 8 })
    vt.add_box({ x - 3, 0, 2 }, { x + 3, 4, 2.2 })
  end
  local player = kit.put(vt, "player", { 0, 0, 0 })
  vt.camera(vt.FreeCamera { position = { 0, 2, 6 } })
  kit.run(vt, 0.1)
  vt.camera(vt.CursorCamera { target = player }, 3)
  kit.run(vt, 0.5)
  assert(vt.view().routing)
  player.position = { 20, 0, 0 }
  within(longest_step(vt, 0.1), 0, 0.5)
  within(vt.view().position.x, -4, 4)
end)

test("a live FreeCamera that is matched from outside its Confine glides in", function(vt)
  local free = vt.FreeCamera { always_live = true, modifiers = { vt.Confine { max = { 5, 99, 99 } } } }
  vt.camera(vt.FixedCamera { look_at = { 0, 0, -50 } })
  kit.run(vt, 1, { move = function(time) vt.camera().position = { 15 + time, 0, 0 } end })
  free:match(vt.view())
  vt.camera(free)
  within(longest_step(vt, 1 / 60), 0, 0.2)
  equal(kit.cuts(vt, 3), 0)
  close(vt.view().position, { 5, 0, 0 }, 0.01)
end)

test("a blend to a camera that is destroyed before its first frame comes to rest where it began", function(vt)
  local car = kit.put(vt, "car", { 0, 0, 0 })
  vt.camera(vt.FlexiCam { target = car, half_life = 0 })
  vt.step(0.1)
  local start, gone = vt.view().position, vt.FreeCamera {}
  vt.camera(gone, 1)
  gone:destroy()
  within(longest_step(vt, 1.5, function(time) car.position = { 8 * (time - 0.1), 0, 0 } end), 0, 0.3)
  close(vt.view().position, start)
end)

test("a leap that nothing announces is a cut, as when a Confine's late push is let go by a wall", function(vt)
  local wall = vt.add_box({ 2, -9, -9 }, { 3, 9, 9 })
  vt.camera(vt.FixedCamera { collide = true, modifiers = { vt.Confine { stage = "late", min = { 8, -9, -9 } } } })
  kit.run(vt, 0.2)
  close(vt.view().position.x, 1.794)
  wall:destroy()
  equal(kit.cuts(vt, 0.2), 1)
  close(vt.view().position.x, 8)
end)

test("an ease that starts quickly is no cut, but one that switches something on is", function(vt)
  local player = kit.put(vt, "player", { 0, 0, 0 })
  local camera = vt.CursorCamera { target = player, half_life = 2 }
  vt.camera(camera)
  kit.run(vt, 0.1)
  camera:ease({ distance = 60 }, 0.05)
  equal(kit.cuts(vt, 2, { move = function(time) player.position = { 5 * time - 0.5, 0, 0 } end }), 0)
  camera:ease({ max_lag = 0.5 }, 0.5)
  equal(kit.cuts(vt, 0.1), 1)
end)

test("a match takes the velocity that is seen, whatever the two clocks", function(first)
  for scale, coasted in pairs { [0] = 0, [0.5] = 0.5, [1] = 1 } do
    local vt = first.new()
    local player = kit.put(vt, "player", { 0, 0, 0 })
    vt.camera(vt.CursorCamera { target = player })
    kit.run(vt, 1, { move = function(time) player.position = { 0, 0, -5 * time } end })
    local photo, at = vt.FreeCamera { clock = "real" }, vt.view().position
    vt.set_time_scale(scale)
    photo:match(vt.view())
    vt.camera(photo)
    kit.run(vt, 3)
    close(vt.view().position, at + { 0, 0, -5 * coasted * 0.1 / kit.LN2 }, 0.01)
  end
end)

for _, fps in ipairs { 30, 60, 144 } do
  test("a quick zoom that a script smooths is no cut at " .. fps .. " fps, and a sudden one is", function(vt)
    local camera = vt.CursorCamera { target = kit.put(vt, "player", { 0, 0, 0 }), fov = 1.2 }
    vt.camera(camera)
    vt.step(0.1)
    for _, goal in ipairs { { 0.5, 4, 0.04 }, { 1.2, 1.5, 0.03 }, { 0.4, 5, 0.03 } } do
      local function move()
        camera.fov = vt.damp(camera.fov, goal[1], goal[3], 1 / fps)
        camera.distance = vt.damp(camera.distance, goal[2], goal[3], 1 / fps)
      end
      equal(kit.cuts(vt, 1, { fps = fps, move = move }), 0)
    end
    equal(kit.cuts(vt, 0.2, { fps = fps, move = function() camera.fov = 1.3 end }), 1)
  end)
end

test("rts.lua zooms with no cut, and climbs over a plateau with none", function(vt)
  kit.put(vt, "player", { 0, 0, 0 })
  vt.add_box({ -100, 0, -100 }, { 100, 30, -20 })
  assert(vt.load "scripts/rts.lua")
  kit.run(vt, 0.5)
  vt.input.push_mouse(0, 0, 900, 500)
  for _, steps in ipairs { 1, 1, -1, -3, 2 } do
    vt.input.push_wheel(steps)
    equal(kit.cuts(vt, 0.5), 0)
  end
  vt.input.push_key("w", true)
  local function look() assert(vt.view().position.z > -19 or vt.view().position.y > 31, "it is in the hill") end
  equal(kit.cuts(vt, 3, { look = look }), 0)
  within(vt.view().position.z, -100, -25)
end)

local function regions(vt)
  local hero = kit.put(vt, "player", { 100, 0, 0 })
  local fixed = vt.FixedCamera { position = { 100, 8, 12 }, look_at = hero }
  local room = { camera = fixed, min = { 90, -1, -9 }, max = { 110, 9, 9 } }
  vt.RegionDirector { default = vt.CursorCamera { target = hero }, regions = { room }, blend = 1.5, delay = 0.2 }
  kit.run(vt, 1)
  return hero
end

test("a director whose target teleports cuts at once, either way", function(vt)
  local hero = regions(vt)
  hero:teleport { 0, 0, 0 }
  equal(kit.cuts(vt, 1 / 60), 1)
  close(vt.view().position, { 0, 1.7, 4 })
  hero:teleport { 100, 0, 0 }
  equal(kit.cuts(vt, 1 / 60), 1)
  close(vt.view().position, { 100, 8, 12 })
end)

test("a director's blend ends when its target teleports", function(vt)
  local hero = regions(vt)
  kit.run(vt, 2.5, { move = function(time) hero.position = { 100 - 6 * (time - 1), 0, 0 } end })
  assert(vt.view().blending)
  hero:teleport { 0, 0, 0 }
  vt.step(1 / 60)
  close(vt.view().position, { 0, 1.7, 4 })
end)

test("a state that changes with a teleport cuts", function(vt)
  local hero = kit.put(vt, "player", { 100, 0, 0 })
  local cameras = { dead = vt.FreeCamera { position = { 100, 5, 0 } }, alive = vt.CursorCamera { target = hero } }
  local director = vt.StateDirector { cameras = cameras, state = "dead", blend = 2 }
  kit.run(vt, 0.1)
  director.state = "alive"
  hero:teleport { 0, 0, 0 }
  vt.step(1 / 60)
  close(vt.view().position, { 0, 1.7, 4 })
end)
