local kit = require "kit"
local test, close, equal, raises = kit.test, kit.close, kit.equal, kit.raises

test("vectors have operators and methods", function(vt)
  local a, b = vt.vec3(1, 2, 2), vt.vec3(0, 1, 0)
  equal(a:length(), 3)
  equal(a + b, vt.vec3(1, 3, 2))
  equal(-a * 2 / 4 - { 0, 0, 1 }, vt.vec3(-0.5, -1, -2))
  equal(a:dot(b), 2)
  equal(vt.vec3(1, 0, 0):cross(b), vt.vec3(0, 0, 1))
  close(a:normalized():length(), 1)
  equal(a:lerp(b, 0.5), vt.vec3(0.5, 1.5, 1))
  equal(select(3, a:unpack()), 2)
  raises(function() a.x = 5 end, "cannot be changed")
  raises(function() return a.lenght end, "'length'")
  raises(function() return a + "up" end, "vec3 expected")
end)

test("yaw turns left, pitch looks up, and a transform gives its angles back", function(vt)
  local pose = vt.transform({ 1, 2, 3 }, vt.euler(0.5, 0.25, -0.125))
  close(pose.direction, { -math.sin(0.5) * math.cos(0.25), math.sin(0.25), -math.cos(0.5) * math.cos(0.25) }, 1e-6)
  close({ pose.yaw, pose.pitch, pose.roll }, { 0.5, 0.25, -0.125 }, 1e-6)
  close(pose:inverse() * (pose * vt.vec3(4, 5, 6)), { 4, 5, 6 }, 1e-5)
  close(vt.look_at({ 0, 0, 0 }, { 0, 9, 0 }).direction, { 0, 1, 0 }, 1e-6)
end)

test("damp halves a gap in one half-life, and follow lags by speed * half_life / ln 2", function(vt)
  close(vt.damp(8, 0, 0.5, 1), 2, 1e-9)
  close(vt.damp(vt.vec3(8, 0, 0), { 0, 0, 0 }, 0, 0), { 0, 0, 0 })
  close(vt.damp(vt.euler(1), vt.euler(0), 1, 1).yaw, 0.5, 1e-5)
  local value = 0
  for step = 1, 50 do
    value = vt.follow(value, 3 * (step - 1) / 5, 3 * step / 5, 0.2, 1 / 5)
  end
  close(30 - value, 3 * 0.2 / kit.LN2, 1e-6)
end)

test("an object is one value, found by its name until it is destroyed", function(vt)
  local camera = vt.FreeCamera { name = "fly" }
  assert(rawequal(vt.find "fly", camera))
  raises(function() vt.FlexiCam { name = "fly" } end, "'fly' is taken")
  raises(function() vt.target "fly" end, "FreeCamera")
  camera:destroy()
  equal(vt.find "fly", nil)
  assert(not vt.exists(camera))
  raises(function() camera.speed = 1 end, "speed", "destroyed")
  raises(function() vt.view():destroy() end, "cannot be destroyed")
  raises(function() vt.new().camera(vt.FreeCamera {}) end, "another world")
end)

test("errors name the place, the class, the property and the nearest name", function(vt)
  local camera = vt.camera()
  raises(function() camera.sholder = 1 end, "test_objects.lua", "CursorCamera", "'shoulder'")
  raises(function() camera.distance = "far" end, "CursorCamera.distance", "a number from 0", '"far"')
  raises(function() camera.pivot = { 0, 0 / 0, 0 } end, "CursorCamera.pivot")
  raises(function() camera.boom_length = 1 end, "read-only")
  raises(function() camera:mach(vt.view()) end, "'match'")
  raises(function() vt.FlexiCam { binding = "ful" } end, "'full'")
  raises(function() return vt.FlexyCam end, "'FlexiCam'")
  raises(function() vt.input.push_key("spcae", true) end, "'space'")
  raises(function() vt.camera(camera, { duraton = 1 }) end, "'duration'")
end)

test("a refused write changes nothing, and the order of keys does not matter", function(vt)
  local camera = vt.camera()
  raises(function() camera:set { distance = 9, near_clip = 2000 } end, "near_clip")
  equal(camera.distance, 4)
  camera:set { near_clip = 2000, far_clip = 3000 }
  equal(camera.near_clip, 2000)
  raises(function() vt.FreeCamera { name = "half made", speed = -1 } end, "speed")
  equal(vt.find "half made", nil)
end)

test("every default can be written back, and every number refuses NaN", function(vt)
  for _, class in ipairs(vt.classes()) do
    local object = class.creatable and vt[class.name] {}
    for _, property in ipairs(object and vt.properties(class.name) or {}) do
      local is_hidden = property.name == "set" -- a Layer's, which reads as the method
      if not property.read_only and not is_hidden then object[property.name] = object[property.name] end
      if not property.read_only and property.type == "number" then
        raises(function() object[property.name] = 0 / 0 end, "." .. property.name)
      end
    end
  end
end)

test("providers compose", function(vt)
  local tank = kit.put(vt, "tank", { 10, 0, 0 }, math.pi / 2)
  local gun = vt.Offset { source = tank, position = { 0, 1, -2 } }
  close(gun.transform.position, { 8, 1, 0 })
  close(vt.Product { a = vt.Inverse { source = tank }, b = gun }.position, { 0, 1, -2 })
  close(vt.LookAt { from = tank, to = function() return vt.vec3(10, 0, 5) end }.direction, { 0, 0, 1 })
  local group = vt.Group { members = { { target = tank, radius = 1 }, { target = vt.vec3(0, 0, 0), radius = 3 } } }
  close(group.radius, 7)
  close(group.position, { 4, 0, 0 })
  raises(function() gun.source = vt.Inverse { source = gun } end, "Offset.source", "cycle")
end)

test("an Animation interpolates and loops", function(vt)
  local keys = { { 0, vt.transform { 0, 0, 0 } }, { 2, vt.transform({ 8, 0, 0 }, vt.euler(1)) } }
  local animation = vt.Animation { keys = keys, loop = true }
  kit.run(vt, 2.5)
  close(animation.position, { 2, 0, 0 })
  close(animation.transform.yaw, 0.25)
  raises(function() animation.keys = { keys[2], keys[1] } end, "Animation.keys")
end)

test("an ease halves its gap on time, is no cut, and ends when the property is written", function(vt)
  kit.put(vt, "player", { 0, 0, 0 })
  local camera = vt.camera()
  vt.step(0)
  camera:ease({ distance = 20, pivot = { 0, 3.7, 0 } }, 0.1)
  kit.run(vt, 0.1, { look = function() assert(not vt.view().cut) end })
  close(camera.distance, 12)
  camera.distance = 5
  kit.run(vt, 3)
  equal(camera.distance, 5)
  equal(camera.pivot, vt.vec3(0, 3.7, 0))
  raises(function() camera:ease({ collide = false }, 1) end, "collide")
end)

test("params, events and notifications carry plain data and objects", function(vt)
  assert(vt.load(kit.script [[return { on_event = function(name, value)
    vt.notify(name .. "!", { got = value.list[2], camera = value.camera, mood = vt.params.mood })
  end }]]))
  vt.params.mood = "calm"
  vt.emit("hello", { list = { 1, 2 }, camera = vt.camera() })
  vt.step(0)
  local name, value = vt.notifications()()
  equal(name, "hello!")
  assert(value.got == 2 and value.camera == vt.camera() and value.mood == "calm")
  equal(vt.notifications()(), nil)
  vt.params.mood = nil
  equal(pairs(vt.params)(select(2, pairs(vt.params))), nil)
end)

test("the collector takes no object that is in use", function(vt)
  kit.put(vt, "player", { 1, 0, 0 })
  vt.camera(vt.FlexiCam { target = vt.Offset { source = vt.target "player", position = { 1, 0, 0 } } })
  for _ = 1, 3 do
    collectgarbage()
    vt.step(0.1)
  end
  close(vt.view().position, { 2, 2, 5 })
end)

test("input past a limit is refused", function(vt)
  local provider, nested = vt.target "player", {}
  for _ = 2, 64 do
    provider = vt.Offset { source = provider }
  end
  raises(function() vt.Offset { source = provider } end, "64 deep")
  nested.self = nested
  raises(function() vt.params.loop = nested end, "32 deep")
  raises(function() vt.target(("x"):rep(256)) end, "255 bytes")
  for _, push in ipairs {
    function() vt.input.push_wheel(0) end,
    function() vt.emit "e" end,
    function() vt.notify "n" end,
  } do
    raises(function()
      for _ = 1, 65537 do
        push()
      end
    end, "at most 65536")
  end
  kit.says(select(2, vt.load(kit.write("huge.lua", (" "):rep(17 << 20)))), "huge.lua", "16 MB")
end)

test("random calls with stale objects and extreme values never publish a bad pose", function(vt)
  math.randomseed(7)
  local classes, objects, accepted = {}, { vt.view(), vt.camera(), vt.target "player", vt.direction_cursor() }, 0
  for _, class in ipairs(vt.classes()) do
    classes[#classes + 1] = class.creatable and class.name or nil
  end
  local numbers = { 0, 1, -1, 0.5, 3, 1e-30, 1e6, -1e9, 1e9, 1e38, math.huge, 0 / 0, math.mininteger }
  local methods = {
    "match",
    "snap",
    "activate",
    "teleport",
    "sample",
    "ease",
    "zoom_by",
    "move_by",
    "fling",
    "project",
    "at",
    "look_along",
    "pack_state",
    "interests",
    "finish_blend",
    "receive",
    "set_cursor",
    "clear_camera",
    "destroy",
  }
  local function any(list) return list[math.random(#list)] end
  local function value()
    local n, object = any(numbers), any(objects)
    local vector = { n, any(numbers), any(numbers) }
    return any {
      n,
      n,
      object,
      object,
      vector,
      true,
      false,
      "text",
      { n, n },
      { object },
      { vector, { 1, 2, 3 }, { 0, 0, 9 } },
      { { 0, vector } },
      { { target = object, radius = n } },
      { duration = n },
      function() return vector end,
    }
  end
  local actions = {
    function() objects[math.random(5, math.min(#objects + 1, 40))] = vt[any(classes)] {} end,
    function() vt.camera(any(objects), any { 0, 0.2, { path = "orbit" } }) end,
    function() vt.add_box({ -2, -2, 1 }, value()) end,
    function() vt.shift_origin(value()) end,
    function() vt.input.push_mouse(any(numbers), any(numbers)) end,
    function() assert(vt.restore(vt.save())) end,
    function(object) object[any(methods)](object, value(), value()) end,
  }
  for _ = 1, 30000 do
    local action = math.random(5) == 1 and any(actions)
      or function(object) object[any((vt.properties(object))).name] = value() end
    if pcall(action, any(objects)) then accepted = accepted + 1 end
    if math.random(8) == 1 then
      vt.step(any { 0, 1 / 240, 1 / 60, 1 })
      kit.within(vt.view().position:length(), 0, 2e9)
      close(vt.view().direction:length(), 1)
      kit.within(vt.view().fov, 0.0009, 3.11)
    end
  end
  kit.within(accepted, 2000, 30000)
end)

test("a number reads back as it was written", function(vt)
  for _, number in ipairs { 0.1, 0.7, 4.1, 123.4, 5000.25, 1e6 } do
    vt.camera().distance = number
    equal(vt.camera().distance, number)
  end
  equal(vt.view().near_clip, 0.1)
end)

test("a refusal says what was given", function(vt)
  raises(function() vt.FreeCamera { fov = true } end, "got a boolean")
  raises(function() vt.FreeCamera { fov = { 1, 2 } } end, "got a list of 2")
  raises(function() vt.StateDirector { cameras = 7 } end, "cameras", "a table from state to camera, got 7")
end)
