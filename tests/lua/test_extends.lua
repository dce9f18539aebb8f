-- Classes in Lua that extend others.
local kit = require "kit"
local test, close, equal, raises = kit.test, kit.close, kit.equal, kit.raises

local transform = require("vantage").transform

local function lifted(self, _, _, shot) return transform(shot.pose.position + { 0, self.lift, 0 }, shot.pose.rotation) end

test("a class that adds nothing moves exactly as each built-in camera does", function(first)
  for index, original in ipairs(kit.cameras(first)) do
    local plain, extended = first.new(), first.new()
    local class = select(2, first.properties(original))
    if class ~= "Circling" and class ~= "Raised" then
      extended[class] = extended.define_camera("Mine", { extends = class, update = function() end })
      for _, vt in ipairs { plain, extended } do
        vt.add_box({ -30, -1, 13 }, { 30, 9, 14 })
        vt.camera(kit.cameras(vt)[index])
        vt.input.push_axis("right_x", 0.3)
        vt.input.push_key("w", true)
        kit.run(vt, 1.5, { move = function(time) kit.wander(vt, time) end })
      end
      equal(extended.camera().class, "Mine")
      close(extended.view().position, plain.view().position, 1e-5)
      close(extended.view().direction, plain.view().direction, 1e-5)
    end
  end
end)

test("update changes the parent's result, walls still have the last word, and nil keeps the pose", function(vt)
  local Raised = vt.define_camera("Raised", {
    extends = vt.CursorCamera,
    properties = { lift = 1 },
    defaults = { distance = 6, shift = { 0.1, 0.2 } },
    update = function(self, dt, fresh, shot)
      shot.fov = 0.5
      return self.lift > 0 and lifted(self, dt, fresh, shot) or nil
    end,
  })
  local camera = Raised { target = kit.put(vt, "player", { 0, 0, 0 }), recover_half_life = 0 }
  vt.camera(camera)
  vt.step(0)
  close(vt.view().position, { 0, 2.7, 6 })
  close(vt.view().shift_y, 0.2)
  camera.lift = 0
  vt.add_box({ -9, 0, 3 }, { 9, 9, 4 })
  vt.step(0.1)
  close(vt.view().position, { 0, 1.7, 2.794 })
  close(vt.view().fov, 0.5)
  assert(vt.view().captures_mouse)
end)

test("a camera with no boom has none once it is moved", function(vt)
  vt.camera(vt.define_camera("Raised", { extends = "FixedCamera", properties = { lift = 2 }, update = lifted }) {})
  vt.step(0)
  close(vt.view().position, { 0, 2, 0 })
  equal(vt.camera().full_boom_length, 0)
end)

test("each class of a chain runs in turn, and methods, handlers and defaults are inherited", function(vt)
  local heard = {}
  local function hearing(who, used)
    return function(_, event)
      heard[#heard + 1] = who .. event.key
      return event.key == used
    end
  end
  local Raised = vt.define_camera("Raised", {
    extends = "FreeCamera",
    properties = { lift = 1 },
    update = lifted,
    on_key = hearing("parent ", "s"),
    double = function(self) self.lift = 2 * self.lift end,
  })
  local camera = vt.define_camera("Scaled", {
    extends = Raised,
    defaults = { lift = 2, speed = 1 },
    update = function(_, _, _, shot) return vt.transform(shot.pose.position * { 1, 10, 1 }) end,
    on_key = hearing("child ", "a"),
  }) {}
  camera:double()
  vt.camera(camera)
  for _, key in ipairs { "a", "s", "w" } do vt.input.push_key(key, true) end
  kit.run(vt, 1)
  equal(table.concat(heard, ", "), "child a, child s, parent s, child w, parent w")
  close(vt.view().position.y, 40)
  equal(camera.speed, 1)
  camera:snap()
end)

test("the parent's own methods and roles work", function(vt)
  local map = vt.define_camera("Map", { extends = "Camera2D", defaults = { x = 50, zoom = 2 } }) {}
  map:move_by(5, 0)
  close(map.x, 55)
  close(select(1, map:to_screen(56, 0)), 642)

  local Blended = vt.define_camera("Blended", { extends = "Mix" })
  vt.camera(Blended { cameras = { vt.FreeCamera { values = { fog = 4 } }, vt.FreeCamera {} } })
  vt.step(0)
  close(vt.view().values.fog, 2)

  local keys = { { 0, { 0, 0, 0 } }, { 10, { 10, 0, 0 } } }
  local Baked = vt.define_camera("Baked", { extends = "AnimatedCamera", defaults = { keys = keys } })
  vt.Sequence { shots = { { camera = vt.Mix { cameras = { Baked {} } }, duration = 9 } } }:play(4)
  vt.step(0)
  close(vt.view().position, { 4, 0, 0 })
end)

test("a modifier extends in the same way", function(vt)
  local Penned = vt.define_modifier("Penned", {
    extends = "Confine",
    defaults = { max = { 3, 9, 9 } },
    update = function(_, pose, _, fov) return pose * vt.transform { -1, 0, 0 }, fov / 2 end,
  })
  vt.camera(vt.FixedCamera { position = { 8, 0, 0 }, fov = 1, modifiers = { Penned {} } })
  vt.step(0)
  close(vt.view().position, { 2, 0, 0 })
  close(vt.view().fov, 0.5)
end)

test("defaults reach the properties that a name among `properties` does not", function(vt)
  local Mine = vt.define_camera("Mine", { defaults = { foresight = 0.45, dutch = 0.1 }, update = function() return { 0, 0, 0 } end })
  vt.camera(Mine {})
  vt.step(0)
  close(vt.view().dutch, 0.1)
  for _, property in ipairs((vt.properties "Mine")) do
    if property.name == "foresight" then close(property.default, 0.45) end
  end
end)

test("a wrong definition is refused with its cause", function(vt)
  local function refused(definition, ...) raises(function() vt.define_camera("Mine", definition) end, ...) end
  refused({ extends = "FolowCamera" }, "Mine.extends", "'FollowCamera'")
  refused({ extends = "Noise" }, "a camera", "Noise")
  refused({ extends = "Camera" }, "can be made")
  refused({ extends = 4 }, "extends", "number")
  refused({ extends = "FreeCamera", defaults = { sped = 1 } }, "defaults", "'speed'")
  refused({ extends = "FreeCamera", defaults = { fov = 9 } }, "defaults.fov")
  refused({ extends = "FreeCamera", defaults = { live = true } }, "read-only")
  refused({ extends = "FreeCamera", defaults = { slide = 1 }, properties = { slide = 1 } }, "own properties")
  raises(function() vt.define_control("Mine", { extends = "KeyControls" }) end, "a camera or a modifier")
  vt.define_camera("Child", { extends = vt.define_camera("Mine", { extends = "FreeCamera" }) })
  refused({ extends = "Child" }, "itself")
  raises(function()
    for depth = 1, 20 do vt.define_camera("Level" .. depth, { extends = depth == 1 and "Mine" or "Level" .. depth - 1 }) end
  end, "8 deep")
end)

local SCRIPT = [[
  local Raised = vt.define_camera("Raised", {
    extends = %q, properties = { lift = 1, %s }, defaults = { %s },
    update = function(self, _, _, shot) return vt.transform(shot.pose.position + { 0, self.lift, 0 }, shot.pose.rotation) end,
  })
  vt.camera(vt.define_camera("Child", { extends = Raised, properties = { own = 1 } }) { name = "mine", target = vt.target "player" })
  return {}
]]

local function walk(vt, seconds) kit.run(vt, seconds, { move = function(time) kit.wander(vt, time) end }) end

test("a reload that changes a parent's tables keeps the motion and the values, and applies new defaults", function(vt)
  local twin = vt.new()
  assert(twin.load(kit.script(SCRIPT:format("FollowCamera", "", "leash = 2"))))
  local script = assert(vt.load(kit.path "test.lua"))
  for _, world in ipairs { vt, twin } do
    world.find("mine"):set { lift = 2, own = 5, pitch = -0.4 }
    walk(world, 1)
  end
  kit.script(SCRIPT:format("FollowCamera", "another = 'text'", "leash = 2, jump_height = 3"))
  assert(script:reload())
  walk(vt, 0.5)
  walk(twin, 0.5)
  close(vt.view().position, twin.view().position)
  equal(vt.find("mine").own .. " " .. vt.find("mine").jump_height, "5.0 3.0")

  kit.script(SCRIPT:format("CursorCamera", "", ""))
  assert(script:reload())
  kit.put(vt, "player", { 0, 0, 0 })
  vt.direction_cursor():set { yaw = 0, pitch = 0 }
  vt.step(0.1)
  close(vt.view().position, { 0, 3.7, 4 })
  equal(vt.find("mine").foresight, 0)

  kit.script(SCRIPT:format("FollowCamera", "", "") .. " error()")
  assert(not script:reload())
  vt.step(0.1)
  close(vt.view().position, { 0, 3.7, 4 })
end)

test("it goes on the same from a save and from a state packet", function(vt)
  local path, saved, sent = kit.script(SCRIPT:format("FlexiCam", "", "half_life = 0.5")), vt.new(), vt.new()
  for _, world in ipairs { vt, saved, sent } do assert(world.load(path)) end
  vt.find("mine").lift = 3
  walk(vt, 1)
  walk(sent, 1)
  assert(saved.restore(vt.save()) and sent.view():unpack_state(vt.view():pack_state()))
  for _, world in ipairs { vt, saved, sent } do walk(world, 0.2) end
  equal(kit.picture(saved), kit.picture(vt))
  close(sent.view().position, vt.view().position)
end)

test("after a fault in its own code the parent's motion goes on, and it ends with its parent's script", function(vt)
  local parent = assert(vt.load(kit.script('vt.define_camera("Base", { extends = "ChaseCamera" }) return {}', "parent.lua")))
  local child = assert(vt.load(kit.script [[
    local Mine = vt.define_camera("Mine", { extends = "Base", update = function() error "oops" end })
    vt.camera(Mine { name = "mine", target = vt.target "player" })
    return {}]]))
  kit.put(vt, "player", { 0, 0, 0 })
  vt.step(0.1)
  local before = vt.view().position
  kit.put(vt, "player", { 5, 0, 0 })
  kit.run(vt, 3)
  kit.says(child.error, "oops")
  close(vt.view().position, before + { 5, 0, 0 }, 0.01)
  parent:destroy()
  vt.step(0.1)
  equal(vt.find "mine", nil)
end)

test("a camera that a class holds in a list steps before it", function(vt)
  local First = vt.define_camera("First", {
    properties = { cameras = vt.property { type = "objects" } },
    update = function(self) return self.cameras[1].transform end,
  })
  local player = kit.put(vt, "player", { 0, 0, 0 })
  vt.camera(First { cameras = { vt.CursorCamera { target = player } } })
  vt.step(0.1)
  local start = vt.view().position
  player.position = { 0.1, 0, 0 }
  vt.step(0.1)
  close(vt.view().position - start, { 0.1, 0, 0 })
end)

for name, definition in pairs {
  ["its parent"] = { extends = "FreeCamera" },
  ["the look"] = { look = true, update = function() end },
} do
  test(("a key or a stick that a class consumes does not turn %s, and the class still holds it"):format(name), function(vt)
    local releases = 0
    definition.on_axis = function(_, event) return event.axis == "right_x" end
    definition.on_key = function(_, event)
      releases = releases + (event.down and 0 or 1)
      return event.key == "left"
    end
    local camera = vt.define_camera("Deaf", definition) {}
    local function yaw() return definition.look and vt.direction_cursor().yaw or vt.view().transform.yaw end
    vt.camera(camera)
    vt.input.push_key("left", true)
    vt.input.push_axis("right_x", -0.75)
    kit.run(vt, 0.2)
    close(yaw(), 0)
    equal(camera:is_down "left", true)
    equal(camera:axis "right_x", -0.75)

    vt.input.push_key("left", false)
    vt.input.push_key("right", true)
    kit.run(vt, 0.2)
    equal(releases, 1)
    equal(camera:is_down "left", false)
    close(yaw(), -0.6, 0.05)

    -- Another camera takes the stick as it is, and the class is told that its keys are up.
    vt.input.push_key("left", true)
    vt.step(0.01)
    vt.camera(vt.FreeCamera {})
    kit.run(vt, 0.2)
    equal(releases, 3)
    kit.within(vt.view().transform.yaw, 0.05, 1)
  end)
end
