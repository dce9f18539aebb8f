-- Who has a view: directors, cutscenes and direct calls.
local kit = require "kit"
local test, close, equal = kit.test, kit.close, kit.equal

local function at(vt, x) return vt.FreeCamera { position = { x, 0, 0 } } end

local function scene(vt, x, seconds, settings)
  settings = settings or {}
  settings.shots = { { camera = at(vt, x), duration = seconds } }
  local sequence = vt.Sequence(settings)
  sequence:play()
  return sequence
end

local function x_after(vt, seconds)
  kit.run(vt, seconds)
  return vt.view().position.x
end

test("a director chooses during a cutscene, and shows when it ends", function(vt)
  local director = vt.StateDirector { cameras = { at(vt, 1), at(vt, 2) }, state = 1 }
  equal(x_after(vt, 0.1), 1)
  local sequence = scene(vt, 9, 1, { blend_out = { duration = 1, curve = "linear" } })
  director.state = 2
  equal(x_after(vt, 0.9), 9)
  equal(vt.view().borrower, sequence)
  close(x_after(vt, 0.6), 5.5, 0.13)
  equal(x_after(vt, 1), 2)
  equal(vt.view().borrower, nil)
end)

test("a director that is off or gone has no say when a cutscene ends", function(vt)
  local director = vt.StateDirector { cameras = { at(vt, 1) }, state = 1 }
  kit.run(vt, 0.1)
  director.active = false
  vt.camera(at(vt, 3))
  scene(vt, 9, 0.5)
  equal(x_after(vt, 1), 3)
end)

test("a cutscene shows in first person, and gives first person back", function(vt)
  kit.put(vt, "player", { 4, 0, 0 })
  vt.view().first_person = true
  scene(vt, 9, 0.5)
  equal(x_after(vt, 0.3), 9)
  kit.run(vt, 0.5)
  close(vt.view().position, { 4, 1.7, 0 })
end)

test("cutscenes that overlap end on what the view showed before the first", function(first)
  for _, case in ipairs { { inner = 0.5, between = 8 }, { inner = 2, between = 9 } } do
    local vt = first.new()
    vt.camera(at(vt, 1))
    scene(vt, 8, 1.5)
    kit.run(vt, 0.2)
    scene(vt, 9, case.inner)
    equal(x_after(vt, 0.2), 9)
    equal(x_after(vt, 1), case.between)
    equal(x_after(vt, 2), 1)
  end
end)

test("a covered cutscene goes on through its shots", function(vt)
  vt.Sequence({ shots = { { camera = at(vt, 1), duration = 0.5 }, { camera = at(vt, 2), duration = 9 } } }):play()
  scene(vt, 9, 1)
  local seen = {}
  kit.run(vt, 1.5, { look = function() seen[vt.view().position.x] = true end })
  assert(seen[9] and seen[2] and not seen[1])
end)

test("a direct switch acts at once in a cutscene, and `after` outranks a director", function(vt)
  vt.StateDirector { cameras = { at(vt, 1) }, state = 1 }
  scene(vt, 9, 1, { after = at(vt, 7) })
  kit.run(vt, 0.2)
  vt.camera(at(vt, 5))
  equal(x_after(vt, 0.2), 5)
  equal(x_after(vt, 1), 7)
end)

test("a cutscene that is destroyed gives the view back, and one that is stopped holds its shot", function(vt)
  vt.camera(at(vt, 1))
  local sequence = scene(vt, 9, 1)
  kit.run(vt, 0.2)
  sequence.playing = false
  equal(x_after(vt, 2), 9)
  sequence.playing = true
  equal(x_after(vt, 1), 1)
  sequence:play()
  equal(x_after(vt, 0.2), 9)
  sequence:destroy()
  equal(x_after(vt, 0.1), 1)
end)

test("a long frame starts every shot that it steps over, in order", function(vt)
  local started, shots = {}, {}
  for index = 1, 4 do
    shots[index] = { camera = at(vt, index), duration = 0.1, on_start = function(it) table.insert(started, it.shot) end }
  end
  local sequence = vt.Sequence { shots = shots, loop = true }
  sequence:play()
  close(sequence:duration(), 0.4)
  vt.step(0.25)
  equal(vt.view().position.x, 3)
  vt.step(0.3)
  sequence.time = 0.35
  vt.step(0)
  equal(table.concat(started), "1234124")
end)

test("a behaviour in Lua can direct and borrow, and a loan survives a save", function(vt)
  local Idle = vt.define_behaviour("Idle", { update = function() end })
  local view, director, cutscene = vt.view(), Idle {}, Idle {}
  view:direct(director, at(vt, 1))
  view:borrow(cutscene)
  view:activate(at(vt, 9))
  view:direct(director, at(vt, 2))
  equal(x_after(vt, 0.1), 9)
  local save = vt.save()
  view:give_back(cutscene)
  assert(vt.restore(save))
  equal(x_after(vt, 0.1), 9)
  view:give_back(cutscene)
  equal(x_after(vt, 0.1), 2)
end)

test("a seventeenth loan is refused", function(vt)
  for _ = 1, 16 do
    scene(vt, 1, 1)
  end
  kit.raises(function() scene(vt, 1, 1) end, "at most 16")
end)

test("a sequence that is played again on another view gives the first back, and each gets its own camera", function(vt)
  local home, away, shot = vt.FixedCamera {}, vt.FixedCamera {}, vt.FixedCamera {}
  local second = vt.View {}
  vt.camera(home)
  second:activate(away)
  local sequence = vt.Sequence { shots = { { camera = shot, duration = 1 } } }
  sequence:play()
  kit.run(vt, 0.2)
  sequence.view = second
  sequence:play()
  kit.run(vt, 0.2)
  equal(vt.view().camera, home)
  equal(second.camera, shot)
  kit.run(vt, 1)
  equal(second.camera, away)
end)

test("a sequence does not seek a PathCamera that follows someone", function(vt)
  local rail = vt.Path { points = { { 0, 0, 0 }, { 100, 0, 0 } } }
  local camera = vt.PathCamera { path = rail, speed = 50, follow = kit.put(vt, "player", { 20, 0, 5 }), half_life = 0.5 }
  vt.Sequence { shots = { { camera = camera, duration = 2 } } }:play()
  kit.run(vt, 1)
  close(vt.view().position, { 20, 0, 0 }, 0.01)
end)

test("a sequence ends on the camera that its `previous` is given while it plays", function(vt)
  local other = vt.FixedCamera {}
  vt.camera(vt.FixedCamera {})
  local sequence = vt.Sequence { shots = { { camera = vt.FixedCamera {}, duration = 0.5 } } }
  sequence:play()
  vt.step(0.1)
  sequence.previous = other
  kit.run(vt, 1)
  equal(vt.view().camera, other)
end)
