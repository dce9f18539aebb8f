-- Layers and volumes.
local kit = require "kit"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within

local function roam(vt, settings)
  local camera = vt.CursorCamera { name = "roam", target = kit.put(vt, "player", { 0, 0, 0 }), fov = 1 }
  camera:set(settings or {})
  vt.camera(camera)
  vt.step(1 / 60)
  return camera
end

local function distance(vt) return vt.view().position.z - vt.target("player").position.z end

test("set, scale and add apply in that order by its strength, and the base stays", function(vt)
  local camera = roam(vt)
  local layer = vt.Layer { camera = camera, add = { distance = 2 }, scale = { distance = 3 }, set = { distance = 8 }, weight = 0.5 }
  vt.step(0.1)
  close(distance(vt), 6 * 2 + 1)
  equal(camera.distance, 4)
  close(camera:effective "distance", 13)
  camera.distance = 2
  close(camera:effective "distance", 11)
  layer:set { weight = 1, scale = {} }
  layer.set = { distance = 5, pivot = { 1, 2, 0 } }
  vt.step(0.1)
  close(vt.view().position, { 1, 2, 7 })
  layer:destroy()
  equal(kit.cuts(vt, 0.1), 1)
  close(vt.view().position, { 0, 1.7, 2 })
end)

test("lower orders apply first, and equal ones as they were made", function(vt)
  local camera = roam(vt)
  local double = vt.Layer { camera = camera, scale = { distance = 2 } }
  vt.Layer { camera = camera, add = { distance = 1 } }
  vt.step(0.1)
  close(distance(vt), 9)
  double.order = 0.5
  vt.step(0.1)
  close(distance(vt), 10)
end)

test("a result is kept in range, and stops short of breaking a rule between properties", function(vt)
  local camera = roam(vt, { far_clip = 10 })
  local layer = vt.Layer { camera = camera, add = { distance = -9 } }
  vt.step(0.1)
  close(distance(vt), 0)
  layer.add = { near_clip = 50 }
  vt.step(0.1)
  within(camera:effective "near_clip", 9.9, 9.99999)
  equal(camera.near_clip, 0.1)
end)

test("pairs, angles, limits of 0 and a Lua class's properties blend as each should", function(vt)
  local Still = vt.define_camera("Still", {
    properties = { height = 1, count = 0 },
    update = function(self)
      self.count = self.count + 1
      return vt.transform { self.count, self.height, 0 }
    end,
  })
  local compose, still, look = vt.Compose {}, Still {}, vt.direction_cursor()
  local camera = roam(vt)
  look.yaw = 3
  vt.Layer { camera = compose, set = { screen = { 0.1, 0.9 } }, weight = 0.5 }
  vt.Layer { camera = look, set = { yaw = -3 }, weight = 0.5 }
  vt.Layer { camera = camera, set = { max_lag = 1, ortho_height = 9 }, weight = 0.25 }
  vt.Layer { camera = still, add = { height = 2, count = 10 } }
  vt.step(0.1)
  close(compose:effective("screen")[2], 0.7)
  equal(compose.screen[2], 0.5)
  close(vt.view().direction, { 0, 0, 1 })
  close(look.yaw, 3)
  close(camera:effective "max_lag", 4)
  equal(vt.view().ortho_height, 0)
  vt.camera(still)
  kit.run(vt, 3 / 60)
  close(vt.view().position, { 13, 3, 0 })
  equal(still.count, 3)
end)

test("the wheel and an ease change the base, and a layer reaches the mouse's sensitivity", function(vt)
  local camera, look = roam(vt), vt.direction_cursor()
  vt.Layer { camera = camera, scale = { distance = 2 } }
  vt.Layer { camera = look, scale = { sensitivity = 0.5 } }
  vt.step(0.1)
  vt.input.push_wheel(1)
  vt.input.push_mouse(-100, 0)
  kit.run(vt, 2)
  close(camera.distance, 4 / 1.15)
  close(look.yaw, 0.125)
  camera:ease({ distance = 3 }, 0.05)
  kit.run(vt, 2)
  close(camera.boom_length, 6)
end)

test("a 2D camera's zoom reads as its base", function(vt)
  vt.camera(vt.Camera2D { zoom = 2 })
  vt.Layer { scale = { zoom = 2 } }
  vt.step(0.1)
  close(vt.view().ortho_height, 180)
  equal(vt.camera().zoom, 2)
  equal(vt.camera():effective "zoom", 4)
end)

test("it fades on a smooth curve, on its own clock, and turns back from where it is", function(vt)
  local layer = vt.Layer { camera = roam(vt), when = "wide", blend_in = 1, blend_out = 2, clock = "real" }
  vt.step(0.1)
  vt.set_time_scale(0)
  vt.params.wide = true
  kit.run(vt, 0.25)
  close(layer.strength, 0.15625)
  kit.run(vt, 0.5)
  layer.active = false
  kit.run(vt, 0.5)
  close(layer.strength, 0.5)
  kit.run(vt, 1)
  equal(layer.strength, 0)
  local prompt = vt.Layer { when = function() return true end, blend_in = 9 }
  vt.step(0.01)
  equal(prompt.strength, 1)
end)

for _, fps in ipairs { 30, 144 } do
  test("however quick and large, a fade is no cut at " .. fps .. " fps, and no fade is one", function(vt)
    local Swing = vt.define_camera("Swing", {
      properties = { angle = 0 },
      update = function(self) return vt.transform({ 30 * self.angle, 0, 0 }, vt.euler(self.angle)) end,
    })
    local compose = vt.Compose { target = { 50, 0, 0 }, weight = 0 }
    local camera, swing = roam(vt, { modifiers = { compose } }), Swing {}
    for subject, goals in pairs { [camera] = { distance = 60, fov = 2.5 }, [compose] = { weight = 1 }, [swing] = { angle = 2 } } do
      vt.camera(subject == swing and swing or camera)
      local layer = vt.Layer { camera = subject, set = goals, active = false, blend_in = 0.1, blend_out = 0.25 }
      kit.run(vt, 0.2, { fps = fps })
      for _, is_on in ipairs { true, false } do
        layer.active = is_on
        equal(kit.cuts(vt, 0.5, { fps = fps }), 0)
      end
      layer:set { active = true, blend_in = 0 }
      equal(kit.cuts(vt, 0.2, { fps = fps }), 1)
      layer:destroy()
    end
  end)
end

test("walls have the last word", function(vt)
  vt.add_box({ -9, -9, 6 }, { 9, 9, 7 })
  vt.Layer { camera = roam(vt), set = { distance = 20 } }
  kit.run(vt, 3)
  close(distance(vt), 5.794)
end)

test("a layer on a view changes each camera of a blend or a Mix once, in what it has", function(vt)
  local camera, fixed = roam(vt), vt.FixedCamera { fov = 1 }
  vt.Layer { view = vt.view(), add = { fov = 0.25, distance = 2 } }
  vt.camera(vt.Mix { cameras = { camera, fixed } }, 1)
  kit.run(vt, 2, { look = function() close(vt.view().fov, 1.25) end })
  close(camera.boom_length, 6)
  local other = vt.View { camera = vt.FixedCamera { fov = 1 } }
  vt.step(0.1)
  close(other.fov, 1)
end)

test("a wrong layer is refused with the name, and changes nothing", function(vt)
  local camera = roam(vt)
  local layer = vt.Layer { camera = camera, set = { distance = 8 } }
  for _, case in ipairs {
    { { set = { distnce = 8 } }, "distnce", "'distance'" },
    { { add = { collide = true } }, "'collide' cannot be blended" },
    { { add = { boom_length = 1 } }, "'boom_length' cannot be blended" },
    { { add = { pivot = 1 } }, "pivot", "vec3" },
    { { scale = { fov = 0 / 0 } }, "fov", "finite" },
    { { set = 4 }, "set", "a table" },
    { { when = 4 }, "when" },
    { { volume = camera }, "expected a Volume" },
    { { camera = vt.FixedCamera {} }, "FixedCamera", "distance" },
    { { camera = vt.target "player" }, "expected a camera" },
  } do
    kit.raises(function() layer:set(case[1]) end, table.unpack(case, 2))
  end
  kit.raises(function() vt.Layer { view = vt.view(), add = { fvo = 1 } } end, "no camera", "'fov'")
  kit.raises(function() vt.Layer { camera = vt.FixedCamera {}, scale = { position = 2 } } end, "'position' cannot be scaled")
  vt.step(0.1)
  close(distance(vt), 8)
end)

test("a volume is a turned box or a sphere, and may ride a parent", function(vt)
  local box = vt.Volume { position = { 10, 0, 0 }, rotation = vt.euler(math.pi / 2), size = { 2, 4, 20 }, fade = 2 }
  close(box:weight_at { 19.9, 1.9, 0.9 }, 1)
  close(box:weight_at { 20.3, 2.4, 0 }, 0.84375)
  equal(box:weight_at { 10, 0, 3.01 }, 0)
  local ball = vt.Volume { parent = vt.target "ship", position = { 0, 0, -5 }, radius = 1 }
  equal(ball:weight_at { 0, 0, -5 }, 0)
  kit.put(vt, "ship", { 100, 0, 0 }, math.pi / 2)
  vt.shift_origin { 0, 7, 0 }
  equal(ball:weight_at { 95.9, 7, 0 }, 1)
  equal(ball:weight_at { 95.9, 7.5, 0 }, 0)
  close(box:weight_at { 10, 7, 2 }, 0.5)
end)

test("a volume with no fade fades by time, unless the player teleports into it", function(vt)
  local layer = vt.Layer { camera = roam(vt), volume = vt.Volume { position = { 5.1, 0, 0 }, size = 10 }, blend_in = 1 }
  local player = vt.target "player"
  vt.step(0.1)
  player.position = { 0.2, 0, 0 }
  kit.run(vt, 0.5)
  close(layer.strength, 0.5)
  player:teleport { -50, 0, 0 }
  vt.step(0.01)
  equal(layer.strength, 0)
  player:teleport { 5, 0, 0 }
  vt.step(0.01)
  equal(layer.strength, 1)
end)

test("among many volumes, every layer has its volume's weight in every frame, whatever changes", function(vt)
  math.randomseed(11)
  local camera, layers = roam(vt), {}
  local walkers = { vt.target "player", kit.put(vt, "friend", { 40, 0, 40 }) }
  local function anywhere() return vt.vec3(math.random() * 80, 0, math.random() * 80) end
  for index = 1, 60 do
    local volume = vt.Volume { position = anywhere(), size = 5, radius = index % 2 * 3, fade = index % 3 * 2 }
    layers[index] = vt.Layer { camera = camera, volume = volume, target = index % 5 == 0 and walkers[2] or nil, add = { distance = 1 } }
  end
  local goal, busy = anywhere(), 0
  for frame = 1, 1500 do
    local walker = vt.view().control
    if walker.position:distance(goal) < 1 then goal = anywhere() end
    walker.position = walker.position + (goal - walker.position):normalized() * 0.4
    if frame % 50 == 0 then layers[math.random(60)].volume.position = walker.position end
    if frame % 170 == 0 then vt.view().control = walkers[math.random(2)] end
    if frame % 230 == 0 then vt.shift_origin { 2, 0, -1 } end
    if frame % 310 == 0 then assert(vt.restore(vt.save())) end
    vt.step(1 / 60)
    local sum = 0
    for _, layer in ipairs(layers) do
      close(layer.strength, layer.volume:weight_at((layer.target or vt.view().control).position), 1e-5)
      sum = sum + layer.strength
    end
    close(camera:effective "distance", 4 + sum)
    busy = busy + (sum > 0 and 1 or 0)
  end
  within(busy, 500, 1500)
end)

local function half_faded(vt)
  local camera = roam(vt)
  local volume = vt.Volume { position = { 3, 0, 0 }, radius = 2, fade = 2 }
  vt.Layer { camera = camera, volume = volume, set = { distance = 12 }, when = "far", blend_in = 1 }
  vt.step(0.1)
  vt.params.far = true
  kit.run(vt, 0.5)
  close(distance(vt), 6)
end

test("a fade goes on through a save, and through a state packet", function(vt)
  half_faded(vt)
  local saved, sent = vt.new(), vt.new()
  assert(saved.restore(vt.save()))
  close(saved.find("roam"):effective "distance", 6)
  equal(saved.find("roam").distance, 4)
  kit.put(sent, "player", { 0, 0, 0 })
  sent.params.far = true
  sent.view():unpack_state(vt.view():pack_state())
  for _, world in ipairs { vt, saved, sent } do
    kit.run(world, 0.25)
    close(distance(world), 4 + 4 * 0.84375)
    kit.run(world, 5)
    close(distance(world), 8)
  end
end)

test("a place in a layer moves with the origin", function(vt)
  vt.camera(vt.FixedCamera {})
  vt.Layer { camera = vt.camera(), set = { position = { 8, 0, 0 } }, weight = 0.5 }
  vt.step(0.1)
  vt.shift_origin { 0, 0, 100 }
  equal(kit.cuts(vt, 0.1), 0)
  close(vt.view().position, { 4, 0, 100 })
end)

test("a reload keeps a fade going, takes an edit, and is refused for a wrong name", function(vt)
  local text = [[local camera = vt.CursorCamera { target = vt.target "player" } vt.camera(camera)
    local room = vt.Volume { parent = vt.target "player", size = %d }
    vt.Layer { camera = camera, volume = room, set = { %s }, when = "far", blend_in = 1 } return {}]]
  kit.put(vt, "player", { 0, 0, 0 })
  local script = assert(vt.load(kit.script(text:format(2, "distance = 8"))))
  vt.step(0.1)
  vt.shift_origin { 50, 0, 0 }
  vt.params.far = true
  kit.run(vt, 0.25)
  kit.script(text:format(3, "distance = 8"))
  assert(script:reload())
  equal(kit.cuts(vt, 0.25), 0)
  close(distance(vt), 6)
  kit.script(text:format(3, "distanse = 8"))
  kit.says(select(2, script:reload()), "distanse")
  kit.script(text:format(3, "distance = 10"))
  assert(script:reload())
  kit.run(vt, 1)
  close(distance(vt), 10)
end)

test("a region may be a volume", function(vt)
  local camera, fixed = roam(vt), vt.FixedCamera {}
  local room = vt.Volume { position = { 10, 0, 0 }, rotation = vt.euler(math.pi / 2), size = { 1, 1, 10 } }
  vt.RegionDirector { default = camera, regions = { { camera = fixed, volume = room } } }
  for _, case in ipairs { { 4.8, camera }, { 5.1, fixed }, { 4.6, fixed }, { 4.4, camera } } do
    kit.put(vt, "player", { case[1], 0, 0 })
    vt.step(0.1)
    equal(vt.camera(), case[2])
  end
  kit.raises(function() vt.RegionDirector { regions = { { camera = fixed, volume = fixed } } } end, "item 1", "Volume")
end)

test("a server is told of the targets that a view's layers and modifiers use", function(vt)
  vt.Layer { camera = roam(vt), volume = vt.Volume { parent = vt.target "ship" } }
  vt.Layer { camera = vt.FixedCamera {}, target = vt.target "nobody" }
  vt.view().modifiers = { vt.Compose { target = vt.target "boss" } }
  equal(#vt.view():interests(), 3)
end)

test("adventure.lua pulls back in its hall, looks from the side in its passage, and never cuts", function(vt)
  local player = kit.put(vt, "player", { 0, 0, 0 })
  assert(vt.load "scripts/adventure.lua")
  kit.run(vt, 0.1)
  local function run_to(goal, speed)
    local from, start = player.position, vt.time()
    local seconds = from:distance(goal) / speed
    local function move(time) player.position = from + (vt.vec3(goal) - from) * math.min((time - start) / seconds, 1) end
    equal(kit.cuts(vt, seconds, { move = move }), 0)
  end
  run_to({ 0, 0, -16 }, 9)
  close(vt.camera():effective "distance", 7.2)
  close(vt.view().fov, math.pi / 3 + 0.15)
  run_to({ 0, 0, -27 }, 5)
  close(vt.find("tower"):effective "weight", 0.35)
  vt.direction_cursor():ease({ yaw = -1.5 }, 0.2)
  run_to({ 8, 0, 14 }, 5)
  run_to({ 20, 0, 14 }, 5)
  close(vt.view().transform.yaw, 0)
  for _, key in ipairs { "tab", "s", "tab" } do
    vt.input.push_key(key, true)
    equal(kit.cuts(vt, 4), 0)
    vt.input.push_key(key, false)
    within(vt.view().position:distance(player.position), key == "s" and 11.9 or 8, 12.001)
  end
  equal(vt.time_scale(), 1)
end)

test("a layer outlasts its camera, its volume and its target, and can be given others", function(vt)
  local camera, room, mark = roam(vt), vt.Volume { size = 9 }, vt.Offset { source = { 0, 0, 0 } }
  local layer = vt.Layer { camera = camera, volume = room, target = mark, add = { fov = 0.5 } }
  vt.step(0.1)
  mark:destroy()
  vt.step(0.1)
  close(vt.view().fov, 1.5)
  room:destroy()
  equal(kit.cuts(vt, 0.1), 1)
  close(vt.view().fov, 1)
  camera:destroy()
  vt.camera(vt.FixedCamera { fov = 1 })
  layer.volume = nil
  vt.step(0.1)
  close(vt.view().fov, 1)
  layer.camera = vt.camera()
  vt.step(0.1)
  close(vt.view().fov, 1.5)
end)

test("a script cannot store effective values by saving while the cameras step", function(vt)
  local saved
  local Saver = vt.define_modifier("Saver", { update = function(_, pose)
    saved = table.pack(pcall(vt.save))
    return pose
  end })
  vt.Layer { camera = roam(vt, { modifiers = { Saver {} } }), add = { distance = 3 } }
  vt.step(0.1)
  kit.says(saved[2], "cannot save")
end)

test("`effective` gives a pair as the layers leave it, and the property its base", function(vt)
  local compose = vt.Compose { target = { 0, 0, -9 }, dead_zone = { 0.1, 0.2 } }
  vt.camera(vt.FixedCamera { modifiers = { compose } })
  vt.Layer { camera = compose, add = { dead_zone = { 0.2, 0.3 } } }
  vt.Layer { camera = compose, scale = { screen = { 0.5, 0.5 } } }
  vt.step(0.1)
  local zone = compose:effective "dead_zone"
  kit.close({ zone[1], zone[2], compose.dead_zone[2] }, { 0.3, 0.5, 0.2 })
end)
