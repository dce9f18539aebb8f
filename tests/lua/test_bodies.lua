-- How much of a body's rotation and motion a camera takes.
local kit = require "kit"
local in_each_up = require "scenes"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within

for _, class in ipairs { "CursorCamera", "FollowCamera", "ThirdPersonCamera" } do
  in_each_up("a lean sways a " .. class .. " only if its pivot is bound in full", function(vt, scene)
    for binding, sway in pairs { full = 1.7 * math.sin(0.26), yaw = 0 } do
      scene.put { 0, 0, 0 }
      vt.camera(vt[class] { target = scene.hero, pivot = { 0.3, 1.7, 0 }, pivot_binding = binding })
      vt.step(0.1)
      local upright = scene.eye().position
      scene.hero.rotation = scene.turn.rotation * vt.euler(0, 0.26, 0)
      vt.step(0.1)
      close(scene.eye().position.z - upright.z, sway)
      close(scene.eye().position.x, 0.3)
    end
  end)
end

test("an upright pivot still turns with the body", function(vt)
  local hero = vt.target "player"
  hero.rotation = vt.euler(math.pi / 2, 0.3, 0)
  vt.camera(vt.CursorCamera { target = hero, pivot = { 0, 1, -2 }, pivot_binding = "yaw" })
  vt.step(0)
  close(vt.view().position, { -2, 1, 4 })
end)

for name, tumble in pairs {
  ["a backflip"] = function(vt, angle) return vt.euler(0, angle, 0) * vt.euler(0, 0, 0.05) end,
  ["a barrel roll"] = function(vt, angle) return vt.euler(0, 0, angle) * vt.euler(0, 0.05, 0) end,
} do
  in_each_up("a FlexiCam stays behind " .. name, function(vt, scene)
    vt.camera(vt.FlexiCam { target = scene.hero, offset = { 0, 2, 5 }, half_life = 0 })
    vt.step(0.1)
    equal(kit.cuts(vt, 3, {
      move = function(time) scene.hero.rotation = scene.turn.rotation * tumble(vt, math.min(time - 0.1, 1.5) / 1.5 * 2 * math.pi) end,
      look = function(time) close(scene.eye().position, { 0, 2, 5 }, time > 3 and 0.02 or 0.7) end,
    }), 0)
  end)
end

test("a FlexiCam comes round gradually behind a body that loops and rolls out facing backward", function(vt)
  local plane = kit.put(vt, "plane", { 0, 0, 0 })
  vt.camera(vt.FlexiCam { target = plane, offset = { 0, 2, 5 }, half_life = 0 })
  vt.step(0)
  local last = vt.view().position
  kit.run(vt, 6, {
    move = function(time)
      plane.rotation = vt.euler(0, math.pi * math.min(time, 1), 0) * vt.euler(0, 0, math.pi * math.max(math.min(time - 1, 1), 0))
    end,
    look = function()
      within(vt.view().position:distance(last) * 60, 0, 5 * 3.01)
      last = vt.view().position
    end,
  })
  close(last, { 0, 2, -5 }, 0.01)
end)

in_each_up("bound to velocity, a FlexiCam follows a drift, and the heading when it is slow", function(vt, scene)
  vt.camera(vt.FlexiCam { target = scene.hero, offset = { 0, 2, 5 }, half_life = 0, binding = "velocity" })
  local x, speed = 0, 10
  local function move()
    x = x + speed / 60
    scene.put({ x, 0, 0 }, math.pi)
  end
  equal(kit.cuts(vt, 2, { move = move }), 1)
  close(scene.eye().position, { x - 5, 2, 0 })
  speed = 0.5
  equal(kit.cuts(vt, 3, { move = move }), 0)
  close(scene.eye().position, { x, 2, -5 })
end)

test("nor does it take a ride, or a teleport, for velocity", function(vt)
  local ball, deck = kit.put(vt, "ball", { 0, 0, 0 }), kit.put(vt, "deck", { 0, 0, 0 })
  ball.base = deck
  vt.camera(vt.FlexiCam { target = ball, offset = { 0, 2, 5 }, half_life = 0, binding = "velocity" })
  local function look() close(vt.view().position - ball.position, { 0, 2, 5 }) end
  kit.run(vt, 1, { move = function(time) ball.position, deck.position = { 9 * time, 0, 0 }, { 9 * time, 0, 0 } end, look = look })
  ball:teleport { 50, 0, 0 }
  kit.run(vt, 0.5, { look = look })
end)

test("a target's base is a provider, and is saved", function(vt)
  local hero = kit.put(vt, "player", { 0, 0, 0 })
  kit.raises(function() hero.base = "deck" end, "base", "provider")
  hero.base = kit.put(vt, "deck", { 0, 0, 0 })
  local save = vt.save()
  hero.base = nil
  assert(vt.restore(save))
  equal(hero.base, vt.target "deck")
end)

test("a scaled collider blocks a sphere as the same mesh built at that size does", function(vt)
  local pose = vt.transform({ 1, 2, 3 }, vt.euler(0.7, 0.3, 0.2))
  vt.add_box({ 0, -1, -1 }, { 1, 1, 1 }):set { transform = pose, scale = { 5, 0.2, 2 }, layer = 1 }
  vt.add_box({ 0, -0.2, -2 }, { 5, 0.2, 2 }):set { transform = pose, layer = 2 }
  local hits = 0
  for i = 1, 300 do
    local from, to = { 9 * math.sin(i), 9, 9 * math.cos(2 * i) }, { 4 + 3 * math.sin(3 * i), -4, 3 * math.cos(5 * i) }
    local scaled, built = vt.sweep(from, to, 0.3, { mask = 1 }), vt.sweep(from, to, 0.3, { mask = 2 })
    kit.close(scaled and scaled.distance or -1, built and built.distance or -1)
    hits = hits + (built and 1 or 0)
  end
  kit.within(hits, 30, 280)
end)
