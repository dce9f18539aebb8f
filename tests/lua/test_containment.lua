local kit = require "kit"
local test, close, equal, says = kit.test, kit.close, kit.equal, kit.says

local LOOP = "function() while true do end end"
local CLOSER = "local x <close> = setmetatable({}, { __close = " .. LOOP .. " })"

for _, case in ipairs {
  { "a loop under pcall", "while true do pcall(" .. LOOP .. ") end", "ran for more" },
  { "a swallowed loop", "return pcall(" .. LOOP .. ")", "ran for more" },
  { "a looping handler", "xpcall(" .. LOOP .. ", " .. LOOP .. ")", "ran for more" },
  { "a handler that loops after an error", "xpcall(error, " .. LOOP .. ")", "ran for more" },
  { "a loop in coroutines", "while true do coroutine.resume(coroutine.create(" .. LOOP .. ")) end", "ran for more" },
  { "a looping __close", "coroutine.wrap(function() " .. CLOSER .. " while true do end end)()", "ran for more" },
  { "a looping reader", "while true do load(" .. LOOP .. ") end", "ran for more" },
  { "a looping task", "vt.spawn(" .. LOOP .. ")", "ran for more" },
  { "a growing string", 'local s = "" while true do s = s .. "x" end', "ran for more" },
  { "slow steps", 'while true do local s = ("12345678"):rep(1 << 19) end', "ran for more" },
  { "large copies", 'local s = ("x"):rep(300000) while true do local u = s:upper() end', "ran for more" },
  { "a growing table", "local t = {} for i = 1, 1e9 do t[i] = i end", "test.lua:3: out of memory" },
  { "many tables", "local t while true do t = { t } end", "test.lua:3: out of memory" },
  {
    "an error in __close",
    'coroutine.wrap(function() local x <close> = setmetatable({}, { __close = function() error "second" end }) '
      .. 'error "first" end)()',
    "test.lua:3: second",
  },
  { "a finaliser", "setmetatable({}, { __gc = " .. LOOP .. " })", "__gc" },
  { "recursion through C", 'local function f() ("x"):gsub(".", f) end f()', "overflow" },
  { "one huge string", 'local s = ("x"):rep(1 << 30)', "test.lua:3: out of memory" },
  { "os.exit", "pcall(os.exit)", "os.exit" },
  { "an error that is a table", "error(setmetatable({}, { __tostring = error }))", "table" },
  { "an error with no place", 'error("bare", 0)', "test.lua:3: bare" },
} do
  test(case[1] .. " stops one callback, once", function(vt)
    local script =
      assert(vt.load(
        kit.script([[return { late_update = function() vt.notify "alive" end, update = function()
      vt.notify "tried"
      ]] .. case[2] .. " end }"),
        { callback_seconds = case[3] == "ran for more" and 0.03 or 10 }
      ))
    kit.run(vt, 3 / 60)
    says(script.error, "test.lua", case[3])
    local heard = {}
    for name in vt.notifications() do
      heard[#heard + 1] = name
    end
    equal(table.concat(heard, " "), "tried alive alive alive")
  end)
end

for _, case in ipairs {
  { "gives NaN", "return vt.vec3(0 / 0, 0, 0)", "test.lua:2: Slide: update must return" },
  { "gives a string", 'return "here"', "update must return" },
  { "switches the camera", "vt.camera(nil)", "stage" },
  { "moves a target", 'vt.target("player").position = { 1, 1, 1 }', "stage" },
  { "makes an object", "vt.FreeCamera {}", "stage" },
  { "destroys itself", "self:destroy()", "stage" },
  { "writes a typo", "self.z = 1", "Slide has no property 'z'" },
} do
  test("a camera that " .. case[1] .. " holds its pose until a good save", function(vt)
    local source = [[
      local Slide = vt.define_camera("Slide", { properties = { x = 0 },
        update = function(self, dt) self.x = vt.time() if self.x > 1.001 then %s end return vt.vec3(self.x, 0, 0) end })
      vt.camera(Slide {})
      return {}]]
    local script = assert(vt.load(kit.script(source:format(case[2]))))
    kit.run(vt, 2)
    says(script.error, case[3])
    close(vt.view().position.x, 1)
    kit.script(source:format "")
    assert(script:reload())
    kit.run(vt, 1)
    close(vt.view().position.x, 3)
  end)
end

test("a timer or task that faults takes no other with it", function(vt)
  local script = assert(vt.load(kit.script [[
    vt.params.ticks = 0
    vt.every(0.1, function() while true do end end)
    vt.spawn(function() vt.wait(0.1) error "in a task" end)
    vt.every(0.1, function() vt.params.ticks = vt.params.ticks + 1 end)
    return {}]]))
  kit.run(vt, 1)
  equal(vt.params.ticks, 10)
  says(script.error, "test.lua:3: in a task")
end)

test("a provider function that uses itself, or faults, holds its last result", function(vt)
  local x, camera = 1, vt.FlexiCam { half_life = 0 }
  camera.target = function() return vt.vec3(x, 0, 0) + camera.target.position * 0 end
  vt.camera(camera)
  vt.step(0.01)
  x = nil
  kit.run(vt, 0.1)
  close(vt.view().position.x, 1)
  says(vt.last_fault(), "test_containment.lua")
end)

test("stepping and reloading are refused inside a callback", function(vt)
  local script = assert(vt.load(kit.script "return {}"))
  local messages = {}
  vt.after(
    0,
    function() messages = { select(2, pcall(vt.step, 0)), select(2, script:reload()), select(2, vt.load "x.lua") } end
  )
  vt.step(0)
  for index = 1, 3 do
    says(messages[index], "inside a callback")
  end
end)

test("memory that fills vt.state is recovered by the next save", function(vt)
  local script = assert(
    vt.load(
      kit.script [[return { update = function()
    while true do vt.state[#vt.state + 1] = ("12345678"):rep(2000) .. #vt.state end end }]],
      { memory = 4 << 20, callback_seconds = 5 }
    )
  )
  vt.step(0)
  says(script.error, "test.lua", "out of memory", "4 MB")
  kit.script 'vt.params.room = #("12345678"):rep(99999) return {}'
  assert(script:reload())
  assert(vt.params.room == 799992 and not script.error)
end)

test("a script has no io, debug, C modules or bytecode", function(vt)
  local script = assert(vt.load(kit.script "return {}"))
  equal(
    script:eval "io or debug or os.execute or os.remove or dofile or loadfile or package.loadlib or string.dump",
    "nil"
  )
  vt.params.chunk = string.dump(function() end)
  says(script:eval 'load(vt.params.chunk, "x", "b")', "binary chunk")
  says(select(2, vt.load(kit.write("binary.lua", vt.params.chunk))), "binary.lua", "binary chunk")
end)

test("math.random follows the world's seed", function(vt)
  local function draw(seed)
    return assert(vt.new { seed = seed }.load(kit.script "return {}")):eval "math.random(1 << 40)"
  end
  assert(draw(1) == draw(1) and draw(1) ~= draw(2))
end)

test("a failed load names the whole path and leaves nothing", function(vt)
  local name = ("long name é "):rep(9) .. ".lua"
  says(
    select(2, vt.load(kit.script('vt.FreeCamera { name = "x" }\nreturn { init = function() fail() end }', name))),
    kit.path(name) .. ":2:"
  )
  equal(vt.find "x", nil)
  says(select(2, vt.load(kit.path "absent.lua")), "absent.lua", "No such file")
  says(select(2, vt.load(kit.path "")), "directory")
end)

test("a class's mistakes are named when it is defined", function(vt)
  local function update() end
  kit.raises(function() vt.define_camera("A", { updat = update }) end, "'update'")
  kit.raises(function() vt.define_camera("FlexiCam", { update = update }) end, "built-in")
  kit.raises(
    function() vt.define_camera("A", { update = update, properties = { position = 1 } }) end,
    "A.position",
    "taken"
  )
  local A = vt.define_camera("A", {
    update = update,
    properties = {
      speed = vt.property { default = 1, min = 0, max = 5 },
      mode = vt.property { choices = { "near", "far" } },
    },
  })
  kit.raises(function() A { speed = 6 } end, "A.speed", "0 to 5")
  kit.raises(function() A { mode = "neer" } end, "A.mode", "'near'")
end)

test("a task that runs out of memory is reported with its line", function(vt)
  local script = assert(vt.load(kit.script 'vt.spawn(function() vt.wait()\nlocal s = ("x"):rep(1 << 30) end) return {}'))
  vt.step(0.1)
  says(script.error, "test.lua:2: out of memory")
end)

for name, code in pairs {
  meshes = "vt.add_mesh { 0, 0, 0, 1, 0, 0, 0, 1, 0 }",
  objects = 'vt.FreeCamera { name = "c" .. n }',
  params = 'vt.params["p" .. n] = ("x"):rep(1000)',
  notifications = 'vt.notify("n", ("x"):rep(100000))',
} do
  test(name .. " are charged to the script, and a reload recovers", function(vt)
    local text = "local n = 0 return { update = function()\nfor _ = 1, 100 do n = n + 1 %s end end }"
    local script = assert(vt.load(kit.script(text:format(code)), { world_memory = 1 << 20, callback_seconds = 10 }))
    kit.run(vt, 2)
    says(script.error, "test.lua:2:", "may take 1 MB")
    assert(vt.FreeCamera {}, "the host is not charged")
    kit.script "vt.FreeCamera {} return {}"
    assert(script:reload() and not script.error)
  end)
end

test("a script saved as UTF-16 is told so", function(vt)
  for _, text in ipairs { "\255\254r\0e\0", "\254\255\0r\0e", "r\0e\0t\0" } do
    says(select(2, vt.load(kit.write("wide.lua", text))), "wide.lua:1", "UTF-16")
  end
end)

test("timers fire in order of time, however many, and cancelled ones free their place", function(vt)
  math.randomseed(3)
  local fired, last, timers = 0, 0, {}
  for index = 1, 20000 do
    local delay = math.random()
    timers[index] = vt.after(delay, function()
      assert(delay >= last and index % 4 ~= 0)
      fired, last = fired + 1, delay
    end)
  end
  for index = 4, #timers, 4 do
    timers[index]:cancel()
  end
  for _ = 1, 110000 do
    vt.after(50, error):cancel()
  end
  kit.run(vt, 1, { fps = 4 })
  equal(fired, 15000)
end)
