local kit = require "kit"
local test, close, equal, says = kit.test, kit.close, kit.equal, kit.says
local vantage = require "vantage"

local function trace(path, meddle)
  local vt, lines = vantage.new { quiet = true }, {}
  vt.add_box({ -40, -2, -40 }, { 40, -1, 40 })
  vt.add_box({ 0, -1, -15 }, { 1, 5, -14.5 })
  local script = assert(vt.load(path))
  for frame = 1, 240 do
    kit.wander(vt, frame / 30)
    vt.input.push_mouse(3, 0.2, 400, 300)
    if frame % 50 == 0 or frame % 50 == 9 then vt.input.push_key("tab", frame % 50 == 0) end
    if frame == 70 then vt.input.push_wheel(2) end
    if frame == 90 then vt.emit("land", 9) end
    vt.step(1 / 30)
    meddle(script, vt)
    lines[frame] = kit.picture(vt)
  end
  equal(script.error, nil)
  return lines
end

for _, path in ipairs(kit.files "scripts/*.lua tests/formats/sample.lua") do
  test("reloading " .. path .. " on every frame changes no bit", function()
    local plain, reloaded = trace(path, function() end), trace(path, function(script) assert(script:reload()) end)
    for frame = 1, #plain do
      equal(frame .. " " .. reloaded[frame], frame .. " " .. plain[frame])
    end
  end)
end

test("a failed reload changes nothing, whatever it did first", function(vt)
  local path = kit.write("wreck.lua", kit.read "tests/formats/sample.lua")
  local script = assert(vt.load(path))
  kit.run(vt, 1, { move = function(time) kit.wander(vt, time) end })
  local before = vt.save()
  kit.script(
    [[
    vt.define_modifier("Bob", { properties = { other = "x" }, update = error })
    vt.FreeCamera { name = "cursor" }
    vt.find("rail"):destroy()
    vt.find("map"):destroy()
    vt.find("remote").always_live = false
    vt.target("player"):teleport { 9, 9, 9 }
    vt.target "stranger"
    vt.add_box({ 0, 0, 0 }, { 1, 1, 1 })
    vt.params.index, vt.params.new, vt.state.index = nil, 1, 99
    vt.set_time_scale(0)
    vt.direction_cursor():ease({ yaw = 1 }, 1)
    vt.impulse {}
    vt.notify "never"
    vt.input.push_mouse(500, 0)
    math.random()
    error "and then this"]],
    "wreck.lua"
  )
  says(select(2, script:reload()), "wreck.lua:16: and then this")
  equal(vt.save(), before)
  vt.step(0)
  assert(vt.direction_cursor().yaw == 0 and not vt.notifications()())
end)

test("unnamed objects are adopted in order, and those that are gone are destroyed", function(vt)
  local script = assert(vt.load(kit.script [[
    vt.params.kept, vt.params.dropped = vt.FreeCamera {}, vt.FreeCamera {}
    return { init = function() vt.params.made = vt.FreeCamera {} end }]]))
  local kept, dropped, made = vt.params.kept, vt.params.dropped, vt.params.made
  kit.script "vt.params.again = vt.FreeCamera { speed = 3 } return {}"
  assert(script:reload())
  assert(vt.params.again == kept and kept.speed == 3 and vt.exists(made) and not vt.exists(dropped))
end)

test("an active camera can change its class, and stays active", function(vt)
  local source = 'vt.camera(vt.%s { name = "main", target = vt.target "player" }) return {}'
  kit.put(vt, "player", { 0, 0, 0 })
  local script = assert(vt.load(kit.script(source:format "CursorCamera")))
  vt.step(0.01)
  kit.script(source:format "FlexiCam")
  assert(script:reload())
  vt.step(0.01)
  close(vt.view().position, { 0, 2, 5 })
end)

test("a class can gain a property and change a default while its objects keep their motion", function(vt)
  local source = [[
    local Slide = vt.define_camera("Slide", { properties = { x = 0, %s }, update = function(self, dt)
      self.x = self.x + dt
      return vt.vec3(self.x, self.y, %s)
    end })
    vt.camera(Slide {})
    return {}]]
  local script = assert(vt.load(kit.script(source:format("y = 1", 0))))
  kit.run(vt, 1)
  kit.script(source:format("y = 2, z = 3, fov = 0.5", "self.z"))
  assert(script:reload())
  kit.run(vt, 1)
  close(vt.view().position, { 2, 2, 3 })
  close(vt.view().fov, 0.5)
end)

test("function properties take the new code", function(vt)
  local source = "vt.camera(vt.FlexiCam { half_life = 0, target = function() return vt.vec3(%d, 0, 0) end }) return {}"
  local script = assert(vt.load(kit.script(source:format(1))))
  kit.script(source:format(7))
  assert(script:reload())
  vt.step(0.01)
  close(vt.view().position.x, 7)
end)

test("vt.state keeps shared tables, cycles, values and objects; a restart drops it", function(vt)
  local script = assert(vt.load(kit.script [[return {
    init = function()
      local ring = { place = vt.vec3(1, 2, 3), camera = vt.FreeCamera { speed = 7 } }
      ring.self, vt.state.a, vt.state.b, vt.state.reloads = ring, ring, ring, 0
    end,
    on_reload = function() vt.state.reloads = vt.state.reloads + 1 end,
    fini = function() vt.params.ended = true end }]]))
  assert(script:reload() and script:reload())
  vt.step(0)
  equal(
    script:eval "vt.state.a == vt.state.b.self, vt.state.a.place.y, vt.state.a.camera.speed, vt.state.reloads",
    "true  2  7  2"
  )
  assert(script:restart() and vt.params.ended)
  equal(script:eval "vt.state.reloads", "0")
end)

test("timers end with a reload, and those of the top level start again", function(vt)
  local script = assert(vt.load(kit.script [[
    vt.after(1, function() vt.params.top = vt.time() end)
    return { init = function() vt.after(1, function() vt.params.init = true end) end }]]))
  kit.run(vt, 0.5)
  assert(script:reload())
  kit.run(vt, 2)
  close(vt.params.top, 1.5)
  equal(vt.params.init, nil)
end)

test("poll survives the ways that editors save", function(vt)
  local function source(number) return ("vt.params.number = %d return {}"):format(number) end
  local path = kit.script(source(1))
  local script = assert(vt.load(path))
  equal(script:poll(), false)
  for number = 2, 9 do
    if number % 2 == 0 then
      kit.write("test.lua", "")
    else
      os.remove(path)
    end
    equal(script:poll(), false)
    if number % 2 == 0 then
      kit.script(source(number))
    else
      os.rename(kit.script(source(number), "swap"), path)
    end
    equal(script:poll(), true)
    equal(vt.params.number, number)
  end
  kit.script(source(9))
  equal(script:poll(), false)
  equal(script.error, nil)
end)

test("a broken or missing module is watched until it is mended", function(vt)
  local script = assert(vt.load(kit.script "return {}"))
  kit.script 'vt.params.fov = require("late").fov return {}'
  says(select(2, script:poll()), "test.lua:1", "late.lua")
  kit.write("late.lua", "return {")
  says(select(2, script:poll()), "late.lua:1")
  equal(script:poll(), false)
  kit.write("late.lua", "\239\187\191#!/usr/bin/lua\r\nreturn { fov = 2 }\r\n")
  assert(script:poll() and vt.params.fov == 2 and not script.error)
end)

test("several scripts run in load order, and each ends alone", function(vt)
  local source =
    'vt.FreeCamera { name = "%s" } return { update = function() vt.params.order = vt.params.order .. "%s" end }'
  local first = assert(vt.load(kit.script(source:format("a", "a"), "a.lua")))
  assert(vt.load(kit.script(source:format("b", "b"), "b.lua")))
  says(select(2, vt.load(kit.script(source:format("a", "c"), "c.lua"))), "c.lua:1", "'a' is taken")
  vt.params.order = ""
  assert(first:reload())
  vt.step(0)
  first:destroy()
  vt.step(0)
  assert(vt.params.order == "abb" and not vt.find "a" and vt.find "b")
end)

test("a chain of waits keeps time at any frame rate, and every catches up", function(vt)
  local ticks, woke = 0, nil
  vt.every(0.01, function() ticks = ticks + 1 end)
  vt.spawn(function()
    for _ = 1, 10 do
      vt.wait(0.15)
    end
    woke = vt.time()
  end)
  kit.run(vt, 2, { fps = 10 })
  equal(ticks, 200)
  close(woke, 1.5)
  kit.raises(function() vt.wait(1) end, "inside vt.spawn")
end)

test("the console evaluates, completes, and prints a constructor that makes the same camera", function(vt)
  local script = assert(vt.load "scripts/racing.lua")
  equal(script:eval "chase.fov = 0.5", "")
  equal(script:eval "chase.fov * 2", "1")
  equal(script:complete "x = vt.camera().look_o", "x = vt.camera().look_offset")
  equal(script:complete "cha", "chase")
  local text = script:eval "describe()"
  says(text, "vt.FlexiCam {", "fov = 0.5", 'vt.target "car"', 'vt.find "rattle"')
  equal(script:eval("describe(" .. text:gsub('"chase"', '"copy"') .. ")"), (text:gsub('"chase"', '"copy"')))
  says(select(2, script:eval "while true do end"), "100 ms")
  equal(script.error, nil)
end)

test("a callback that is added later is called", function(vt)
  assert(vt.load(kit.script [[
    local personality = {}
    vt.after(0.5, function() personality.update = function() vt.params.called = true end end)
    return personality]]))
  kit.run(vt, 1)
  assert(vt.params.called)
end)

test("a line that is deleted from a constructor resets its property, and no other", function(vt)
  local script = assert(vt.load(kit.script 'vt.CursorCamera { name = "a", distance = 7, shoulder = 1 } return {}'))
  vt.find("a").fov = 0.5
  kit.script 'vt.CursorCamera { name = "a", shoulder = 1 } return {}'
  assert(script:reload())
  close({ vt.find("a").distance, vt.find("a").shoulder, vt.find("a").fov }, { 4, 1, 0.5 })
end)
