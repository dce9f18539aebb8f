-- The boom with foresight and slide.
local kit = require "kit"
local in_each_up = require "scenes"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within

local HEAD, RADIUS = { 0, 1.7, 0 }, 0.206

local function sliding(vt, settings)
  local camera = vt.CursorCamera { target = vt.target "player", foresight = 0.45, slide = 0.6 }
  camera:set(settings or {})
  vt.camera(camera)
  return camera
end

-- Gives a function for each frame. It bounds the head's speed in the eye's frame, and the change of that in 1/60 s.
local function gently(vt, fps, most_speed, most_change)
  local last, velocity
  return function()
    local seen = vt.view().transform:inverse() * (vt.target("player").transform * vt.vec3(HEAD))
    local now = last and (seen - last) * fps
    if now then within(now:length(), 0, most_speed) end
    if velocity then within(now:distance(velocity) * fps / 60, 0, most_change) end
    last, velocity = seen, now
  end
end

local function turn(vt, rate, fps) vt.input.push_mouse(-rate / (fps or 60) / 0.0025, 0) end

for _, fps in ipairs { 30, 60, 144 } do
  in_each_up("with no slide it eases in before a pillar and out after, at " .. fps .. " fps", function(vt, scene)
    scene.box({ 10, 0, 1.5 }, { 12, 5, 2.5 })
    local camera, is_gentle, least = sliding(vt, { slide = 0 }), gently(vt, fps, 11.01, 3.5), 4
    local cuts = kit.cuts(vt, 4.5, {
      fps = fps,
      move = function(time) scene.put { 5 * time, 0, 0 } end,
      look = function(time)
        is_gentle()
        close(scene.eye().position, { 5 * time, 1.7, time < 1.3 and 4 or camera.boom_length })
        least = math.min(least, camera.boom_length)
      end,
    })
    equal(cuts, 1)
    within(least, 0.9, 1.5 - RADIUS)
    close(camera.boom_length, 4, 0.03)
  end)

  in_each_up("a turn toward a wall slides along it, and the aim is exact, at " .. fps .. " fps", function(vt, scene)
    scene.box({ 0.6, 0, -100 }, { 1.6, 5, 100 })
    local camera, is_gentle = sliding(vt), gently(vt, fps, 11, 3)
    vt.step(0)
    kit.run(vt, 0.5, {
      fps = fps,
      move = function() turn(vt, 1, fps) end,
      look = function(time)
        is_gentle()
        close(scene.eye().direction, vt.euler(time) * vt.vec3(0, 0, -1), 1e-4)
        within(scene.eye().position.x, -1, 0.6 - RADIUS)
      end,
    })
    within(camera.boom_length, 2.5 * (0.6 - RADIUS) / math.sin(0.5), 4) -- beside what a straight boom has
  end)
end

in_each_up("a wall that its course does not meet is left alone", function(vt, scene)
  scene.box({ 0.8, 0, -100 }, { 1.6, 5, 20 })
  sliding(vt)
  kit.run(vt, 3, {
    move = function(time) scene.put { 0, 0, -5 * time } end,
    look = function(time) close(scene.eye().position, { 0, 1.7, 4 - 5 * time }) end,
  })
end)

in_each_up("it starts beside a wall at its shoulder, and goes back to its boom when there is room", function(vt, scene)
  scene.box({ 0.35, 0, -5 }, { 0.5, 9, 20 })
  local camera = sliding(vt, { shoulder = 0.7, foresight = 0 })
  vt.step(0)
  close(scene.eye().position.x, 0.35 - RADIUS, 0.02)
  within(camera.boom_length, 3.3, 4.1)
  close(camera.full_boom_length, math.sqrt(0.7 ^ 2 + 4 ^ 2))
  kit.run(vt, 8, { move = function(time) scene.put { 0, 0, -5 * math.min(time, 4) } end })
  close(scene.eye().position, { 0.7, 1.7, -16 })
end)

for _, case in ipairs {
  { "a wide picture", { 1280, 720 }, {} },
  { "a tall picture", { 400, 900 }, {} },
  { "a long lens", { 1280, 720 }, { fov = 0.3 } },
  { "a shifted and rolled lens", { 900, 900 }, { shift = { 0.2, -0.1 }, dutch = 0.5 } },
  { "an orthographic lens", { 900, 900 }, { ortho_height = 2 } },
  { "a small slide", { 1280, 720 }, { slide = 0.15 } },
} do
  test("the pivot stays in the middle of " .. case[1] .. ", and the eye within its slide", function(vt)
    local view, furthest = vt.view(), 0
    view:set { width = case[2][1], height = case[2][2] }
    vt.add_box({ 0.5, -9, -100 }, { 1.6, 9, 100 })
    vt.add_box({ -100, -1, -100 }, { 100, 0.5, 100 })
    kit.put(vt, "player", { 0, 0, 0 })
    local camera = sliding(vt, case[3])
    kit.run(vt, 4, {
      move = function(time) vt.direction_cursor():set { yaw = 4 * time, pitch = 0.7 * math.sin(3 * time) } end,
      look = function()
        local x, y = view:project(HEAD)
        within(x / view.width, 0.1, 0.9)
        within(y / view.height, 0.1, 0.9)
        furthest = math.max(furthest, math.acos(math.min((vt.vec3(HEAD) - view.position):normalized():dot(view.direction), 1)))
      end,
    })
    within(furthest, 0.1, camera.slide + 1e-3)
  end)
end

test("with steady_aim the eye stays on the line of aim", function(vt)
  vt.add_box({ 1.2, 0, -100 }, { 1.6, 5, 100 })
  kit.put(vt, "player", { 0, 0, 0 })
  local camera = sliding(vt, { steady_aim = true, shoulder = -0.5 })
  kit.run(vt, 1.5, {
    move = function() turn(vt, 1) end,
    look = function() close(vt.view().transform:inverse() * vt.vec3(HEAD), { 0.5, 0, -camera.boom_length }) end,
  })
  within(camera.boom_length, 0.5, 1.1)
end)

test("a step aside does not turn a camera that looks at a point", function(vt)
  vt.add_box({ 0.5, 0, -100 }, { 1.6, 5, 100 })
  local compose = vt.Compose { target = kit.put(vt, "player", { 0, 0, 0 }), offset = { 0, 1, 0 } }
  vt.camera(vt.FlexiCam { target = compose.target, offset = { 1, 1, 5 }, slide = 0.6, modifiers = { compose } })
  kit.run(vt, 1)
  within(vt.camera().boom_length, 4, 5.1)
  close(vt.view().direction, vt.vec3(-1, 0, -5):normalized())
end)

test("it does not step out of a Confine", function(vt)
  vt.add_box({ -9, -1, -9 }, { 9, 1, 9 })
  kit.put(vt, "player", { 0, 0, 0 })
  vt.direction_cursor().pitch = 0.4
  sliding(vt, { modifiers = { vt.Confine { max = { 9, 1.25, 9 } } } })
  vt.add_box({ -9, -1, 1 }, { 9, 1.3, 9 })
  kit.run(vt, 1)
  within(vt.view().position.y, 0, 1.7)
  within(vt.camera().boom_length, 0, 1.1)
end)

test("the player's zoom is not slowed, and a wall's end waits for hold_time", function(vt)
  local wall = vt.add_box({ -9, 0, 2 }, { 9, 5, 3 })
  kit.put(vt, "player", { 0, 0, 0 })
  local camera = sliding(vt, { distance = 1, hold_time = 0.5, slide = 0 })
  local function move(time) kit.put(vt, "player", { time, 0, 0 }) end
  kit.run(vt, 0.5, { move = move })
  camera.distance = 1.4
  kit.run(vt, 1 / 60, { move = move })
  close(camera.boom_length, 1.4)
  camera.distance = 4
  kit.run(vt, 2, { move = move })
  local held = camera.boom_length
  wall:destroy()
  kit.run(vt, 0.45, { move = move })
  close(camera.boom_length, held, 0.05)
  kit.run(vt, 2.5, { move = move })
  close(camera.boom_length, 4, 0.01)
end)

test("pull_speed bounds a glide, and recover_half_life the way back", function(vt)
  vt.add_box({ 4, 0, 3.2 }, { 5, 5, 4.5 })
  local camera = sliding(vt, { slide = 0, foresight = 1.5, pull_speed = 1.5, recover_half_life = 1 })
  local function move(time) kit.put(vt, "player", { 2 * time, 0, 0 }) end
  kit.run(vt, 4, { move = move, look = gently(vt, 60, 1.51, 3) })
  local gap = 4 - camera.boom_length
  kit.run(vt, 1, { move = move })
  close(4 - camera.boom_length, gap / 2, gap / 20)
end)

test("a post that passes within occluder_time is ignored, and one that stays is not", function(vt)
  vt.add_box({ 5, 0, 2 }, { 5.2, 5, 2.2 })
  vt.add_box({ 15, 0, 2 }, { 15.2, 5, 2.2 })
  local camera = sliding(vt, { occluder_time = 0.25 })
  local function move(time) kit.put(vt, "player", { math.min(5 * time, 15.1), 0, 0 }) end
  kit.run(vt, 2, { move = move, look = function(time) close(vt.view().position, { 5 * time, 1.7, 4 }) end })
  kit.run(vt, 2, { move = move })
  equal(vt.sweep(vt.view().position, { 15.1, 1.7, 0 }, 0), nil)
  within(camera.boom_length, 1.5, 4)
end)

test("turning slide off while the eye is aside is a cut", function(vt)
  vt.add_box({ 0.5, 0, -100 }, { 1.6, 5, 100 })
  kit.put(vt, "player", { 0, 0, 0 })
  vt.direction_cursor().yaw = 0.4
  for _, foresight in ipairs { 0, 0.45 } do
    local camera = sliding(vt, { foresight = foresight })
    kit.run(vt, 1)
    camera.slide = 0
    equal(kit.cuts(vt, 1), 1)
    close(camera.boom_length, (0.5 - RADIUS) / math.sin(0.4), 0.02)
  end
end)

-- Rooms with doors and pillars, and a walk through them with a look that swings about.
local function build_rooms(vt)
  vt.add_box({ -4, -1, -90 }, { 4, 0, 9 })
  vt.add_box({ -4, 3, -90 }, { 4, 4, 9 })
  vt.add_box({ -4, 0, -90 }, { -3, 3, 9 })
  vt.add_box({ 3, 0, -90 }, { 4, 3, 9 })
  for z = -6, -84, -12 do
    vt.add_box({ -3, 0, z - 0.15 }, { -0.75, 3, z + 0.15 })
    vt.add_box({ 0.75, 0, z - 0.15 }, { 3, 3, z + 0.15 })
    vt.add_box({ 0.7, 0, z - 4 }, { 1.1, 3, z - 3.6 })
  end
end

local function walk_rooms(vt, stop)
  return function(time)
    local gone = math.min(time, stop or time)
    kit.put(vt, "player", { -2 * math.sin(math.pi * gone * 5 / 12 + math.pi / 2) ^ 2, 0, -5 * gone })
    if time == gone then turn(vt, 2.5 * math.cos(1.7 * time)) end
  end
end

test("through doors the eye is clear and sees the head, with a fraction of a plain boom's roughness", function(first)
  local roughness = {}
  for index, settings in ipairs { { foresight = 0, slide = 0 }, { slide = 0 }, {} } do
    local vt, seen, sum = first.new(), {}, 0
    build_rooms(vt)
    sliding(vt, settings)
    equal(kit.cuts(vt, 16, {
      move = walk_rooms(vt),
      look = function()
        local eye, head = vt.view().position, vt.target("player").position + HEAD
        equal(vt.sweep(eye, head, 0), nil)
        for _, way in ipairs { { 1, 1, 1 }, { 1, -1, -1 }, { -1, 1, -1 }, { -1, -1, 1 } } do
          equal(vt.sweep(eye, eye + vt.vec3(way) * 0.001, 0.2), nil)
        end
        seen = { vt.view().transform:inverse() * head, seen[1], seen[2] }
        if seen[3] then sum = sum + (seen[1] - seen[2] * 2 + seen[3]):length() ^ 2 end
      end,
    }), 1)
    roughness[index] = math.sqrt(sum)
  end
  within(roughness[2], 0, roughness[1] / 4)
  within(roughness[3], 0, roughness[1] / 10)
end)

for _, class in ipairs { "CursorCamera", "FollowCamera" } do
  test("a sliding " .. class .. " rests wherever its target does", function(first)
    for stop = 1, 4, 0.25 do
      local vt = first.new()
      build_rooms(vt)
      vt.camera(vt[class] { target = vt.target "player", foresight = 0.45, slide = 0.6 })
      kit.run(vt, stop + (class == "FollowCamera" and 9 or 4), { move = walk_rooms(vt, stop) })
      local rest = vt.view().position
      kit.run(vt, 2, { look = function() close(vt.view().position, rest, 2e-3) end })
    end
  end)
end

test("a Mix of one sliding camera shows what that does", function(vt)
  build_rooms(vt)
  local camera = sliding(vt)
  vt.camera(vt.Mix { cameras = { camera } })
  kit.run(vt, 16, { move = walk_rooms(vt), look = function() close(vt.view().position, camera.position, 0.01) end })
end)

test("a slid eye goes on the same from a save, a state packet, a teleport and an origin shift", function(first)
  local worlds = { first, first.new(), first.new(), first.new(), first.new() }
  local vt, saved, sent, teleported, shifted = table.unpack(worlds)
  local function play(world, seconds)
    kit.run(world, seconds, {
      fps = 50,
      move = function(time) kit.put(world, "player", { 0, 0, -5 * time + (time > 1.03 and world.params.gone or 0) }) end,
    })
  end
  for _, world in ipairs(worlds) do
    world.add_box({ 0.5, 0, -100 }, { 1.6, 5, 100 })
    world.direction_cursor().yaw = 0.5
    if world ~= saved and world ~= sent then sliding(world):ease({ distance = 4 }, 0) end
    play(world, 1.02)
  end
  assert(saved.restore(vt.save()) and sent.view():unpack_state(vt.view():pack_state()))
  teleported.target("player"):teleport(teleported.target("player").position + { 0, 0, 30 })
  shifted.shift_origin { 0, 0, 30 }
  teleported.params.gone, shifted.params.gone = 30, 30
  for _, world in ipairs(worlds) do
    play(world, 0.1)
    close(world.view().position - world.target("player").position, vt.view().position - vt.target("player").position, 5e-3)
  end
  equal(kit.picture(saved), kit.picture(vt))
  within(vt.camera().boom_length, 1.5, 3.9)
end)

test("a match onto a sliding camera beside a wall has no jump", function(vt)
  vt.add_box({ 0.5, 0, -100 }, { 1.6, 5, 100 })
  vt.direction_cursor().yaw = 0.4
  local function move(time) kit.put(vt, "player", { 0, 0, -5 * time }) end
  sliding(vt, { distance = 2 })
  kit.run(vt, 1, { move = move })
  local is_gentle = gently(vt, 60, 8, 3)
  is_gentle()
  local next = vt.CursorCamera { target = vt.target "player", foresight = 0.45, slide = 0.6 }
  next:match(vt.view())
  vt.camera(next)
  equal(kit.cuts(vt, 2, { move = move, look = is_gentle }), 0)
end)

test("a script's own `slide` is not taken for the boom's", function(vt)
  local Old = vt.define_camera("Old", {
    properties = { slide = 9, full_boom_length = 2 },
    update = function(self) return vt.vec3(self.slide, self.full_boom_length, 0) end,
  })
  vt.camera(Old {})
  vt.step(0)
  close(vt.view().position, { 9, 2, 0 })
end)

test("a shoulder that is tucked in for a wall ahead eases out to the room that is left", function(vt)
  vt.add_box({ 0.6, 0, -3 }, { 2, 9, 9 })
  vt.add_box({ 1.2, 0, -99 }, { 2, 9, -3 })
  local player = kit.put(vt, "player", { 0, 0, 0 })
  local camera = vt.CursorCamera { target = player, shoulder = 1.5, steady_aim = true, distance = 1, foresight = 0.3 }
  vt.camera(camera)
  kit.run(vt, 0.1)
  kit.close(vt.view().position.x, 0.39, 0.02)
  kit.run(vt, 5, { move = function(time) player.position = { 0, 0, -3 * (time - 0.1) } end })
  kit.close(vt.view().position.x, 0.99, 0.02)
end)

test("with foresight, a steady shoulder glides in before a door's post, and does not tremble", function(first)
  for _, fps in ipairs { 30, 60, 144 } do
    local vt, last = first.new(), 0.8
    local player = kit.put(vt, "player", { 0, 0, 0 })
    vt.add_box({ 0.4, -1, -9 }, { 5, 5, -6 })
    vt.camera(vt.CursorCamera { target = player, shoulder = 0.8, steady_aim = true, distance = 0.1, foresight = 0.45 })
    kit.run(vt, 1.8, {
      fps = fps,
      move = function(time) player.position = { 0, 0, -4 * time } end,
      look = function()
        within((last - vt.view().position.x) * fps, -0.01, 2.6)
        last = vt.view().position.x
      end,
    })
    close(last, 0.19, 0.01)
  end
end)
