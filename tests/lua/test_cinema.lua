-- The lens, composed shots, dialogue and animation.
local kit = require "kit"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within

local function show(vt, camera)
  vt.camera(camera)
  vt.step(0)
  return camera
end

local function pixel(vt, point)
  local x, y = vt.view():project(point)
  return vt.vec3(x, y, 0)
end

test("each fit keeps what it promises, in a tall view and in a wide one", function(vt)
  local tall, wide = 16 / 9 / 0.5, 16 / 9 / 4
  for fit, scales in pairs { vertical = { 1, 1 }, horizontal = { tall, wide }, fill = { 1, wide }, overscan = { tall, 1 } } do
    for index, width in ipairs { 500, 4000 } do
      vt.view():set { width = width, height = 1000 }
      show(vt, vt.FreeCamera { fov = 0.5, fit = fit })
      close(math.tan(vt.view().fov / 2), math.tan(0.25) * scales[index])
      show(vt, vt.FreeCamera { ortho_height = 10, fit = fit })
      close(vt.view().ortho_height, 10 * scales[index])
    end
  end
end)

for _, height in ipairs { 0, 10 } do
  test("with shift and dutch, pixels, rays, matrices and Compose agree; ortho_height " .. height, function(vt)
    local point, compose = vt.vec3(3, 1, -9), vt.Compose { target = vt.vec3(3, 1, -9), screen = { 0.25, 0.75 } }
    show(vt, vt.FreeCamera { shift = { 0.1, 0.25 }, dutch = 0.3, ortho_height = height })
    close(pixel(vt, { 0, 0, -10 }), { 512, 540, 0 }, 0.01)
    close(vt.view().transform.roll, 0.3)
    vt.camera().modifiers = { compose }
    vt.step(0)
    close(pixel(vt, point), { 320, 540, 0 }, 0.05)
    local origin, direction = vt.view():ray(320, 540)
    close((point - origin):normalized(), direction)
    local clip = { point.x, point.y, point.z, 1 }
    for _, m in ipairs { vt.view():matrices() } do
      local v = clip
      clip = {}
      for row = 1, 4 do
        clip[row] = m[row] * v[1] + m[row + 4] * v[2] + m[row + 8] * v[3] + m[row + 12] * v[4]
      end
    end
    close({ clip[1] / clip[4], clip[2] / clip[4], 0 }, { -0.5, -0.5, 0 })
  end)
end

test("a shift widens the sphere that keeps the near plane out of walls", function(vt)
  vt.add_box({ -9, -9, 3 }, { 9, 9, 4 })
  show(vt, vt.CursorCamera { target = vt.vec3(), near_clip = 0.3, fov = math.pi / 2, shift = { 0.5, 0 } })
  close(vt.view().position.z, 3 - 0.006 - 0.3 * math.sqrt(2 + (32 / 9) ^ 2))
end)

test("focus is a depth, and blur fades in with a blend", function(vt)
  close(vt.fov_of(50), math.rad(26.991), 1e-4)
  show(vt, vt.FreeCamera {})
  vt.camera(vt.FreeCamera { focus = kit.put(vt, "hero", { 3, 0, -4 }), f_stop = 2 }, { curve = "linear" })
  vt.step(0.25)
  close({ vt.view().focus_distance, vt.view().f_stop, 0 }, { 4, 8, 0 })
end)

test("named values blend, mix, freeze, match, save and travel", function(vt)
  local function values(world) return { world.view().values.a or 0, world.view().values.b or 0, 0 } end
  local first, second = show(vt, vt.FreeCamera { values = { a = 1 } }), vt.FreeCamera { values = { b = 2 } }
  vt.camera(vt.Mix { cameras = { first, second }, weights = { 1, 3 } }, { curve = "linear" })
  vt.step(0.5)
  close(values(vt), { 0.625, 0.75, 0 })
  vt.camera(vt.FreeCamera {}, { curve = "linear", freeze = true })
  vt.step(0.2)
  close(values(vt), { 0.5, 0.6, 0 })
  second:match(vt.view())
  show(vt, second)
  close(values(vt), { 0.5, 0.6, 0 })
  vt.step(0.15)
  local saved, sent = vt.new(), vt.new()
  assert(saved.restore(vt.save()) and sent.view():unpack_state(vt.view():pack_state()))
  for _, world in ipairs { vt, saved, sent } do
    close(values(world), { 0.25, 1.3, 0 })
  end
  kit.raises(function() first.values = { a = "x" } end, "values", "number")
end)

test("only an orthographic camera may have its near plane behind it", function(vt)
  show(vt, vt.FreeCamera { ortho_height = 5, near_clip = -50 })
  equal(vt.view().near_clip, -50)
  kit.raises(function() vt.camera().ortho_height = 0 end, "near_clip", "perspective")
end)

test("a two-shot holds its places with a level horizon, for any pair", function(vt)
  math.randomseed(5)
  for _ = 1, 50 do
    local a, b = vt.vec3(0, 1.6, 0), vt.euler(math.random() * 7) * vt.vec3(0, 1.2 + math.random(), -3 - 5 * math.random())
    show(vt, vt.TwoShotCamera { a = a, b = b, screen_a = { 0.3, 0.6 }, screen_b = { 0.6, 0.4 }, distance = 2, shift = { 0.1, 0 } })
    close(pixel(vt, a), { 384, 432, 0 }, 0.1)
    close(pixel(vt, b), { 768, 288, 0 }, 0.1)
    close({ vt.view().transform.roll, vt.view().position:distance(a), 0 }, { 0, 2, 0 })
  end
end)

for name, make in pairs {
  ["a two-shot"] = function(vt, a, b) return vt.TwoShotCamera { a = a, b = b } end,
  ["an over-the-shoulder shot"] = function(vt, a, b) return vt.ShotCamera { subject = a, over = b, side = 1 } end,
} do
  test(name .. " stays calm when its actors pass through each other", function(vt)
    show(vt, make(vt, kit.put(vt, "a", { 0, 0, 0 }), kit.put(vt, "b", { 3, 0, 0 })))
    local last = vt.view().transform
    local cuts = kit.cuts(vt, 6, {
      move = function(time) kit.put(vt, "b", { 3 - time, 0, 0 }) end,
      look = function()
        within(kit.angle(last.rotation, vt.view().rotation), 0, 0.1)
        close(vt.view().position, last.position, 0.3)
        last = vt.view().transform
      end,
    })
    equal(cuts, 0)
  end)
end

test("each size shows its height at any lens, from the side that is asked", function(vt)
  local hero = kit.put(vt, "hero", { 5, 0, 5 }, 1)
  for size, share in pairs { close = 0.2, medium_close = 0.35, medium = 0.57, medium_long = 0.98, full = 1.47 } do
    for _, over in ipairs { false, kit.put(vt, "other", { 3, 0, 4 }) } do
      show(vt, vt.ShotCamera { subject = hero, over = over or nil, height = 2, size = size, side = 0.5, screen = { 0.6, 0.3 } })
      local x, y, depth = vt.view():project { 5, 1.86, 5 }
      close({ x, y, 0 }, { 768, 216, 0 }, 0.1)
      close(2 * depth * math.tan(vt.view().fov / 2), 2 * share)
      local gap = vt.view().position - hero.position
      if not over then close(math.atan(-gap.x, -gap.z), 1.5) end
      if over and share > 0.5 then within(vt.view():project { 3, 1.86, 4 }, -300, 500) end
    end
  end
end)

local function talk(vt, settings, places)
  local actors = {}
  for index, place in ipairs(places or { { 0, 0, 0 }, { 2, 0, 0 } }) do
    actors[index] = kit.put(vt, "actor" .. index, place)
  end
  settings.actors, settings.speaker = actors, actors[1]
  return vt.DialogueDirector(settings), actors
end

--- Plays a minute in which the actors take turns. Returns each shot's kind and length.
local function film(vt, director, actors, options)
  local shots, last = {}, nil
  kit.run(vt, 60, {
    fps = 30,
    move = function(time)
      director.speaker = actors[math.floor(time / 6.5 + math.sin(time / 9)) % #actors + 1]
      if options.move then options.move(time) end
    end,
    look = function()
      local view = vt.view()
      if view.cut then shots[#shots + 1] = { kind = director.shot, subject = director.subject, seconds = 0 } end
      shots[#shots].seconds = shots[#shots].seconds + 1 / 30
      local eyes = director.subject.position + { 0, 0.93 * (options.heights or {})[director.subject], 0 }
      local x, y, depth = view:project(eyes)
      assert(depth > 0 and x > 0 and x < 1280 and y > 0 and y < 720, "its subject is out of the picture")
      assert(not vt.sweep(view.position, eyes), "a wall hides its subject")
      local now = { eye = view.position, size = depth * math.tan(view.fov / 2), subject = director.subject }
      if view.cut and last and last.subject == now.subject then
        local alike = (last.eye - eyes):normalized():dot((now.eye - eyes):normalized())
        assert(alike < math.cos(math.rad(30)) or math.abs(math.log(now.size / last.size, 2)) > 1, "a jump cut")
      end
      last = now
      if options.look then options.look() end
    end,
  })
  return shots
end

local function heights_of(actors, list)
  local heights = {}
  for index, actor in ipairs(actors) do
    heights[actor] = (list or {})[index] or 1.8
  end
  return heights
end

local function kinds_of(shots)
  local kinds = {}
  for index, shot in ipairs(shots) do
    kinds[index] = shot.kind
  end
  return table.concat(kinds, " ")
end

test("a talk keeps the line and its times, as its actors walk round each other", function(vt)
  local director, actors = talk(vt, { heights = { 1.9, 1.2 } })
  local side
  local shots = film(vt, director, actors, {
    heights = heights_of(actors, { 1.9, 1.2 }),
    move = function(time) actors[2].position = vt.euler(time / 5) * vt.vec3(2 + math.sin(time / 3) / 2, 0, 0) end,
    look = function()
      local now = actors[2].position:cross(vt.view().position).y > 0
      if side == nil then side = now end
      equal(now, side)
    end,
  })
  equal(shots[1].kind, "establishing")
  for index = 1, #shots - 1 do
    within(shots[index].seconds, 1.99, 8.04)
  end
  kit.says(kinds_of(shots), "over_shoulder", "close_up", "reaction")
end)

test("four actors in a small room, with a pillar, are always seen", function(vt)
  vt.add_box({ -2, -0.1, -2.5 }, { 4, 3, 3 })
  vt.add_box({ 0.8, 0, -1.2 }, { 1.2, 3, -0.8 })
  local director, actors = talk(vt, {}, { { 0, 0, 0 }, { 2, 0, 0 }, { 2, 0, 1.5 }, { 0.3, 0, 1.4 } })
  within(#film(vt, director, actors, { heights = heights_of(actors) }), 9, 30)
end)

test("the seed fixes the film, and weights steer it", function(first)
  local function kinds(settings)
    local vt = first.new { quiet = true }
    local director, actors = talk(vt, settings)
    return kinds_of(film(vt, director, actors, { heights = heights_of(actors) }))
  end
  equal(kinds { seed = 4 }, kinds { seed = 4 })
  assert(kinds { seed = 4 } ~= kinds { seed = 5 })
  assert(not kinds({ weights = { close_up = 0, reaction = 0 } }):find "close_up")
  kit.raises(function() kinds { weights = { closeup = 0 } } end, "weights", "close_up")
end)

test("it gives the view back when nobody speaks, or only one is left, and goes on from a save", function(vt)
  local own = show(vt, vt.FreeCamera { name = "own" })
  local director, actors = talk(vt, { name = "director" })
  kit.run(vt, 4)
  local saved = vt.new()
  assert(saved.restore(vt.save()))
  kit.run(vt, 9)
  kit.run(saved, 9)
  equal(kit.picture(saved), kit.picture(vt))
  director.speaker = nil
  vt.step(0.1)
  assert(vt.camera() == own and director.shot == "none")
  director.speaker = actors[2]
  vt.step(0.1)
  assert(vt.camera() ~= own)
  actors[1]:destroy()
  vt.step(0.1)
  equal(vt.camera(), own)
end)

test("an AnimatedCamera has sparse lens keys and real cuts, and runs on a Sequence's time", function(vt)
  local camera = vt.AnimatedCamera {
    keys = {
      { 0, { 0, 0, 0 }, fov = 0.5 },
      { 1, vt.vec3(1, 0, 0) },
      { 2, vt.vec3(2, 0, 0), fov = 0.7 },
      { 2.51, vt.vec3(2.05, 0, 0), fov = 1, cut = true },
    },
  }
  local sequence = vt.Sequence { shots = { { camera = camera, duration = 4 } } }
  sequence:play()
  kit.run(vt, 2.4)
  close({ vt.view().position.x, vt.view().fov, 0 }, { 2, 0.7, 0 })
  equal(kit.cuts(vt, 1), 1)
  sequence.time = 1
  vt.shift_origin { 10, 0, 0 }
  vt.step(0)
  close({ vt.view().position.x, vt.view().fov, 0 }, { 11, 0.6, 0 })
  kit.raises(function() camera.keys = { { 1, vt.vec3() }, { 1, vt.vec3() } } end, "item 2", "later")
end)

test("an Animation that a shot's camera uses runs on the shot's time", function(vt)
  local flight = vt.Animation { keys = { { 0, vt.vec3() }, { 10, vt.vec3(10, 0, 0) } } }
  local shots = { { camera = vt.FreeCamera {}, duration = 3 }, { camera = vt.CursorCamera { target = flight }, duration = 9 } }
  vt.Sequence({ shots = shots }):play()
  kit.run(vt, 5)
  close(vt.view().position.x, 2)
end)

test("a ShotCamera forgets the other actor once it has none", function(vt)
  local hero, other = kit.put(vt, "hero", { 0, 0, 0 }), kit.put(vt, "other", { 3, 0, 0 })
  local alone = show(vt, vt.ShotCamera { subject = hero }).position
  local camera = show(vt, vt.ShotCamera { subject = hero, toward = other })
  within(camera.position:distance(alone), 0.5, 99)
  camera.toward = nil
  kit.run(vt, 3)
  close(camera.position, alone)
end)

test("a quick exchange has no reaction shots, and follows the weights", function(vt)
  local director, actors = talk(vt, { weights = { close_up = 1000 } })
  local frames = {}
  kit.run(vt, 60, {
    fps = 10,
    move = function(time) director.speaker = actors[math.floor(time / 3) % 2 + 1] end,
    look = function() frames[director.shot] = (frames[director.shot] or 0) + 1 end,
  })
  equal(frames.reaction, nil)
  within(frames.close_up, 500, 600)
end)

test("a two-shot comes closer than its distance to keep a close pair at their places", function(vt)
  vt.camera(vt.TwoShotCamera { a = { 0, 0, 0 }, b = { 1, 0, 0 }, distance = 8 })
  vt.step(0.1)
  close(vt.view():project { 0, 0, 0 }, 1280 / 3, 1)
  close(vt.view():project { 1, 0, 0 }, 2560 / 3, 1)
  within(vt.view().position:length(), 1, 2)
end)
