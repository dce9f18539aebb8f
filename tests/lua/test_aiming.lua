-- The ways that a player aims: a pushed look, the gyro, flick stick, recoil and aim assist.
local kit = require "kit"
local vantage = require "vantage"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within

local function aiming(vt, settings, class)
  vt.view().control = kit.put(vt, "player", { 0, 0, 0 })
  vt.camera(class and vt[class] { target = vt.target "player" } or vt.CursorCamera { target = vt.target "player", distance = 0 })
  vt.direction_cursor():set(settings or {})
  vt.step(0)
  return vt.direction_cursor()
end

--- `play(vt, fps)` must give the same number at each rate, which is returned.
local function at_any_rate(tolerance, play)
  local usual = play(vantage.new(), 60)
  close(play(vantage.new(), 30), usual, tolerance)
  close(play(vantage.new(), 144), usual, tolerance)
  return usual
end

test("a pushed look and the gyro turn every camera that the player turns, with no cut", function()
  for _, class in ipairs { "CursorCamera", "FollowCamera", "ThirdPersonCamera", "FreeCamera", "OrbitCamera" } do
    local vt = vantage.new()
    local look = aiming(vt, { gyro_sensitivity = 2, invert_x = true, pitch_scale = 3 })
    local has_target = class ~= "FreeCamera" and class ~= "OrbitCamera"
    vt.camera(vt[class](has_target and { target = vt.target "player" } or {}))
    kit.run(vt, 0.1)
    local before = vt.view().transform
    vt.input.push_look(1.2, -0.1)
    vt.input.push_gyro { 0.05, -0.25, 0 }
    equal(kit.cuts(vt, 0.5), 0)
    look.gyro_sensitivity = 0
    kit.run(vt, 0.95)
    close(vt.view().transform.yaw - before.yaw, 0.95, 0.01)
    close(vt.view().transform.pitch - before.pitch, -0.05, 0.01)
  end
end)

test("a pushed look holds off recentring, and no callback hears of it", function(vt)
  assert(vt.load(kit.script "return { on_mouse = function() vt.params.heard = true return true end }"))
  local look = aiming(vt, { recentre = true, recentre_delay = 0.1 })
  local Deaf = vt.define_camera("Deaf", { extends = "CursorCamera", on_mouse = function() error "it heard" end })
  vt.camera(Deaf { target = vt.target "player" })
  kit.run(vt, 2, { move = function() vt.input.push_look(0.01, 0) end })
  close(look.yaw, 1.2)
  assert(not vt.params.heard and not vt.last_fault())
end)

test("yaw is the pad's turn about the world's up, however it is held", function(vt)
  local function yaw_for(rate, gravity)
    local look = aiming(vt, { gyro_sensitivity = 1, yaw = 0, pitch = 0 })
    vt.input.push_gyro(rate, gravity)
    kit.run(vt, 1)
    return look.yaw
  end
  close(yaw_for { 0, 0.5, 0.3 }, 0.5)
  close(yaw_for({ 0, 0, -0.5 }, { 0, 0, 9.8 }), 0.5) -- upright, as a phone is held
  close(yaw_for({ 0, 0.5, 0 }, { 0, 9.8, 0 }), -0.5) -- upside down
  close(yaw_for({ 0, 0.5, 0 }, { 0, -0.8, 0.6 }), 0.5) -- a wrist that turns about the tilted pad's own axis
  close(yaw_for({ 0, 0.5, 0 }, { 0, -0.5, 0.866 }), 0.3525)
  close(yaw_for({ 0, 0, 0.5 }, { 0, -1, 0 }), 0) -- a roll
end)

test("a frame takes the mean of the gyro's samples, and then holds the last until the focus goes", function(vt)
  local look = aiming(vt, { gyro_sensitivity = 1 })
  for sample = 1, 70000 do -- more than the queue holds
    vt.input.push_gyro({ 0, sample < 70000 and 0 or 1, 0 }, nil, 2)
  end
  vt.step(0)
  for _, rate in ipairs { 1, 2, 6 } do
    vt.input.push_gyro({ 0, rate, 0 }, nil, 2)
  end
  vt.step(0.1)
  close(look.yaw, 0.3)
  vt.step(0.1)
  close(look.yaw, 0.9)
  vt.input.push_focus(false, 2)
  vt.step(0.1)
  close(look.yaw, 0.9)
  kit.raises(function() vt.input.push_gyro { 0, 2000, 0 } end, "gyro", "1000")
  kit.raises(function() vt.input.push_look(0 / 0, 0) end, "finite")
end)

test("gyro smoothing delays slow turns and drops none, and leaves quick ones alone", function()
  local function turned(rate, seconds)
    return at_any_rate(1e-5, function(vt, fps)
      local look = aiming(vt, { gyro_sensitivity = 1, gyro_smoothing = 0.2 })
      vt.input.push_gyro { rate, 0, 0 }
      kit.run(vt, 1 / 6, { fps = fps })
      vt.input.push_gyro { 0, 0, 0 }
      kit.run(vt, seconds, { fps = fps })
      return look.pitch / (rate / 6)
    end)
  end
  close(turned(0.09, 0), 0.65, 0.02)
  close(turned(0.15, 0), 0.825, 0.02)
  close(turned(0.2, 0), 1, 1e-4)
  close(turned(0.09, 2), 1, 1e-4)
end)

test("the gyro turns on real time, less through a long lens, and only its own player's view", function(vt)
  local look = aiming(vt, { gyro_sensitivity = 1, scale_with_zoom = true })
  local second = vt.View { devices = { 1 }, camera = vt.CursorCamera { target = vt.target "player" } }
  second.direction_cursor.gyro_sensitivity = 1
  vt.camera().fov = 2 * math.atan(math.tan(math.pi / 6) / 2)
  vt.step(0)
  vt.set_time_scale(0)
  vt.input.push_gyro({ 0, 1, 0 }, nil, 0)
  vt.input.push_gyro({ 0, -0.3, 0 }, nil, 1)
  vt.input.push_look(0, 0.2, 1)
  kit.run(vt, 1)
  close({ look.yaw, look.pitch, 0 }, { 0.5, 0, 0 })
  close({ second.direction_cursor.yaw, second.direction_cursor.pitch, 0 }, { -0.3, 0.2, 0 })
end)

local function push_stick(vt, bearing, tilt)
  vt.input.push_axis("right_x", -(tilt or 1) * math.sin(bearing))
  vt.input.push_axis("right_y", -(tilt or 1) * math.cos(bearing))
end

test("a flick eases out to the stick's angle with no cut, and then follows the stick round", function()
  local half_way = at_any_rate(1e-5, function(vt, fps)
    local look = aiming(vt, { flick_time = 1 / 3 }, "CursorCamera")
    push_stick(vt, 3)
    equal(kit.cuts(vt, 1 / 6, { fps = fps }), 0)
    local yaw = look.yaw
    kit.run(vt, 1, { fps = fps, move = function(time) push_stick(vt, 3 + 0.6 * (time - 1 / 6), 0.8) end })
    close(look.yaw, 3.6 - 2 * math.pi)
    equal(look.pitch, 0)
    return yaw
  end)
  close(half_way, 2.25)
end)

test("a flick needs the stick right over, and a second one loses none of the first", function(vt)
  local look = aiming(vt, { flick_time = 0.1 })
  for _, push in ipairs { { 1, 0.85 }, { 1, 1 }, { 0, 0 }, { 0.5, 1 }, { 2, 0.7 } } do
    push_stick(vt, push[1], push[2])
    vt.step(1 / 60)
  end
  kit.run(vt, 1)
  close(look.yaw, 1.5)
  look.invert_x = true
  push_stick(vt, 0.7)
  kit.run(vt, 1)
  close(look.yaw, 0.8)
end)

test("a quick flick in a blend is no cut", function(vt)
  aiming(vt, { flick_time = 0.05 }, "CursorCamera")
  vt.camera(vt.CursorCamera { target = vt.target "player", distance = 7 }, { duration = 2 })
  kit.run(vt, 0.5)
  push_stick(vt, 3)
  equal(kit.cuts(vt, 0.5), 0)
end)

for _, class in ipairs { "CursorCamera", "FollowCamera" } do
  test("recoil on a " .. class .. " shows at once, adds up, and recovers on game time", function(vt)
    local look = aiming(vt, {}, class)
    local rest = vt.view().transform.pitch
    look:kick { pitch = 0.2, yaw = -0.3 }
    look:kick { pitch = 0.1, half_life = 0.5 }
    close(look.pitch, rest + 0.3)
    vt.set_time_scale(0)
    equal(kit.cuts(vt, 1), 0)
    close(vt.view().transform.pitch, rest + 0.3)
    vt.set_time_scale(1)
    kit.run(vt, 0.5)
    close({ vt.view().transform.yaw, vt.view().transform.pitch, 0 }, { -0.15, rest + 0.15, 0 })
    kit.run(vt, 9)
    close({ vt.view().transform.yaw, vt.view().transform.pitch, 0 }, { 0, rest, 0 }, 1e-4)
    within(look.idle_time, 10, 11)
  end)

  test("recoil on a " .. class .. " never undoes the player's own turn", function()
    for _, case in ipairs { { -0.06, 0 }, { -0.25, -0.15 }, { 0.2, 0.2 } } do
      local vt = vantage.new()
      local look = aiming(vt, {}, class)
      if class == "FollowCamera" then vt.camera().recentre = false end
      local rest = look.pitch
      look:kick { pitch = 0.1, half_life = 1 }
      vt.input.push_look(0, case[1])
      kit.run(vt, 15)
      close(look.pitch - rest, case[2])
    end
  end)
end

test("recoil against a steady pull is the same at any frame rate", function()
  local pitch = at_any_rate(1e-5, function(vt, fps)
    local look = aiming(vt, { stick_speed = 0.4 })
    look:kick { pitch = 0.1 }
    vt.input.push_key("down", true)
    kit.run(vt, 0.5, { fps = fps })
    return look.pitch
  end)
  local rate = kit.LN2 / 0.15
  close(pitch, -0.4 * (0.5 - math.log(1 + 0.1 * rate / 0.4) / rate), 1e-5)
end)

test("recoil recovers only what a limit let it turn, and does not fight recentring", function(vt)
  local look = aiming(vt, { max_pitch = 0.5, pitch = 0.45 })
  look:kick { pitch = 0.3 }
  kit.run(vt, 3)
  close(look.pitch, 0.45)
  look:set { pitch = 0, recentre = true, recentre_delay = 0, recentre_half_life = 0.1 }
  vt.step(0)
  look:kick { pitch = 0.2, half_life = 0.5 }
  kit.run(vt, 0.5)
  close(look.pitch, 0.1)
  kit.raises(function() look:kick { pitch = 9 } end, "pitch")
end)

local function assisted(vt, at, settings)
  local foe = kit.put(vt, "foe", at)
  local look = aiming(vt, { assist_targets = { foe }, stick_speed = 0.02, dead_zone = 0 })
  look:set(settings)
  return look, foe
end

test("friction is whole within the radius, gone at twice that, and never acts through a wall or behind", function()
  for _, case in ipairs { { 0.55, -5, 0.4 }, { 0.9, -5, 0.7 }, { 1.25, -5, 1 }, { 0, 5, 1 }, { 0, -9, 1 }, { 0, -9, 0.4, true } } do
    local vt = vantage.new()
    local look, foe = assisted(vt, { 0, 1.7 + case[1], case[2] }, { assist_friction = 0.6 })
    vt.add_box({ -1, 0, -8 }, { 1, 3, -7 }).body = case[4] and foe or nil
    vt.input.push_axis("right_x", -1)
    kit.run(vt, 0.5)
    close(look.yaw / 0.01, case[3], 0.01)
  end
end)

test("only the stick is assisted", function(vt)
  local look = assisted(vt, { 0, 1.7, -5 }, { assist_friction = 1, assist_radius = 3, gyro_sensitivity = 1 })
  vt.input.push_mouse(-4, 0)
  vt.input.push_look(0.02, 0)
  vt.input.push_gyro { 0, 0.04, 0 }
  vt.input.push_axis("right_x", -1)
  kit.run(vt, 1)
  close(look.yaw, 0.07)
  vt.input.push_axis("right_x", 0)
  vt.input.push_key("left", true)
  kit.run(vt, 1)
  close(look.yaw, 0.13)
end)

test("pull keeps up with a share of the motion, the player's own too, and never moves an idle aim", function()
  for _, case in ipairs { { "foe", -1, 0.02, 0.05 }, { "player", 1, 0.02, 0.05 }, { "foe", -1, 0, 0 } } do
    local yaw = at_any_rate(2e-4, function(vt, fps)
      local look = assisted(vt, { 0, 1.7, -10 }, { assist_pull = 0.5, assist_friction = 1, assist_radius = 2, stick_speed = 3 })
      local mover = vt.target(case[1])
      local start = mover.position
      vt.input.push_axis("right_y", case[3])
      kit.run(vt, 1, { fps = fps, move = function(time) mover.position = start + { case[2] * time, 0, 0 } end })
      return look.yaw
    end)
    close(yaw, case[4], 5e-4)
  end
end)

test("a sweep across a target is slowed alike at any frame rate, and a leap drags nothing", function()
  local yaw = at_any_rate(5e-4, function(vt, fps)
    local look, foe = assisted(vt, { -4, 1.7, -8 }, { assist_friction = 0.5, assist_pull = 1, stick_speed = 1.5 })
    vt.input.push_axis("right_x", -1)
    kit.run(vt, 1 / 3, { fps = fps })
    foe:teleport(foe.position * 1.01)
    kit.run(vt, 2 / 3, { fps = fps })
    foe:destroy()
    vt.step(0)
    return look.yaw
  end)
  within(yaw, 1.27, 1.33)
end)

test("a save keeps a flick, recoil and a smoothed gyro that are under way", function(vt)
  local look = aiming(vt, { flick_time = 1, gyro_sensitivity = 1, gyro_smoothing = 1 }, "FollowCamera")
  push_stick(vt, 1)
  vt.input.push_gyro { 0.2, 0, 0 }
  look:kick { pitch = 0.2, yaw = 0.1 }
  kit.run(vt, 0.1)
  local saved = vt.save()
  kit.run(vt, 0.3)
  local picture = kit.picture(vt)
  vt.restore(saved)
  kit.run(vt, 0.3)
  equal(kit.picture(vt), picture)
end)

test("shooter.lua climbs while it fires, comes back, and keeps its crosshair through the sights", function(vt)
  assert(vt.load "scripts/shooter.lua")
  kit.put(vt, "player", { 0, 0, 0 })
  vt.step(1 / 60)
  vt.input.push_axis("right_trigger", 1)
  equal(kit.cuts(vt, 1), 0)
  within(vt.view().transform.pitch, 0.04, 0.09)
  vt.input.push_axis("right_trigger", 0)
  kit.run(vt, 3)
  close(vt.view().transform.pitch, 0)
  local mark = vt.view():aim { range = 20 }
  vt.input.push_key("mouse_right", true)
  equal(kit.cuts(vt, 1), 0)
  close(vt.view().fov, 0.6)
  close((vt.view():project(mark)), vt.view().width / 2, 0.5)
end)

test("assist measures from the head of a third-person camera, and ignores a foe between it and the eye", function()
  for _, case in ipairs { { -5, 0.4 }, { 2, 1 } } do
    local vt = vantage.new()
    local look = assisted(vt, { 0, 1.7, case[1] }, { assist_friction = 0.6 })
    vt.camera().distance = 6
    vt.step(0)
    vt.input.push_axis("right_x", -1)
    kit.run(vt, 0.5)
    close(look.yaw / 0.01, case[2], 0.01)
  end
end)
