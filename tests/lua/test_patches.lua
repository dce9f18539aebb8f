-- Saves and reloads in a game whose scripts change.
local kit = require "kit"
local test, close, equal = kit.test, kit.close, kit.equal

local function game(first, text, seconds)
  local vt = first.new { quiet = true }
  kit.put(vt, "player", { 0, 0, 0 })
  local script = assert(vt.load(kit.script('local player = vt.target "player" ' .. text)))
  kit.run(vt, seconds or 0.2)
  return vt, script
end

local function edit(script, text)
  kit.script('local player = vt.target "player" ' .. text)
  assert(script:reload())
end

local CURSOR = 'vt.camera(vt.CursorCamera { name = "a", target = player, %s }) return {}'

test("a restore leaves the host's and the player's settings, and brings back the rest", function(first)
  local old, vt = game(first, CURSOR:format ""), game(first, CURSOR:format "")
  old.direction_cursor().yaw = 1
  vt.view():set { x = 5, width = 3440, shake_scale = 0, devices = { 3 } }
  vt.direction_cursor():set { invert_y = true, sensitivity = 0.01 }
  assert(vt.restore(old.save()))
  close({ vt.view().x, vt.view().width, vt.view().shake_scale }, { 5, 3440, 0 })
  assert(vt.direction_cursor().invert_y and vt.view().devices[1] == 3)
  close(vt.direction_cursor().sensitivity, 0.01, 1e-6)
  close(vt.direction_cursor().yaw, 1)
end)

test("a restore takes what a patch changed, added or removed in a constructor", function(first)
  local old = game(first, CURSOR:format "distance = 4, fov = 1, half_life = 2")
  old.camera():set { distance = 9, fov = 1.2 }
  local vt = game(first, CURSOR:format "distance = 4, fov = 0.6, near_clip = 0.05")
  assert(vt.restore(old.save()))
  close({ vt.camera().distance, vt.camera().fov, vt.camera().near_clip }, { 9, 0.6, 0.05 })
  equal(vt.camera().half_life, 0)
end)

test("a save opens when its classes and cameras have gone", function(first)
  local old = game(
    first,
    [[local Sway = vt.define_modifier("Sway", { update = function(_, pose) return pose end })
    vt.CursorCamera { name = "a", target = player, modifiers = { Sway {} } }
    vt.camera(vt.FreeCamera { name = "gone", position = { 50, 0, 0 } }) return {}]]
  )
  local vt = game(first, CURSOR:format "")
  assert(vt.restore(old.save()))
  vt.step(0.1)
  assert(vt.camera().name == "a" and #vt.camera().modifiers == 0 and not vt.find "gone")
end)

test("a save remakes what a callback made", function(first)
  local text = [[return { on_event = function()
    vt.Sequence({ name = "intro", shots = { { camera = vt.FixedCamera { position = { 0, 5, 5 } }, duration = 5 } } }):play()
  end }]]
  local old, vt = game(first, text), game(first, text)
  old.emit "go"
  kit.run(old, 0.2)
  assert(vt.restore(old.save()))
  vt.step(0.1)
  close(vt.view().position, { 0, 5, 5 })
  assert(vt.find("intro").playing)
end)

test("locals that hold vt.state's tables see a restore, and constants are not written", function(first)
  local text = [[WALK, RUN = { speed = 1 }, { speed = 9 }
    vt.state.stats = vt.state.stats or { inner = { n = 0 } }
    vt.state.mode = vt.state.mode or WALK
    INNER = vt.state.stats.inner
    %s return { update = function() INNER.n = INNER.n + 1 end }]]
  local old, old_script = game(first, text:format "vt.state.first = true", 1)
  old_script:eval "vt.state.mode, vt.state.first = RUN, nil"
  local vt, script = game(first, text:format "vt.state.first, vt.state.added = true, 7")
  script:eval "vt.state.later = 1"
  assert(vt.restore(old.save()))
  vt.step(0)
  equal(script:eval "INNER == vt.state.stats.inner and INNER.n", "61")
  equal(script:eval "vt.state.mode.speed * 10 + WALK.speed", "91")
  equal(script:eval "vt.state.first == nil and vt.state.later == nil and vt.state.added", "7")
end)

test("what init set going is put where it was in the saved game", function(first)
  local text = [[return { init = function()
    vt.after(0.5, function() vt.notify "early" end)
    vt.after(2, function() vt.notify "late" end)
    vt.spawn(function() vt.wait(0.1) vt.notify "intro" end)
  end }]]
  local vt = game(first, text, 0)
  assert(vt.restore(game(first, text, 1).save()))
  local heard = {}
  kit.run(vt, 2, {
    look = function(time)
      for name in vt.notifications() do
        heard[#heard + 1] = ("%s %.1f"):format(name, time)
      end
    end,
  })
  equal(table.concat(heard, ", "), "late 2.0")
end)

test("rts.lua stays where it was saved", function(old)
  local vt = old.new()
  for _, world in ipairs { old, vt } do
    kit.put(world, "player", { 0, 0, 0 })
    assert(world.load "scripts/rts.lua")
  end
  old.input.push_key("d", true)
  kit.run(old, 30)
  kit.within(old.camera().focus:length(), 59, 60.01)
  assert(vt.restore(old.save()))
  vt.step(0)
  close(vt.view().position, old.view().position)
end)

test("a restore and an edit both land in the shifted world", function(first)
  local text = 'vt.camera(vt.FixedCamera { name = "a", position = { %d, 2, 3 } }) return {}'
  local vt, script = game(first, text:format(1))
  local save = vt.save()
  vt.shift_origin { 100, 0, 0 }
  assert(vt.restore(save))
  vt.step(0)
  close(vt.view().position, { 101, 2, 3 })
  edit(script, text:format(5))
  vt.step(0)
  close(vt.view().position, { 105, 2, 3 })
end)

test("two scripts of one file name keep their own state, in either order", function(old)
  local vt, paths, scripts = old.new(), {}, {}
  for index, folder in ipairs { "left", "right" } do
    kit.make_folder(folder)
    paths[index] = kit.script("return {}", folder .. "/camera.lua")
    assert(old.load(paths[index])):eval("vt.state.n = " .. index)
  end
  for index = 2, 1, -1 do
    scripts[index] = assert(vt.load(paths[index]))
  end
  assert(vt.restore(old.save()))
  equal(scripts[1]:eval "vt.state.n" .. scripts[2]:eval "vt.state.n", "12")
end)

test("a state packet carries eases", function(vt)
  local client = vt.new()
  vt.camera(vt.FreeCamera { fov = 1 })
  vt.camera():ease({ fov = 0.5 }, 1)
  assert(client.view():unpack_state(vt.view():pack_state()))
  kit.run(client, 1)
  close(client.view().fov, 0.75, 0.01)
end)

local INIT = "local c = vt.%s { name = %q, target = player } return { init = function() vt.camera(c) end }"
for name, versions in pairs {
  ["renamed"] = { INIT:format("CursorCamera", "a"), INIT:format("FlexiCam", "b") },
  ["given another class"] = {
    "vt.camera(vt.CursorCamera { target = player }) return {}",
    "vt.FreeCamera {} vt.camera(vt.FlexiCam { target = player }) return {}",
  },
  ["commented out and back in"] = { INIT:format("FlexiCam", "a"), "return {}", INIT:format("FlexiCam", "a") },
} do
  test("the view goes on, with no cut, when its camera is " .. name, function(first)
    local vt, script = game(first, versions[1])
    for index = 2, #versions do
      edit(script, versions[index])
      equal(kit.cuts(vt, 0.5), 0)
    end
    kit.put(vt, "player", { 3, 0, 0 })
    kit.run(vt, 4)
    close(vt.view().position, { 3, 2, 5 }, 0.01)
  end)
end

test("view:set at the top level does not take the view back", function(first)
  local text = 'vt.FreeCamera { name = "b" } vt.view():set { camera = vt.FreeCamera {}, avatar_radius = %d } return {}'
  local vt, script = game(first, text:format(1))
  vt.camera(vt.find "b")
  edit(script, text:format(2))
  assert(vt.camera().name == "b" and vt.view().avatar_radius == 2)
end)

test("when a camera's class changes, the view goes to the one of its name", function(vt)
  local source = "local a = vt.FreeCamera { name = 'a' } return { init = function() vt.camera(a) end }"
  local script = assert(vt.load(kit.script(source)))
  vt.step(0.1)
  kit.script("vt.FreeCamera { name = 'other' } vt.FixedCamera { name = 'a' } return {}")
  assert(script:reload())
  equal(vt.camera().name, "a")
end)

test("defining a class again keeps a list that its base class holds", function(vt)
  local definition = { properties = { modifiers = vt.property { type = "objects" } }, update = function() return vt.transform() end }
  local noise = vt.Noise {}
  local camera = vt.define_camera("Own", definition) { modifiers = { noise } }
  vt.define_camera("Own", definition)
  equal(camera.modifiers[1], noise)
end)
