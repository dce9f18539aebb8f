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
  b.yaw = math.pi / 2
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

test("a camera that has the target in its picture outranks one that only could", function(vt)
  local _, b, c = three(vt)
  kit.put(vt, "player", { 0, -1, 0 })
  vt.ClearShotDirector { cameras = { { camera = b, priority = 9 }, { camera = c } } }
  equal(shown(vt, 0.1), "c")
  vt.add_box({ -2, -5, 4 }, { 2, 5, 5 })
  equal(shown(vt, 0.1), "b")
end)

test("a choice stays for min_duration, and a question is asked with no argument", function(vt)
  local a, b = three(vt)
  local wanted = false
  local function when(...) return select("#", ...) == 0 and wanted end
  vt.PriorityDirector { cameras = { { camera = a }, { camera = b, priority = 1, when = when } }, min_duration = 1 }
  equal(shown(vt, 0.1), "a")
  wanted = "yes"
  equal(shown(vt, 0.8), "a")
  equal(shown(vt, 0.2), "b")
end)

test("a director's blend may have a Lua curve, and its states may be numbers", function(vt)
  local a, b = three(vt)
  local director = vt.StateDirector { cameras = { a, b }, state = 1, blend = { curve = function(t) return t ^ 3 end } }
  equal(shown(vt), "a")
  director.state = 2
  equal(shown(vt, 0.5), "b")
  close(vt.view().position.x, 10 / 8)
end)

test("a director's or a Sequence's mistake is named when it is written", function(vt)
  local a = three(vt)
  kit.raises(function() vt.PriorityDirector { cameras = { { camera = a }, {} } } end, "cameras: item 2", "camera")
  kit.raises(function() vt.RegionDirector { regions = { { camera = a, radius = 1 } } } end, "item 1", "centre")
  kit.raises(function() vt.StateDirector { blend = { duraton = 1 } } end, "blend", "did you mean 'duration'")
  kit.raises(function() vt.Sequence { shots = { { camera = a } } } end, "Sequence.shots: item 1", "duration")
end)

test("a Mix has its cameras' lenses and shake, but for a value of its own", function(vt)
  local shaky = vt.FreeCamera { near_clip = 0.5, far_clip = 100, modifiers = { vt.Noise { position = 1 } } }
  local alone = vt.View { camera = shaky }
  vt.camera(vt.Mix { cameras = { vt.FreeCamera { fov = 1, near_clip = 0.1 }, shaky }, weights = { 3, 1 }, far_clip = 70 })
  kit.run(vt, 0.3)
  close({ vt.view().near_clip, vt.view().far_clip, vt.camera().fov }, { 0.2, 70, 0.75 + math.rad(15) })
  kit.within(alone.position:length(), 0.05, 2)
  close(vt.view().position, alone.position / 4)
end)

test("a Mix starts its boom where its heaviest camera does", function(vt)
  vt.add_box({ -9, -9, 4 }, { 9, 9, 6 })
  local near, beyond = vt.FreeCamera {}, vt.FreeCamera { position = { 0, 0, 10 } }
  vt.camera(vt.Mix { cameras = { near, beyond }, weights = { 1.1, 1 } })
  vt.step(0)
  close(vt.view().position.z, 4 - 0.206)
  vt.camera().weights = { 1, 1.1 }
  kit.run(vt, 2)
  close(vt.view().position.z, 6 + 0.206)
end)

test("a script may still have a class or a property of its own under a newer name", function(vt)
  local script = assert(vt.load(kit.script [[
    local Mix = vt.define_camera("Mix", { update = function() return vt.vec3(1, 2, 3) end })
    local Act = vt.define_modifier("Act", {
      properties = { stage = 2 },
      update = function(self, pose) return pose.position * self.stage end,
    })
    vt.camera(Mix { modifiers = { Act { stage = 3 } } })
    return {}]]))
  assert(vt.restore(vt.save()) and script:reload())
  vt.step(0)
  close(vt.view().position, { 3, 6, 9 })
end)
