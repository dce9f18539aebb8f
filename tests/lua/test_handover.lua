-- What serves every camera of a view: weights and soft limits, its own modifiers, hand-over and comfort.
local kit = require "kit"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within

local function behind(vt, settings)
  settings.target = kit.put(vt, "player", { 0, 0, 0 })
  return vt.CursorCamera(settings)
end

test("a modifier makes its weight's share of a move, a turn and a shake", function(vt)
  local confine, compose = vt.Confine { min = { 8, -9, -9 }, weight = 0.25 }, vt.Compose { target = { 12, 0, -10 }, weight = 0.5 }
  local noise = vt.Noise { position = 1, weight = 0 }
  vt.camera(vt.FixedCamera { modifiers = { confine, compose, noise } })
  kit.run(vt, 0.5)
  close(vt.view().position, { 2, 0, 0 })
  close(vt.view().transform.yaw, -math.pi / 8)
end)

test("a view's modifier serves any camera, stops at walls, and is not taken by a match", function(vt)
  local view, free = vt.view(), vt.FreeCamera { collide = true }
  vt.camera(vt.FixedCamera { collide = true })
  vt.step(0.1)
  view.modifiers = { vt.Confine { min = { -9, 3, -9 } }, vt.Compose { target = { -5, 3, 0 } } }
  equal(kit.cuts(vt, 0.2), 1)
  close(view.position, { 0, 3, 0 })
  close(view:aim { range = 5 }, { -5, 3, 0 })
  free:match(view)
  vt.camera(free)
  equal(kit.cuts(vt, 0.5), 0)
  close(free.position, { 0, 0, 0 })
  vt.add_box({ -9, 2, -9 }, { 9, 2.5, 9 })
  vt.step(0.1)
  close(view.position.y, 1.794)
  view.modifiers = nil
  equal(kit.cuts(vt, 0.2), 1)
  close(view.position, { 0, 0, 0 })
end)

--- The greatest change of speed between two frames, and the last place.
local function hardest_braking(vt, seconds, move)
  local last, speed, hardest = vt.view().position, nil, 0
  kit.run(vt, seconds, {
    move = move,
    look = function()
      local now = last:distance(vt.view().position) * 60
      hardest, speed, last = math.max(hardest, (speed or now) - now), now, vt.view().position
    end,
  })
  return hardest * 60, last
end

local FENCES = {
  box = function() return { max = { 10, 99, 99 } } end,
  polygon = function() return { polygon = { { -30, -30 }, { 10, -30 }, { 10, 30 }, { -30, 30 } } } end,
  ["polygon the other way round"] = function() return { polygon = { { -30, 30 }, { 10, 30 }, { 10, -30 }, { -30, -30 } } } end,
  sphere = function(vt) return { volume = vt.Volume { radius = 10 } } end,
  ["turned box"] = function(vt) return { volume = vt.Volume { size = { 50, 50, 20 }, rotation = vt.euler(math.pi / 2) } } end,
}
for name, fence in pairs(FENCES) do
  test("a Confine brakes evenly before a " .. name .. ", and a FreeCamera can leave it", function(vt)
    local settings = fence(vt)
    settings.slowing = 2
    vt.camera(vt.FreeCamera { speed = 4, half_life = 0, modifiers = { vt.Confine(settings) } })
    vt.input.push_key("d", true)
    kit.run(vt, 1.9)
    close(vt.view().position, { 7.6, 0, 0 })
    local braking, rest = hardest_braking(vt, 4)
    close(braking, 4 * 4 / (2 * 2), 0.1)
    close(rest, { 10, 0, 0 })
    vt.input.push_key("d", false)
    vt.input.push_key("a", true)
    kit.run(vt, 1)
    close(vt.view().position, { 8, 0, 0 })
  end)
end

test("a Confine's volume carries the eye along with the player", function(vt)
  local player = kit.put(vt, "player", { 0, 0, 0 })
  vt.camera(vt.FreeCamera { modifiers = { vt.Confine { volume = vt.Volume { parent = player, radius = 3 } } } })
  vt.step(0)
  equal(kit.cuts(vt, 2, { move = function(time) player.position = { 5 * time, 0, 0 } end }), 0)
  close(vt.view().position, { 7, 0, 0 })
end)

test("a 2D camera brakes evenly before its bounds, and stays where it is put", function(vt)
  local hero = kit.put(vt, "hero", { 1000, 400, 0 })
  local follow = vt.FollowControls { target = hero, half_life = 0 }
  local camera = vt.Camera2D { bounds = { 0, -900, 3000, 1800 }, bounds_slowing = 200, controls = { follow } }
  vt.camera(camera)
  vt.step(0)
  local braking, rest = hardest_braking(vt, 6, function(time) hero.position = { 1000 + 400 * time, 400, 0 } end)
  close(braking, 400 * 400 / (2 * 200), 5)
  close(rest, { 2360, 400, -100 }, 0.01)
  follow.active = false
  camera.x = 2300
  kit.run(vt, 1)
  close(vt.view().position.x, 2300, 0.01)
end)

test("a view's blends serve switches that give none: the closest fit, and directors too", function(vt)
  local view, a, b, c = vt.view(), vt.FixedCamera {}, vt.FixedCamera {}, vt.FixedCamera {}
  view.blends = { { blend = 8 }, { to = b, blend = 4 }, { from = a, to = b, blend = 2 }, { from = c, to = a } }
  local function seconds(switch)
    view:finish_blend()
    vt.step(0.1)
    switch()
    vt.step(0.5)
    return view.blending and 0.5 / view.blend_progress or 0
  end
  vt.camera(a)
  assert(not view.blending)
  close(seconds(function() vt.camera(b) end), 2)
  close(seconds(function() vt.camera(c) end), 8)
  close(seconds(function() vt.camera(a) end), 0)
  close(seconds(function() vt.camera(b, 1) end), 1)
  close(seconds(function() vt.camera(c, 0) end), 0)
  local director = vt.StateDirector { cameras = { one = c, two = b }, state = "one" }
  close(seconds(function() director.state = "two" end), 4)
  a:destroy()
  view.width = 900
  close(seconds(function() vt.camera(c) end), 8)
  kit.raises(function() view.blends = { { from = b, blend = { curve = "wobbly" } } } end, "blends", "item 1", "curve")
  kit.raises(function() view.blends = { { from = 3 } } end, "from")
end)

local NEWCOMERS = {
  CursorCamera = function(vt) return behind(vt, { shoulder = 0.6 }) end,
  FollowCamera = function(vt) return vt.FollowCamera { target = kit.put(vt, "player", { 0, 0, 0 }) } end,
  FreeCamera = function(vt) return vt.FreeCamera { position = { 1, 2, 3 } } end,
  OrbitCamera = function(vt) return vt.OrbitCamera { point = { 0, 1, 0 }, distance = 3 } end,
}
for name, make in pairs(NEWCOMERS) do
  for _, duration in ipairs { 0, 0.3 } do
    test(("a %s inherits a look or an aim in %g s"):format(name, duration), function(first)
      for _, inherit in ipairs { "look", "aim" } do
        local vt = first.new()
        vt.add_box({ -21, -30, -40 }, { -20, 30, 40 })
        local newcomer = make(vt)
        vt.camera(vt.FixedCamera { position = { 2, 3, 1 }, facing = vt.euler(1.2, -0.1) })
        vt.step(0.1)
        local mark, ahead = vt.view():aim(), vt.view().direction
        vt.camera(newcomer, { duration = duration, inherit = inherit })
        equal(kit.cuts(vt, duration + 1 / 60), duration == 0 and 1 or 0)
        for _ = 1, 2 do
          if inherit == "look" then close(vt.view().direction, ahead) end
          if inherit == "aim" then close(vt.view():aim(), mark, 0.02) end
          equal(kit.cuts(vt, 0.2), 0)
        end
      end
    end)
  end
end

for _, fps in ipairs { 30, 144 } do
  test("the crosshair stays on its mark all through a blend to a shoulder, and back, at " .. fps .. " fps", function(vt)
    vt.add_box({ -20, -9, -9 }, { 20, 9, -8 })
    local far, near = behind(vt, {}), behind(vt, { distance = 1.6, shoulder = 0.65, fov = 0.75 })
    vt.direction_cursor():set { yaw = 0.4, pitch = -0.2 }
    vt.camera(far)
    vt.step(0.1)
    local mark = vt.view():aim()
    local function look() close(vt.vec3(vt.view():project(mark)) * { 1, 1, 0 }, { 640, 360, 0 }, 2.5) end
    for _, camera in ipairs { near, far } do
      vt.camera(camera, { duration = 0.3, inherit = "aim" })
      equal(kit.cuts(vt, 0.5, { fps = fps, look = look }), 0)
    end
  end)
end

test("an old camera that faces away from the look does not jump when the look is handed over", function(vt)
  vt.camera(behind(vt, { modifiers = { vt.Compose { target = { -30, 2, -20 } } } }))
  vt.step(0.1)
  local ahead = vt.view().direction
  vt.camera(behind(vt, {}), { duration = 1, inherit = "look" })
  equal(kit.cuts(vt, 1.5, { look = function() close(vt.view().direction, ahead) end }), 0)
end)

test("comfort scales the lens and the roll once, whatever is matched or restored", function(vt)
  local view = vt.view()
  vt.camera(vt.FixedCamera { facing = vt.euler(0.3, 0.1, 0.4), dutch = 0.2, fov = 1 })
  vt.step(0.1)
  local save, roll = vt.save(), view.transform.roll
  view:set { fov_scale = 1.5, roll_scale = 0.5 }
  assert(vt.restore(save))
  vt.step(0.1)
  close(view.transform.roll, roll / 2)
  local wide = 2 * math.atan(1.5 * math.tan(0.5))
  close(select(2, view:matrices())[6], 1 / math.tan(wide / 2))
  local free = vt.FreeCamera { fov = 1 }
  free:match(view)
  vt.camera(free)
  equal(kit.cuts(vt, 1, { look = function() close(view.fov, wide) end }), 0)
  view.roll_scale = 0
  vt.camera(vt.Camera2D { x = 5 })
  vt.step(0.1)
  close(vt.vec3(view:project { 105, 50, 0 }) * { 1, 1, 0 }, { 740, 410, 0 })
end)

test("auto_turn slows recentring and a FollowCamera's turn, and never the player's", function(first)
  local function turns(auto_turn)
    local vt = first.new()
    local player = kit.put(vt, "player", { 0, 0, 0 }, 1)
    vt.view().auto_turn = auto_turn
    vt.camera(vt.CursorCamera { target = player })
    vt.direction_cursor():set { recentre = true, recentre_delay = 0, recentre_half_life = 0.5 }
    kit.run(vt, 1)
    local recentred = vt.direction_cursor().yaw
    vt.direction_cursor():set { recentre = false, yaw = 0.01 }
    vt.camera(vt.FollowCamera { target = player })
    kit.run(vt, 1, { move = function(time) player.position = { -3 * (time - 1), 0, 0 } end })
    local trailed = vt.view().transform.yaw - 0.01
    kit.run(vt, 6)
    local rested = vt.view().transform.yaw
    vt.input.push_mouse(-100, 0)
    vt.step(0.01)
    close(vt.view().transform.yaw, rested + 0.25, 0.01)
    return recentred, trailed, rested
  end
  local whole, half, none = { turns(1) }, { turns(0.5) }, { turns(0) }
  close(whole[1], 0.75, 0.01)
  close(half[1], 0.5, 0.01)
  within(half[2] / whole[2], 0.45, 0.6)
  close(none, { 0, 0, 0.01 })
end)

test("going back to a camera that is still in the picture inherits with no jump", function(first)
  for _, name in ipairs { "OrbitCamera", "CursorCamera" } do
    local vt = first.new()
    vt.add_box({ -30, -30, -9 }, { 30, 30, -8 })
    local player = kit.put(vt, "player", { 0, 0, 0 })
    local near = name == "OrbitCamera" and vt.OrbitCamera { yaw = 2 } or vt.CursorCamera { target = player }
    vt.camera(near)
    vt.step(0.1)
    vt.camera(vt.CursorCamera { target = player, pivot = { 5, 1.7, 0 } }, { duration = 1, curve = "linear" })
    kit.run(vt, 0.4)
    vt.camera(near, { duration = 1, curve = "linear", inherit = "aim" })
    local last = vt.view().rotation
    kit.run(vt, 1, {
      look = function()
        kit.within(kit.angle(last, vt.view().rotation), 0, 0.05)
        last = vt.view().rotation
      end,
    })
  end
end)
