-- History, ghosts and the ReplayDirector.
local kit = require "kit"
local vantage = require "vantage"
local test, close, equal, within, raises = kit.test, kit.close, kit.equal, kit.within, kit.raises

local CHEST = { 0, 1.2, 0 }

local function weave(time) return { 4 * time, 0, 3 * math.sin(time) } end

--- Twelve seconds of a hero who runs along X on a floor, toward a foe who stands at its end.
local function remember(vt, options)
  options = options or {}
  local hero, foe = vt.target "hero", kit.put(vt, "foe", { 53, 0, 2 }) or vt.target "foe"
  local history = vt.History { name = "history", targets = { hero, foe } }
  vt.add_box({ -900, -1, -900 }, { 900, 0, 900 })
  vt.camera(vt.CursorCamera { name = "play", target = hero })
  kit.run(vt, 12, { fps = options.fps, move = options.move or function(time) kit.put(vt, "hero", weave(time), -math.pi / 2) end })
  return hero, history, foe
end

--- Plays to the end, and gives a list of shots, each a list of frames.
local function film(vt, director, fps)
  local view, shots = vt.view(), {}
  while true do
    vt.step(1 / (fps or 60))
    if not director.playing then return shots end
    if view.cut then shots[#shots + 1] = { kind = director.shot } end
    local chest = director.history:ghost(director.subject).position + CHEST
    table.insert(shots[#shots], { eye = view.position, chest = chest, fov = view.fov, time = director.history.time })
    local x, y, depth = view:project(chest)
    assert(depth > 0 and x > 0 and x < view.width and y > 0 and y < view.height, "the subject is out of the picture")
    assert(not vt.sweep(chest, view.position, 0), "the subject is hidden")
    close(view.focus_distance, depth, 0.01)
  end
end

test("a ghost is where its target was, at any frame rate, and no further back than `seconds`", function()
  for _, fps in ipairs { 30, 60, 500 } do
    local vt = vantage.new()
    local hero, history = remember(vt, { fps = fps })
    close({ history.oldest, history.newest, 0 }, { 2, 12, 0 })
    for _, time in ipairs { -5, 2, 7.253, 12, 99 } do
      history.time = time
      close(history:ghost(hero).position, weave(math.min(math.max(time, 2), 12)), 0.002)
    end
    raises(function() history:ghost(vt.target "stranger") end, "not one of its `targets`")
  end
end)

test("a ghost never glides across a teleport, told or not, and the film cuts there", function()
  for _, is_told in ipairs { true, false } do
    local vt, has_gone = vantage.new(), false
    local hero, history = remember(vt, { move = function(time)
      if time > 7 and not has_gone and is_told then vt.target("hero"):teleport { time, 0, 300 } end
      has_gone = time > 7
      vt.target("hero").position = { time, 0, has_gone and 300 or 0 }
    end })
    for time = 6.95, 7.05, 0.001 do
      history.time = time
      equal(history:ghost(hero).position.z % 300, 0)
    end
    local director = vt.ReplayDirector { history = history, subject = hero }
    director:play(3, 11)
    for _, shot in ipairs(film(vt, director)) do
      equal(shot[1].chest.z, shot[#shot].chest.z)
    end
  end
end)

test("a host fills a history from its own data, and a change of targets keeps what it can", function(vt)
  local a, b = vt.target "a", vt.target "b"
  local history = vt.History { targets = { a }, active = false, seconds = 100 }
  for time = 500, 510 do
    history:add_pose(a, time, vt.transform { time, 0, 0 }, time == 510)
  end
  local ghost = history:ghost(a)
  history:set { targets = { b, a }, time = 503.5 }
  history:add_pose(b, 505, vt.transform { 1, 2, 3 })
  close(ghost.position, { 503.5, 0, 0 })
  equal(history:ghost(b).placed, false)
  history.time = 509.9
  close(ghost.position, { 509, 0, 0 })
  raises(function() history:add_pose(a, 3, vt.transform { 0, 0, 0 }) end, "before the target's newest")
  history:forget()
  equal(ghost.placed, false)
  raises(function() vt.History { targets = { a, b, a, b, a, b }, seconds = 3600 } end, "at most 20000")
end)

test("a clip that is gone, empty or backwards is refused with the reason, and nothing changes", function(vt)
  local hero, history = remember(vt)
  local director = vt.ReplayDirector { history = history, subject = hero }
  for clip, reason in pairs { [{ 1, 3 }] = "from 2 to 12", [{ 9, 13 }] = "not kept", [{ 5, 5 }] = "empty", [{ 6, 5 }] = "backwards" } do
    raises(function() director:play(clip[1], clip[2]) end, reason)
  end
  director.subject = vt.target "stranger"
  raises(function() director:play(3, 4) end, "one of its `targets`")
  raises(function() director.history = vt.Sequence {} end, "expected a History")
  equal(vt.camera().name, "play")
  equal(director.playing, false)
end)

test("a script may ask for a clip that ends in this very frame", function(vt)
  local hero, history = remember(vt)
  vt.ReplayDirector { name = "director", history = history, subject = hero }
  vt.load(kit.script 'return { on_event = function() vt.find("director"):play(vt.time() - 3, vt.time()) end }')
  vt.emit "death"
  vt.step(1 / 60)
  equal(vt.camera().class, "ReplayCamera")
end)

test("edits vary in kind, size and length, keep both rules, and end with both parties in the picture", function(vt)
  local hero, history, foe = remember(vt)
  for x = 8, 48, 8 do
    vt.add_box({ x, 0, 4.5 }, { x + 1, 5, 5.5 })
  end
  local director = vt.ReplayDirector { history = history, subject = hero, other = foe }
  local kinds, openings, lengths = {}, {}, {}
  for seed = 1, 12 do
    director.seed = seed
    director:play(2, 12)
    director.on_finish = function()
      local x, _, depth = vt.view():project(foe.position + CHEST)
      assert(depth > 0 and x > 0 and x < vt.view().width and not vt.sweep(foe.position + CHEST, vt.view().position, 0))
    end
    local shots = film(vt, director)
    equal(vt.last_fault(), nil)
    close(shots[#shots][#shots[#shots]].time, 12)
    assert(not openings[tostring(shots[1][1].eye)])
    openings[tostring(shots[1][1].eye)] = true
    for i, shot in ipairs(shots) do
      kinds[shot.kind], lengths[#shot // 30] = true, true
      within(#shot / 60, 1.45, 6.05)
      local was, now = i > 1 and shots[i - 1][#shots[i - 1]], shot[1]
      local function size(frame) return 1 / (frame.eye:distance(frame.chest) * math.tan(frame.fov / 2)) end
      local alike = was and (was.eye - was.chest):normalized():dot((now.eye - now.chest):normalized())
      assert(not was or alike < math.cos(math.rad(30)) or math.abs(math.log(size(now) / size(was), 2)) > 1, "a jump cut")
    end
  end
  assert(kinds.still and (kinds.leading or kinds.trailing) and kinds.beside and not kinds.safe)
  assert(lengths[3] or lengths[4], "no short shot")
  assert(lengths[6] or lengths[7] or lengths[8], "no long shot")
end)

test("a runner goes the same way across the picture after each cut", function(vt)
  local hero, history = remember(vt, { move = function(time) kit.put(vt, "hero", { 5 * time, 0, 0 }, -math.pi / 2) end })
  local director = vt.ReplayDirector { history = history, subject = hero }
  local function side(frame)
    local sine = frame.eye.z / frame.eye:distance(frame.chest)
    return math.abs(sine) > 0.25 and sine or 0
  end
  for seed = 1, 12 do
    director.seed = seed
    director:play(2, 12)
    local shots = film(vt, director)
    for i = 2, #shots do
      assert(side(shots[i - 1][#shots[i - 1]]) * side(shots[i][1]) >= 0, "it crossed the line")
    end
  end
end)

test("in a shaft it falls back on a safe shot, and is never in a wall", function(vt)
  local hero, history = remember(vt, { move = function(time) kit.put(vt, "hero", { 0, 2 * time, 0 }) end })
  for _, turn in ipairs { 0, 1, 2, 3 } do
    vt.add_box({ -2, 0, 0.4 }, { 2, 60, 1 }).transform = vt.transform({ 0, 0, 0 }, vt.euler(turn * math.pi / 2))
  end
  local director = vt.ReplayDirector { history = history, subject = hero }
  director:play(4, 10)
  for _, shot in ipairs(film(vt, director)) do
    equal(shot.kind, "safe")
    for _, frame in ipairs(shot) do
      within(math.max(math.abs(frame.eye.x), math.abs(frame.eye.z)), 0, 0.2)
      within(frame.eye:distance(frame.chest), 1, 3)
    end
  end
end)

test("with spots, it hands a car from one to the next", function(vt)
  local car, history = remember(vt, { move = function(time) kit.put(vt, "hero", { 40 * time, 0, 0 }, -math.pi / 2) end })
  local spots = {}
  for i = 1, 6 do
    spots[i] = { 100 * i, 5, 15 }
  end
  local director = vt.ReplayDirector { history = history, subject = car, spots = spots }
  director:play(2, 12)
  local shots = film(vt, director)
  within(#shots, 4, 5)
  for i, shot in ipairs(shots) do
    for _, frame in ipairs(shot) do
      close(frame.eye, spots[i])
      within(frame.eye:distance(frame.chest), 0, 100)
    end
  end
end)

test("it keeps its clip while the game goes on, can be slowed, sought, skipped and played again", function(vt)
  local hero, history = remember(vt)
  local finished = 0
  local director = vt.ReplayDirector { history = history, subject = hero, on_finish = function() finished = finished + 1 end }
  director:play(2, 6, 0.25)
  vt.step(0)
  local opening = kit.picture(vt)
  kit.run(vt, 12, { move = function(time) hero.position = { 0, 0, -time } end })
  close(history:ghost(hero).position, weave(5), 0.002)
  director.speed = 0
  history.time = 3
  kit.run(vt, 1)
  close(history:ghost(hero).position, weave(3), 0.002)
  director.playing = false
  equal(vt.view().borrower, nil)
  director:set { playing = true, speed = 1 }
  kit.run(vt, 1)
  close(history.time, 4)
  director:skip()
  equal(finished, 1)
  director:play(2, 6, 0.25)
  vt.step(0)
  equal(kit.picture(vt), opening)
end)

test("the edit is the same at any frame rate, through a shift of the origin, a save and a reload", function()
  local script = [[local hero = vt.target "hero"
    local history = vt.History { name = "history", targets = { hero } }
    vt.ReplayDirector { name = "director", history = history, subject = hero, seed = 5 }
    return {}]]
  local function eyes(fps, meddle)
    local vt, all = vantage.new { quiet = true }, {}
    local running = vt.load(kit.script(script))
    kit.run(vt, 12, { move = function(time) kit.put(vt, "hero", weave(time)) end })
    vt.find("director"):play(2, 12)
    for second = 1, 9 do
      kit.run(vt, 1, { fps = fps })
      all[second] = vt.view().position - vt.find("history"):ghost(vt.target "hero").position
      if meddle then meddle(vt, running) end
    end
    return all
  end
  local plain = eyes(60)
  for _, way in ipairs {
    { 30 },
    { 144 },
    { 60, function(vt) vt.shift_origin { 30, 0, -20 } end },
    { 60, function(_, running) running:reload() end },
    { 60, function(vt)
      local saved = vt.save()
      kit.run(vt, 2)
      vt.restore(saved)
    end },
  } do
    for second, eye in ipairs(eyes(way[1], way[2])) do
      close(eye, plain[second], 0.002)
    end
  end
end)

test("a save in the middle of a replay opens in a new world", function(vt)
  local hero, history = remember(vt)
  vt.ReplayDirector { name = "director", history = history, subject = hero, other = vt.target "foe" }:play(2, 12)
  kit.run(vt, 1)
  local fresh = vantage.new { quiet = true }
  fresh.add_box({ -900, -1, -900 }, { 900, 0, 900 })
  assert(fresh.restore(vt.save()) ~= false)
  kit.run(vt, 7)
  kit.run(fresh, 7)
  equal(kit.picture(fresh), kit.picture(vt))
  close(fresh.find("history"):ghost(fresh.target "hero").position, weave(10), 0.002)
end)

test("it plays in a second view, and a second director ends the first", function(vt)
  local hero, history = remember(vt)
  local view = vt.View { width = 400, height = 900 }
  local first = vt.ReplayDirector { history = history, subject = hero, view = view }
  first:play(2, 12)
  kit.run(vt, 9, { look = function() within(view:project(history:ghost(hero).position + CHEST), 20, 380) end })
  equal(vt.camera().name, "play")
  vt.ReplayDirector { history = history, subject = hero }:play(3, 4)
  vt.step(0.1)
  equal(first.playing, false)
  equal(view.borrower, nil)
end)

test("a wall that comes to where the eye is makes it cut away", function(vt)
  local hero, history = remember(vt, { move = function() kit.put(vt, "hero", { 0, 0, 0 }) end })
  local director = vt.ReplayDirector { history = history, subject = hero }
  director:play(2, 12)
  vt.step(0.1)
  local eye = vt.view().position
  vt.add_box(eye + { 0.05, -0.3, -0.3 }, eye + { 0.1, 0.3, 0.3 })
  vt.step(0.02)
  assert(vt.view().cut and vt.view().position:distance(eye) > 0.3)
end)

test("with a best distance, a ClearShotDirector takes the camera nearest to it, within a priority", function(vt)
  local car = kit.put(vt, "car", { 0, 0, 0 }) or vt.target "car"
  local function at(z, priority) return { camera = vt.FixedCamera { position = { 0, 1, z }, look_at = car }, priority = priority } end
  local director = vt.ClearShotDirector { target = car, cameras = { at(600), at(3), at(25), at(20, -1) }, best_distance = 20 }
  kit.run(vt, 0.2)
  close(vt.view().position.z, 25)
  director.best_distance = 400
  kit.run(vt, 0.2)
  close(vt.view().position.z, 600)
end)

--- The edit of a run toward a foe, or of a wait alone, in a world that is scaled and then moved.
local function edit_of(pace, seed, scale, place)
  local vt = vantage.new()
  local hero, foe = vt.target "hero", kit.put(vt, "foe", place + vt.vec3(12 * pace + 3, 0, 2) * scale)
  local history = vt.History { targets = { hero, foe } }
  vt.camera(vt.FixedCamera {})
  kit.run(vt, 12, { fps = 30, move = function(time)
    kit.put(vt, "hero", place + vt.vec3(pace * time, 0, 0) * scale, -math.pi / 2)
  end })
  local director = vt.ReplayDirector { history = history, subject = hero, seed = seed, height = 1.8 * scale }
  director.other = pace > 0 and foe or nil
  local frames = {}
  director:play(2, 12)
  kit.run(vt, 9.9, { fps = 10, look = function()
    local view = vt.view()
    local eye = (view.position - place) / scale
    frames[#frames + 1] = { kind = director.shot, eye = eye, fov = view.fov, rotation = view.rotation, cut = view.cut }
  end })
  return frames
end

test("the edit is the same wherever the scene is, and for a giant or a mouse", function()
  for seed = 1, 4 do
    for _, pace in ipairs { 0, 0.4, 4 } do
      local want = edit_of(pace, seed, 1, vantage.vec3(0, 0, 0))
      for _, scale in ipairs { 0.25, 4 } do
        for i, got in ipairs(edit_of(pace, seed, scale, vantage.vec3(64, 16, -32))) do
          equal(got.kind, want[i].kind)
          close(got.eye, want[i].eye, 0.02)
          close(got.fov, want[i].fov, 0.01)
        end
      end
    end
  end
end)

test("no shot pans faster than the eye can follow, and one of a subject who stays put pushes in", function()
  for seed = 1, 8 do
    local fast, still = edit_of(14, seed, 1, vantage.vec3(0, 0, 0)), edit_of(0, seed, 1, vantage.vec3(0, 0, 0))
    for i = 2, #fast do
      if not fast[i].cut then within(kit.angle(fast[i - 1].rotation, fast[i].rotation) * 10, 0, 3) end
    end
    equal(still[1].kind, "still")
    within(still[10].fov / still[1].fov, 0.8, 0.999)
  end
end)

test("nearly every cut changes the subject's size, and no edit ends on a wide shot", function(vt)
  local hero, history = remember(vt)
  local director = vt.ReplayDirector { history = history, subject = hero }
  local function size(shot)
    local frame = shot[#shot // 2]
    return 0.9 / (frame.eye:distance(frame.chest) * math.tan(frame.fov / 2))
  end
  local cuts, changes = 0, 0
  for seed = 1, 12 do
    director.seed = seed
    director:play(2, 12)
    local shots = film(vt, director)
    within(size(shots[#shots]), 0.4, 1.2)
    for i = 2, #shots do
      cuts = cuts + 1
      if math.abs(math.log(size(shots[i]) / size(shots[i - 1]))) > 0.2 then changes = changes + 1 end
    end
  end
  within(changes / cuts, 0.85, 1)
end)
