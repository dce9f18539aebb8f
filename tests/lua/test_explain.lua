local kit = require "kit"
local test, equal, close, says = kit.test, kit.equal, kit.close, kit.says

local function stage_of(why, name)
  for _, stage in ipairs(why.stages) do
    if stage.name == name then return stage end
  end
end

local function names_of(why)
  local names = {}
  for i, stage in ipairs(why.stages) do
    names[i] = stage.name
  end
  return table.concat(names, " ")
end

local function explaining(vt, camera)
  vt.camera(camera)
  vt.view().explaining = true
  return camera
end

test("a boom is at a wall, then held, then recovering, and then whole", function(vt)
  local gate = vt.add_box({ -9, 0, 2 }, { 9, 9, 3 })
  explaining(vt, vt.CursorCamera { target = kit.put(vt, "player", { 0, 0, 0 }), hold_time = 0.5 })
  kit.run(vt, 0.5)
  local why = vt.view():explain()
  equal(why.boom.cause, "wall")
  equal(why.boom.collider, gate)
  close(why.boom.wanted, 4)
  close(why.boom.free, 2 - 0.206)
  close(why.boom.length, 2 - 0.206)
  close(stage_of(why, "boom").moved, 2.206)
  says(vt.describe(why), "boom 1.8 of 4.0 m: wall")

  gate.transform = vt.transform { 0, 0, 50 }
  for _, expected in ipairs { { 0.2, "hold" }, { 0.4, "recovering" }, { 5, nil } } do
    kit.run(vt, expected[1])
    why = vt.view():explain()
    equal(why.boom.cause, expected[2])
    equal(why.boom.collider, nil)
    close(why.boom.free, 4)
  end
end)

test("a sliding boom names the wall that is coming, and how soon", function(vt)
  local gate = vt.add_box({ 6, 0, 1.5 }, { 30, 9, 9 })
  local player = kit.put(vt, "player", { 0, 0, 0 })
  explaining(vt, vt.CursorCamera { target = player, foresight = 0.45 })
  local seen = 0
  kit.run(vt, 1.1, {
    move = function(time) player.position = { 5 * time, 0, 0 } end,
    look = function()
      local why = vt.view():explain()
      if why.boom.cause ~= "foresight" or player.position.x < 4.2 then return end
      seen = seen + 1
      equal(why.boom.collider, gate)
      close(why.boom.free, 4)
      kit.within(why.boom.ahead, (5.79 - player.position.x) / 5 - 0.02, 0.45)
      says(why.text, ": wall ", " s ahead")
    end,
  })
  kit.within(seen, 10, 20)
end)

test("stages come in order, each modifier under its name, with what it did", function(vt)
  local Raise = vt.define_modifier("Raise", { update = function(_, pose) return vt.transform { 0, 2, 0 } * pose end })
  local tower = kit.put(vt, "tower", { -10, 0, -10 })
  local camera = vt.FixedCamera { modifiers = { Raise { stage = "late" }, vt.Compose { name = "aim", target = tower } } }
  explaining(vt, camera)
  vt.step(0.1)
  camera.position = { 0, 0, 0.1 }
  vt.shift_origin { 500, 0, 0 }
  vt.step(0.1)
  local why = vt.view():explain()
  equal(names_of(why), "FixedCamera aim boom Raise blend guard shake")
  close(stage_of(why, "FixedCamera").moved, 0.1)
  close(stage_of(why, "aim").turned, math.atan(10, 10.1))
  close(stage_of(why, "Raise").moved, 2)
  equal(why.boom, nil)
  says(why.text, "Raise 2.00 m")
end)

test("the blend's stage is how far the picture still is from the active camera", function(vt)
  explaining(vt, vt.FixedCamera {})
  vt.step(0.1)
  vt.camera(vt.FixedCamera { position = { 8, 0, 0 } }, { duration = 1, curve = "linear" })
  kit.run(vt, 0.25)
  close(stage_of(vt.view():explain(), "blend").moved, 6)
end)

test("with nothing asked, there are no stages, and asking turns them on", function(vt)
  vt.camera(vt.FixedCamera {})
  vt.step(0.1)
  equal(vt.view().explaining, false)
  equal(#vt.view():explain().stages, 0)
  vt.step(0.1)
  equal(names_of(vt.view():explain()), "FixedCamera boom blend guard shake")
end)

local REASONS = {
  ["entry 2 has the highest priority"] = function(vt, a, b)
    return vt.PriorityDirector { cameras = { { camera = a }, { camera = b, priority = 1 } } }
  end,
  ["region 2"] = function(vt, a, b)
    local far, near = { camera = a, centre = { 50, 0, 0 }, radius = 1 }, { camera = b, centre = { 0, 0, 0 }, radius = 1 }
    return vt.RegionDirector { regions = { far, near } }
  end,
  ["outside every region"] = function(vt, a, b)
    return vt.RegionDirector { regions = { { camera = a, centre = { 50, 0, 0 }, radius = 1 } }, default = b }
  end,
  ["state 'combat'"] = function(vt, a, b) return vt.StateDirector { state = "combat", cameras = { idle = a, combat = b } } end,
  ["entry 1 has a clear view"] = function(vt, _, b) return vt.ClearShotDirector { cameras = { { camera = b } } } end,
  ["shot 2 of 2"] = function(vt, a, b)
    local sequence = vt.Sequence { shots = { { camera = a, duration = 0.1 }, { camera = b, duration = 9 } } }
    sequence:play()
    return sequence
  end,
}
for reason, make in pairs(REASONS) do
  test("the reason for a camera: " .. reason, function(vt)
    vt.view().control = kit.put(vt, "player", { 0, 0, 0 })
    local chosen = vt.FixedCamera { position = { 0, 1, 5 } }
    local chooser = make(vt, vt.FixedCamera {}, chosen)
    kit.run(vt, 0.3)
    local why = vt.view():explain()
    equal(why.camera, chosen)
    equal(why.chosen_by, chooser)
    equal(why.reason, reason)
  end)
end

test("a camera that a script shows over a director's choice was chosen by nobody", function(vt)
  vt.PriorityDirector { cameras = { { camera = vt.FixedCamera {} } } }
  vt.step(0.1)
  vt.camera(vt.FixedCamera {})
  vt.step(0.1)
  equal(vt.view():explain().chosen_by, nil)
  vt.view():clear_camera()
  says(vt.view():explain().reason, "control's eye")
end)

for _, fps in ipairs { 30, 144 } do
  test(("a FollowCamera's turn is the sum of its causes at %d fps"):format(fps), function(vt)
    local player, view = kit.put(vt, "player", { 0, 0, 0 }), vt.view()
    local camera = explaining(vt, vt.FollowCamera { target = player })
    local function check_only(cause, seconds, move)
      local yaw, rate
      kit.run(vt, seconds, {
        fps = fps,
        move = move,
        look = function() yaw, rate = view.transform.yaw, math.abs(view.transform.yaw - (yaw or 0)) * fps end,
      })
      kit.within(rate, 0.05, 5)
      for name, amount in pairs(view:explain().turn) do
        close(amount, name == cause and rate or 0, 0.02)
      end
    end
    check_only("leash", 0.5, function(time) player.position = { 5 * time, 0, 0 } end)
    player.rotation = vt.euler(1)
    kit.run(vt, 1.1, { fps = fps })
    check_only("recentre", 0.3)
    vt.input.push_axis("right_x", 1)
    check_only("player", 0.2)
    close(view:explain().turn.player, 3)
    vt.input.push_axis("right_x", 0)
    camera.lock = kit.put(vt, "foe", { 20, 0, -8 })
    kit.run(vt, 3, { fps = fps })
    check_only("lock", 1, function(time) vt.target("foe").position = { 20, 0, 8 * (time - 6.1) } end)
  end)
end

test("a kick between two frames is the next one's recoil", function(vt)
  explaining(vt, vt.CursorCamera { target = kit.put(vt, "player", { 0, 0, 0 }) })
  vt.step(0.01)
  vt.direction_cursor():kick { pitch = 0.05, half_life = 1000 }
  vt.step(0.01)
  close(vt.view():explain().turn.recoil, 5, 0.01)
  equal(vt.view():explain().turn.player, 0)
end)

test("it lists the layers that have strength in this view's picture", function(vt)
  local camera = explaining(vt, vt.FixedCamera {})
  local wide = vt.Layer { name = "wide", camera = camera, set = { fov = 1.4 }, blend_in = 0, weight = 0.4 }
  vt.Layer { camera = camera, set = { fov = 0.4 }, when = "never" }
  vt.Layer { camera = vt.FixedCamera { name = "unseen" }, set = { fov = 0.4 } }
  kit.run(vt, 1)
  local why = vt.view():explain()
  equal(#why.layers, 1)
  equal(why.layers[1].layer, wide)
  close(why.layers[1].strength, 0.4)
  says(why.text, "layers: wide 40%")
end)

test("a plot lasts for its frame, and the later of two stands", function(vt)
  vt.load(kit.script 'return { update = function() if vt.time() < 0.15 then vt.plot("a", 1) vt.plot("a", vt.time()) end end }')
  vt.step(0.1)
  close(vt.view():explain().plots.a, 0.1)
  vt.step(0.1)
  equal(next(vt.view():explain().plots), nil)
  kit.raises(function() vt.plot("speed", 0 / 0) end, "speed", "finite")
  kit.raises(function() vt.plot("", 1) end, "name")
end)

test("each view has its own explanation", function(vt)
  vt.add_box({ -9, 0, 2 }, { 9, 9, 3 })
  explaining(vt, vt.CursorCamera { target = kit.put(vt, "player", { 0, 0, 0 }) })
  local second = vt.View { camera = vt.ChaseCamera { target = kit.put(vt, "car", { 50, 0, 0 }) }, explaining = true }
  vt.input.push_axis("right_x", 0.2)
  kit.run(vt, 0.1)
  equal(names_of(second:explain()), "ChaseCamera boom blend guard shake")
  equal(second:explain().boom.cause, nil)
  equal(second:explain().turn.player, 0)
  equal(vt.view():explain().boom.cause, "wall")
end)

test("explaining, or switching it on and off, changes no camera's motion by one bit", function(first)
  local function play(explains)
    local vt, pictures = first.new(), {}
    vt.add_box({ -30, -1, -30 }, { 30, -0.4, 30 })
    for x = -20, 20, 5 do
      vt.add_box({ x, 0, -14 }, { x + 1, 6, 14 - x % 10 * 5 })
    end
    kit.wander(vt, 0)
    for _, camera in ipairs(kit.cameras(vt)) do
      vt.camera(camera, 0.3)
      kit.run(vt, 0.7, {
        move = function(time) kit.wander(vt, time) end,
        look = function()
          pictures[#pictures + 1] = kit.picture(vt)
          if explains then vt.view():explain() end
          if explains and #pictures % 3 == 0 then vt.view().explaining = false end
        end,
      })
    end
    return table.concat(pictures)
  end
  assert(play(true) == play(false))
end)

test("a wall is called by the name of its body", function(vt)
  vt.add_box({ -9, 0, 2 }, { 9, 9, 3 }).body = vt.target "gate"
  explaining(vt, vt.CursorCamera { target = kit.put(vt, "player", { 0, 0, 0 }) })
  kit.run(vt, 0.1)
  says(vt.describe(vt.view():explain()), "wall 'gate'")
end)

test("the text gives a stage's move and its turn only where it has one", function(vt)
  local modifiers = { vt.Confine { min = { 3, -9, -9 } }, vt.Compose { target = { 13, 0, -10 } } }
  vt.camera(vt.FixedCamera { modifiers = modifiers })
  vt.view().explaining = true
  kit.run(vt, 0.1)
  kit.says(vt.view():explain().text .. "\n", "Confine 3.00 m, Compose 45.0 deg\n")
end)

test("the text says who chose the camera, what holds its boom, who turns it, and what is plotted", function(vt)
  local camera = vt.CursorCamera { name = "main", target = kit.put(vt, "player", { 0, 0, 0 }), hold_time = 1 }
  vt.PriorityDirector { name = "boss", cameras = { { camera = camera } } }
  local wall = vt.add_box({ -9, -9, 2.206 }, { 9, 9, 3 })
  vt.view().explaining = true
  kit.run(vt, 0.1)
  kit.says(vt.view():explain().text, "CursorCamera 'main', from PriorityDirector 'boss': ", "\nboom 2.0 of 4.0 m: wall\n")
  wall:destroy()
  vt.input.push_look(math.rad(2), 0)
  vt.plot("heat", 1.5)
  vt.step(0.1)
  kit.says(vt.view():explain().text, "held in after a wall, with 4.0 m free", "\nturn: player 20.0 deg/s", "\nplots: heat 1.5")
  kit.run(vt, 1)
  kit.says(vt.view():explain().text, "recovering, with 4.0 m free")
end)
