-- A FollowCamera's lock, and view:pick.
local kit = require "kit"
local vantage = require "vantage"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within

local function arena(vt, foe_at, settings)
  vt.add_box({ -300, -1, -300 }, { 300, 0, 300 })
  local hero, foe = kit.put(vt, "player", { 0, 0, 0 }), kit.put(vt, "foe", foe_at)
  local camera = vt.FollowCamera { name = "fight", target = hero, lock = foe }
  camera:set(settings or {})
  vt.view().control = hero
  vt.camera(camera)
  vt.step(1 / 60)
  return hero, foe, camera
end

--- How far out in the picture a point is: 0 in the middle, and 1 at an edge.
local function outness(view, point)
  local x, y, depth = view:project(point)
  if depth <= 0 then return math.huge end
  return math.max(math.abs(2 * x / view.width - 1), math.abs(2 * y / view.height - 1))
end

local function chests_within(vt, share)
  local view, camera = vt.view(), vt.find "fight"
  return function()
    within(outness(view, camera.target.position + view.up * 1.2), 0, share)
    within(outness(view, camera.lock.position + view.up * (0.68 * camera.lock_height)), 0, share)
    close((view.rotation * vt.vec3(1, 0, 0)):dot(view.up), 0, 1e-4)
  end
end

--- Gives a function to call in each frame, which bounds the view's rate of turn and the change of that, and the eye's.
local function smooth(vt, fastest)
  local view, last, last_turn, last_step = vt.view(), vt.view().transform, nil, nil
  return function()
    local turn, step = 60 * kit.angle(last.rotation, view.rotation), (view.position - last.position) * 60
    assert(not view.cut)
    within(turn, 0, 1.01 * fastest)
    close(turn, last_turn or turn, 0.9)
    close(step, last_step or step, 4.5)
    last, last_turn, last_step = view.transform, turn, step
  end
end

for _, foe in ipairs {
  { "a rat at the hero's feet", { 0, 0, -1.2 }, 0.25 },
  { "a giant", { 3, 0, -3 }, 9 },
  { "a foe overhead", { 0.1, 10, 0 }, 1.8 },
  { "a foe far off", { -50, 0, 20 }, 1.8 },
  { "a foe behind", { 0, 0, 6 }, 1.8 },
} do
  test("a lock frames " .. foe[1] .. " in the middle 80%, from its first frame and at rest", function(vt)
    local hero, target, camera = arena(vt, foe[2], { lock_height = foe[3] })
    local view, first = vt.view(), vt.view().transform
    kit.run(vt, 3, { look = chests_within(vt, 0.8) })
    within(outness(view, target.position + { 0, foe[3], 0 }), 0, 0.8)
    within(outness(view, hero.position), 0, 0.95)
    assert(view.position:distance(hero.position) < view.position:distance(target.position + { 0, foe[3], 0 }))
    close(view.position, first.position, 0.25)
    within(camera.boom_length, 4.49, 14)
  end)
end

test("the hero does not hide the foe", function()
  for _, gap in ipairs { 1.5, 4, 12 } do
    local vt = vantage.new()
    arena(vt, { 0, 0, -gap })
    local eye = vt.view().position
    within(math.abs(eye.x) * gap / (gap + eye.z), 0.45, 1) -- how far beside him the line of sight passes
  end
end)

test("a lock suits a tall picture, a long lens and a shifted one", function()
  for _, case in ipairs { { 400, 900, {} }, { 1280, 720, { fov = 0.4 } }, { 1280, 720, { shift = { 0.25, -0.2 } } } } do
    local vt = vantage.new()
    vt.view():set { width = case[1], height = case[2] }
    arena(vt, { 2, 0, -6 }, case[3])
    kit.run(vt, 2, { look = chests_within(vt, 0.8) })
  end
end)

test("a foe may run through the hero, or leap over him", function()
  for _, height in ipairs { 0, 4 } do
    local vt = vantage.new()
    local _, foe = arena(vt, { 0, 0, -6 })
    local is_smooth, are_seen = smooth(vt, 4), chests_within(vt, 1)
    kit.run(vt, 4, {
      move = function(time)
        local z = math.min(5 * time - 6, 6)
        foe.position = { 0, height * (1 - z * z / 36), z }
      end,
      look = function()
        is_smooth()
        are_seen()
      end,
    })
    within(vt.view().position.z, -6, -3)
  end
end)

test("a foe that jostles the hero does not spin the view", function(vt)
  local _, foe = arena(vt, { 0, 0, -2 })
  local yaw = vt.view().transform.yaw
  kit.run(vt, 5, { move = function(time) foe.position = vt.euler(5 * time) * vt.vec3(0, 0, -0.25) end })
  close(vt.view().transform.yaw, yaw, 0.4)
end)

test("with his back to a wall, or across a corridor, the hero is seen from the side", function()
  for _, is_corridor in ipairs { false, true } do
    local vt = vantage.new()
    vt.add_box({ -30, 0, 0.4 }, { 30, 8, 1 })
    if is_corridor then vt.add_box({ -30, 0, -3 }, { 30, 8, -2.2 }) end
    local _, _, camera = arena(vt, { 0, 0, -1.8 })
    kit.run(vt, 3, { look = chests_within(vt, 0.8) })
    within(camera.boom_length, 3, 9)
    equal(vt.view().control_opacity, 1)
  end
end)

test("it moves to a seat from which no pillar hides the foe", function(vt)
  local _, foe = arena(vt, { 0, 0, -6 })
  local chest = foe.position + { 0, 1.2, 0 }
  local midway = vt.view().position:lerp(chest, 0.3)
  vt.add_box(midway - { 0.2, 9, 0.2 }, midway + { 0.2, 9, 0.2 })
  assert(vt.sweep(vt.view().position, chest, 0))
  kit.run(vt, 3)
  assert(not vt.sweep(vt.view().position, chest, 0))
end)

test("taking, switching and dropping a lock are smooth, and within lock_turn_speed", function()
  for _, speed in ipairs { 4, 1.5 } do
    local vt = vantage.new()
    local hero, foe, camera = arena(vt, { 0, 0, -5 }, { lock_turn_speed = speed, recentre = false })
    local other, options = kit.put(vt, "other", { 1, 0, 7 }), { look = smooth(vt, speed) }
    for _, next in ipairs { other, false, foe, false, other, foe } do
      camera.lock = next or nil
      kit.run(vt, next == other and 0.5 or 0.3, options)
    end
    foe:teleport { -8, 0, 2 }
    kit.run(vt, 4, options)
    chests_within(vt, 0.8)()

    -- The look carries on from the picture.
    local yaw = vt.view().transform.yaw
    camera.lock = nil
    kit.run(vt, 6, options)
    close(vt.view().transform.yaw, yaw, 0.01)
    close(vt.direction_cursor().yaw, yaw, 0.01)
    close(vt.view().position, hero.position + { 0, 1.7, 0 } + vt.euler(yaw, -0.25) * vt.vec3(0, 0, 4.5), 0.05)
  end
end)

test("the player's look waits during a lock, and recoil still shows", function(vt)
  arena(vt, { 0, 0, -5 })
  kit.run(vt, 3)
  local before, look = vt.view().transform, vt.direction_cursor()
  kit.run(vt, 1, { move = function() vt.input.push_mouse(30, 10) end })
  close(vt.view().position, before.position)
  close(look.yaw, before.yaw)
  look:kick { pitch = 0.1, half_life = 1 / 60 }
  vt.step(1 / 60)
  close(vt.view().transform.pitch, before.pitch + 0.05)
  kit.run(vt, 1)
  close(vt.view().transform.pitch, before.pitch)
end)

test("a lock keeps to the look's limits", function(vt)
  vt.direction_cursor():set { min_yaw = -0.5, max_yaw = 0.5, max_pitch = -0.1 }
  arena(vt, { -9, 6, 0 })
  kit.run(vt, 3)
  close(vt.view().transform.yaw, 0.5)
  close(vt.view().transform.pitch, -0.1)
end)

test("a foe that is destroyed is lost once, even behind an Offset, and the handler may take another", function()
  for _, is_offset in ipairs { false, true } do
    local vt = vantage.new()
    local _, foe, camera = arena(vt, { 0, 0, -5 })
    local other, calls = kit.put(vt, "other", { 3, 0, -6 }), 0
    if is_offset then camera.lock = vt.Offset { source = foe } end
    function camera.on_lock_lost(which)
      calls = calls + 1
      assert(which == camera and camera.lock == nil)
      camera.lock = vt.view():pick { foe, other }
    end
    vt.step(1 / 60)
    foe:destroy()
    kit.run(vt, 2, { look = smooth(vt, 4) })
    equal(calls, 1)
    equal(camera.lock, other)
    camera.lock = nil
    kit.run(vt, 1)
    equal(calls, 1)
  end
end)

test("a lock waits for a foe that has not been placed", function()
  local vt = vantage.new { quiet = true }
  local _, _, camera = arena(vt, { 0, 0, -5 })
  camera.lock = vt.target "late"
  kit.run(vt, 1)
  kit.put(vt, "late", { 7, 0, 0 })
  kit.run(vt, 2)
  chests_within(vt, 0.8)()
end)

local function fight_in(vt, frame, fps, after)
  local hero, foe = vt.target "player", vt.target "foe"
  local function move(time)
    hero.transform = frame * vt.transform { 4 * math.sin(time), 0, 4 * math.cos(time) }
    foe.transform = frame * vt.transform { 1.5 * math.sin(0.7 * time), 1 - math.cos(time), -1 }
  end
  if not after then
    vt.view().up = frame.rotation * vt.vec3(0, 1, 0)
    move(0)
    vt.camera(vt.FollowCamera { name = "fight", target = hero, lock = foe })
    vt.step(0)
  end
  kit.run(vt, 4, { fps = fps, move = move, look = chests_within(vt, 0.8) })
  return frame:inverse() * vt.view().transform
end

test("a fight looks the same at any frame rate, and with any up", function(vt)
  local usual = fight_in(vt, vt.transform(), 60)
  for _, case in ipairs { { 30, 0 }, { 144, 0 }, { 60, 1.2 }, { 60, 3 } } do
    local got = fight_in(vantage.new(), vt.transform({ 0, 0, 0 }, vt.euler(0, 0, case[2])), case[1])
    close(got.position, usual.position, 0.003)
    within(kit.angle(got.rotation, usual.rotation), 0, 1e-3)
  end
end)

test("a fight goes on alike after a save, and after a state packet", function(vt)
  fight_in(vt, vt.transform(), 60)
  local saved, packet = vt.save(), vt.view():pack_state()
  fight_in(vt, vt.transform(), 60, true)
  local picture = kit.picture(vt)
  vt.restore(saved)
  fight_in(vt, vt.transform(), 60, true)
  equal(kit.picture(vt), picture)

  vt.restore(saved)
  vt.view():unpack_state(packet)
  assert(vt.camera() ~= vt.find "fight" and vt.camera().lock == vt.target "foe")
  fight_in(vt, vt.transform(), 60, true)
  equal(kit.picture(vt), picture)
end)

test("a lock takes layers", function(vt)
  local _, _, camera = arena(vt, { 0, 0, -5 })
  vt.Layer { camera = camera, set = { distance = 8 }, blend_in = 0.5 }
  kit.run(vt, 3, { look = smooth(vt, 4) })
  close(camera.boom_length, 8, 0.01)
end)

local function line_up(vt)
  vt.add_box({ -99, -1, -99 }, { 99, 0, 99 })
  vt.camera(vt.CursorCamera { target = kit.put(vt, "player", { 0, 0, 0 }), distance = 4 })
  local foes = {}
  for index, x in ipairs { 6, -3, 0.5, 3, -6 } do
    foes[index] = kit.put(vt, "foe" .. index, { x, 0, -10 })
  end
  vt.step(1 / 60)
  return vt.view(), foes
end

test("pick takes the middle one, and goes along to either side until there is none", function(vt)
  local view, foes = line_up(vt)
  equal(view:pick(foes), foes[3])
  equal(view:pick(foes, { side = -1 }), foes[2])
  equal(view:pick(foes, { from = foes[4] }), foes[3])
  for side, order in pairs { [1] = { 5, 2, 3, 4, 1 }, [-1] = { 1, 4, 3, 2, 5 } } do
    for place, index in ipairs(order) do
      equal(view:pick(foes, { from = foes[index], side = side }), foes[order[place + 1] or 0])
    end
  end
  equal(view:pick {}, nil)
end)

test("pick leaves out what is behind, out of the picture, out of range or hidden", function(vt)
  local view, foes = line_up(vt)
  equal(view:pick({ kit.put(vt, "behind", { 0, 1, 9 }), kit.put(vt, "beside", { 20, 1, -5 }), vt.target "unplaced" }), nil)
  equal(view:pick(foes, { range = 10 }), nil)
  equal(view:pick(foes, { range = 10.3 }), foes[3])

  local crate = vt.add_box({ -1, 0, -9 }, { 1.5, 1.2, -8 })
  equal(view:pick { foes[3] }, nil)
  equal(view:pick({ foes[3] }, { visible = false }), foes[3])
  equal(view:pick({ foes[3] }, { height = 1.8 }), foes[3])
  crate.body = foes[3]
  equal(view:pick { foes[3] }, foes[3])
  crate.body, view.occluder_mask = nil, 2
  equal(view:pick { foes[3] }, foes[3])
end)

test("pick reaches each of several that stand in one line", function(vt)
  local view = line_up(vt)
  local file = { kit.put(vt, "a", { 0, 1, -5 }), kit.put(vt, "b", { 0, 1, -9 }), kit.put(vt, "c", { 0, 1, -14 }) }
  for index = 1, 3 do
    equal(view:pick(file, { from = file[index], side = 1 }), file[index + 1])
    equal(view:pick(file, { from = file[index], side = -1 }), file[index - 1])
  end
end)

test("pick names what is wrong with its arguments", function(vt)
  local view, foes = line_up(vt)
  kit.raises(function() view:pick(foes, { side = 2 }) end, "side")
  kit.raises(function() view:pick(foes, { rnage = 2 }) end, "range")
  kit.raises(function() view:pick { 7 } end, "targets")
end)

test("lock_on.lua goes to each enemy once, flicks between them, and lets go", function(vt)
  assert(vt.load "scripts/lock_on.lua")
  kit.put(vt, "player", { 0, 0, 0 })
  local enemies = { kit.put(vt, "enemy1", { -3, 0, -8 }), kit.put(vt, "enemy2", { 0, 0, -8 }), kit.put(vt, "enemy3", { 0, 0, 9 }) }
  vt.step(1 / 60)
  for _, press in ipairs { { "tab", 2 }, { "q", 1 }, { "q", 1 }, { "e", 2 }, { "tab", 1 }, { "tab", 3 }, { "tab" } } do
    vt.input.push_key(press[1], true)
    vt.input.push_key(press[1], false)
    equal(kit.cuts(vt, 1.5), 0)
    equal(vt.camera().lock, enemies[press[2] or 0])
  end
end)

for _, shift in ipairs { -0.25, 0.25 } do
  test(("a giant and the hero are framed through a lens that is shifted by %g"):format(shift), function(vt)
    arena(vt, { 3, 0, -3 }, { lock_height = 9, shift_y = shift })
    kit.run(vt, 3)
    kit.run(vt, 0.1, { look = chests_within(vt, 0.9) })
  end)
end
