local kit = require "kit"
local test, close, equal = kit.test, kit.close, kit.equal

local function three(vt)
  return vt.FreeCamera { name = "a" },
    vt.FreeCamera { name = "b", position = { 10, 0, 0 } },
    vt.FreeCamera { name = "c", position = { 0, 0, 10 } }
end

local function shown(vt, seconds)
  kit.run(vt, seconds or 1 / 60)
  equal(vt.last_fault(), nil)
  return vt.camera().name
end

test("the highest priority wins, after its delay", function(vt)
  local a, b, c = three(vt)
  local threat = 0
  local cameras = {
    { camera = a, priority = 1 },
    { camera = b, priority = 5, when = "aiming" },
    { camera = c, priority = function() return threat end },
  }
  vt.PriorityDirector { cameras = cameras, delay = 0.5, blend = 1 }
  equal(shown(vt), "a")
  vt.params.aiming = true
  equal(shown(vt, 0.4), "a")
  equal(shown(vt, 0.2), "b")
  assert(vt.view().blending)
  threat = 9
  equal(shown(vt, 0.6), "c")
  c:destroy()
  equal(shown(vt), "b")
end)

test("each pair of states has its own blend", function(vt)
  local a, b, c = three(vt)
  local blends = { { from = "walk", to = "aim", blend = { duration = 0.5 } }, { to = "dead" } }
  vt.StateDirector {
    param = "state",
    cameras = { walk = a, aim = b, dead = c },
    blends = blends,
    blend = { duration = 2 },
  }
  for _, case in ipairs { { "walk", 1 }, { "aim", 0.2 }, { "dead", 1 }, { "walk", 0.05 } } do
    vt.params.state = case[1]
    shown(vt, 0.1)
    close(vt.view().blend_progress, case[2])
  end
end)

test("a region is left only past its margin, and regions move with the origin", function(vt)
  local a, b, c = three(vt)
  local regions =
    { { camera = b, min = { 0, -1, -1 }, max = { 10, 1, 1 } }, { camera = c, centre = { 20, 0, 0 }, radius = 2 } }
  vt.RegionDirector { regions = regions, default = a }
  vt.shift_origin { 0, 50, 0 }
  for _, case in ipairs { { -0.3, "a" }, { 1, "b" }, { -0.3, "b" }, { -0.6, "a" }, { 19, "c" } } do
    kit.put(vt, "player", { case[1], 50, 0 })
    equal(shown(vt), case[2])
  end
end)

test("the shot with a clear view is chosen, and kept", function(vt)
  local _, b, c = three(vt)
  kit.put(vt, "player", { 0, -1, 0 })
  vt.ClearShotDirector { cameras = { { camera = b }, { camera = c } } }
  equal(shown(vt, 0.1), "b")
  local wall = vt.add_box({ 4, -5, -5 }, { 5, 5, 5 })
  equal(shown(vt, 0.1), "c")
  wall:destroy()
  equal(shown(vt, 0.1), "c")
end)

test("a Mix is the weighted mean", function(vt)
  vt.camera(vt.Mix { cameras = { three(vt) }, weights = { 1, 3, 4 } })
  shown(vt)
  close(vt.view().position, { 3.75, 0, 5 })
end)

test("a sequence plays, seeks, skips and gives the view back", function(vt)
  local a, b = three(vt)
  local finished = 0
  local fly = vt.Animation { name = "fly", keys = { { 0, vt.vec3(0, 0, 0) }, { 4, vt.vec3(0, 8, 0) } } }
  local shots = { { camera = b, duration = 1 }, { camera = fly, duration = 4, blend = 1 } }
  local sequence = vt.Sequence { shots = shots, on_finish = function() finished = finished + 1 end }
  vt.camera(a)
  sequence:play()
  equal(shown(vt, 0.5), "b")
  sequence.time = 3
  equal(shown(vt, 0.5), "fly")
  close(vt.view().position, { 0, 5, 0 })
  sequence:skip()
  equal(shown(vt), "a")
  sequence:play(4.9)
  equal(shown(vt, 0.2), "a")
  equal(finished, 2)
end)

test("a sequence keeps its time through an edit", function(vt)
  local source = [[
    local shot = vt.FreeCamera { position = { %d, 0, 0 } }
    vt.Sequence { name = "intro", shots = { { camera = shot, duration = %d } } }:play()
    return {}]]
  local script = assert(vt.load(kit.script(source:format(1, 2))))
  kit.run(vt, 1.5)
  kit.script(source:format(7, 9))
  assert(script:reload())
  kit.run(vt, 1.5)
  close({ vt.find("intro").time, vt.view().position.x, 0 }, { 3, 7, 0 })
end)

test("a director made in init outlives a reload", function(vt)
  local script = assert(vt.load(kit.script [[
    local a, b = vt.FreeCamera { name = "a" }, vt.FreeCamera { name = "b" }
    return { init = function() vt.StateDirector { param = "state", cameras = { a = a, b = b } } end }]]))
  assert(script:reload())
  vt.params.state = "b"
  equal(shown(vt), "b")
  equal(script.error, nil)
end)
