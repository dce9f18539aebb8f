-- Drives the real window, on a display of its own.
local kit = require "kit"
local program = dofile "tests/program/program.lua"
local test, says = kit.test, kit.says

local function eventually(what, check)
  for _ = 1, 600 do
    local result = check()
    if result then return result end
    os.execute "sleep 0.05"
  end
  error("it never happened: " .. what, 2)
end

local function start(command, log)
  return (kit.shell(("%s >%s 2>&1 </dev/null & echo $!"):format(command, kit.quote(log))):gsub("\n", ""))
end

local Window = {}
Window.__index = Window

local function open(...)
  local window = setmetatable({ log = kit.path "window.log" }, Window)
  window.server = start(
    "Xvfb -noreset -displayfd 3 -screen 0 800x500x24 -nolisten tcp 3>" .. kit.quote(kit.write("display", "")),
    kit.path "server.log"
  )
  window.display = "DISPLAY=:"
    .. eventually("a display", function() return kit.read(kit.path "display"):match "(%d+)\n" end)
  window.process = start(window.display .. " " .. program.command(...) .. " --size 640x400", window.log)
  return window
end

function Window:x(arguments) return kit.shell(self.display .. " xdotool " .. arguments) end

function Window:shows(camera)
  self.id = eventually(
    "the camera " .. camera,
    function() return self:x(("search --name '^Vantage: %s$'"):format(camera)):match "^%d+" end
  )
  self:x(("windowfocus %s mousemove --window %s 320 200"):format(self.id, self.id))
end

--- Waits until the panel has drawn what it was sent, however slow the machine. The trace has a row for each frame.
function Window:x_and_wait(arguments)
  local function frames() return select(2, kit.read(self.trace):gsub("\n", "")) end
  self:x(arguments)
  local sent = frames()
  eventually("more frames", function() return frames() > sent + 4 end)
end

--- Presses at the first point, and lets go at the last.
function Window:drag(...)
  for i, point in ipairs { ... } do
    self:x_and_wait(("mousemove --window %s %d %d"):format(self.id, point[1], point[2]))
    if i == 1 then self:x_and_wait "mousedown 1" end
  end
  self:x_and_wait "mouseup 1"
end

function Window:logs(pattern)
  return eventually(pattern, function() return kit.read(self.log):match(pattern) end)
end

function Window:ask(line)
  local seen = #kit.read(self.log)
  self:x("key grave sleep 0.2 type --delay 5 " .. kit.quote(line))
  self:x "key Return Escape"
  return eventually("an answer", function() return kit.read(self.log):sub(seen + 1):match "> [^\n]*\n([^\n]*)\n" end)
end

--- Pauses with one key and presses another. Returns the time at the pause, and how far the second key moved it.
function Window:time_moves(pause, key)
  self:x("key " .. pause)
  local before = tonumber(self:ask "vt.time()")
  self:x("key " .. key)
  local after = eventually("a move in time", function()
    local now = tonumber(self:ask "vt.time()")
    return now ~= before and now
  end)
  return before, after - before
end

function Window:quit()
  os.execute("kill " .. self.process)
  eventually("its exit", function() return kit.shell("ps -o stat= -p " .. self.process):match "^[Z%s]*$" end)
end

function Window:__close() kit.shell(("kill -9 %s; kill %s"):format(self.process, self.server)) end

test("walk, switch camera, save an edit and see it, then break it and go on", function()
  local source = kit.read "scripts/default.lua"
  local window <close> = open("view", kit.write("live.lua", source), "--trace", kit.path "live.csv")
  window:shows "cursor"
  eventually("a walk", function()
    window:x "keydown w sleep 0.4 keyup w"
    return tonumber(window:ask "player.position.z") < -0.3
  end)
  window:x "key Tab"
  window:shows "flexi"

  kit.write("live.lua", (source:gsub("half_life = 0.35", "half_life = 0.35, fov = 0.5")))
  window:logs "reloaded"
  kit.equal(window:ask "vt.view().fov < 0.6, vt.camera().name", "true  flexi")
  kit.write("live.lua", source:gsub("local personality = {}", "local personality = {") .. "")
  window:logs "live.lua:%d+: "
  window:x "key Tab"
  window:shows "fixed"
  kit.write("live.lua", source)
  window:x "sleep 0.3 key F5"
  window:shows "cursor"

  kit.close(select(2, window:time_moves("F6", "F7")), 1 / 60, 1e-4)
  window:quit()
  says(kit.read(window.log), "silent jumps     0")
end)

test("the console edits, recalls and completes a line", function()
  local window <close> = open "view"
  window:shows "cursor"
  kit.equal(window:ask "12 + 34", "46")
  window:x "key grave sleep 0.2 key Up Home Delete Right Right Right Right BackSpace End Left BackSpace Return"
  window:logs "> 2 %+4\n6\n"
  window:x "key Up Up Down type --delay 5 0"
  window:x "key Return"
  window:logs "> 2 %+40\n42\n"
  window:x "type --delay 5 vt.direction_c"
  window:x "key Tab Return"
  window:logs "> vt.direction_cursor"
end)

test("record a moment, loop it, and edit the script while it loops", function()
  local source = 'vt.camera(vt.CursorCamera { name = "%s", target = vt.target "player" }) return {}'
  local script, recording = kit.script(source:format "before"), kit.path "moment.vtr"
  do
    local window <close> = open("view", script, "--record", recording)
    window:shows "before"
    eventually("a turn", function()
      window:x "click 1 sleep 0.3 mousemove_relative 60 0 sleep 0.2"
      return tonumber(window:ask "vt.direction_cursor().yaw") ~= 0
    end)
    eventually("three seconds of play", function() return tonumber(window:ask "vt.time()") > 3 end)
    window:quit()
  end
  says(program.exits(0, "replay", recording), "every frame is identical")

  local window <close> = open("replay", recording, "--window", "--from", 1, "--to", 2)
  window:shows "before"
  kit.script(source:format "after")
  window:shows "after"
  window:x "sleep 1.5"
  local time, change = window:time_moves("space", "Left")
  kit.within(time, 1, 2.2)
  kit.close(change, -0.5, 0.11)
end)

test("drag a zone and a slider in the inspector, keep them, and solo a camera", function()
  local source = table.concat({
    '\239\187\191local vt = require "vantage"',
    'local zone = vt.Compose { name = "zone", target = vt.target "player", screen = { 0.4, 0.5 }, dead_zone = { %s, 0.1 } }',
    'local main = vt.CursorCamera { name = "main", target = vt.target "player", modifiers = { zone },',
    "  distance = %s, -- metres",
    "}",
    'vt.FixedCamera { name = "tower" }',
    "vt.PriorityDirector { cameras = { { camera = main } } }",
    "return {}",
  }, "\r\n")
  local script = kit.write("tuned.lua", source:format(0.05, 4))
  local trace = kit.path "tuned.csv"
  local window <close> = open("view", script, "--show", "panel", "--trace", trace)
  window.trace = trace
  window:shows "main"

  window:drag({ 282, 200 }, { 290, 220 }, { 298, 230 }) -- the right side of the dead zone
  window:drag({ 510, 281 }, { 530, 281 }) -- the slider of `distance`
  local distance = window:ask "main.distance"
  kit.within(tonumber(distance), 11, 14)
  kit.equal(kit.read(script), source:format(0.05, 4))
  window:drag { 370, 37 } -- Keep
  eventually("the new text", function() return kit.read(script) == source:format(0.1, distance) end)

  window:drag { 380, 116 } -- the tower
  window:drag { 380, 164 } -- Solo
  window:shows "tower"
  window:x "key F4"
  window:shows "main"
  kit.equal(window:ask "main.distance, vt.view().explaining", distance .. "  false")
end)
