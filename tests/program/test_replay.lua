local kit = require "kit"
local program = dofile "tests/program/program.lua"
local test, equal, says, exits = kit.test, kit.equal, kit.says, program.exits

local function record(script, seconds)
  local path = kit.path "play.vtr"
  return path, program.trace("run", script, "--seconds", seconds or 8, "--record", path)
end

test("each personality replays to a bit-identical trace", function()
  for _, script in ipairs(kit.files "scripts/*.lua") do
    local path, played = record(script)
    local replayed, summary = program.trace("replay", path)
    assert(played == replayed, script)
    says(summary, "every frame is identical")
  end
end)

test("an edited script films the same play", function()
  local source = [[vt.camera(vt.FlexiCam {
    target = vt.target "player", binding = "world", half_life = 0, collide = false, offset = { 0, %d, 5 } })
    return {}]]
  local path, played = record(kit.script(source:format(2)))
  local other = kit.script(source:format(9), "higher.lua")
  local replayed, summary = program.trace("replay", path, other)
  local before, after = program.eye(played, 480), program.eye(replayed, 480)
  kit.close(after, { before[1], before[2] + 7, before[3] })
  says(summary, "part at frame 1")
  says(exits(0, "replay", path, "--against", other, "--report", kit.path "r.html"), "furthest apart   7.000 m")
  says(kit.read(kit.path "r.html"), "test.lua</b>", "higher.lua</b>", "<path class=s1")
end)

test("a script that is not deterministic is told its first differing frame", function()
  local path = record(
    kit.script "return { update = function() if vt.time() > 0.99 then vt.camera().distance = 2 + os.clock() % 1 end end }"
  )
  says(exits(0, "replay", path), "frame 60 differs", "pairs()")
end)

test("a cut recording plays to its last whole frame; one with none is exit 1", function()
  local path, played = record "scripts/default.lua"
  local bytes = kit.read(path)
  local replayed, summary = program.trace("replay", kit.write("cut.vtr", bytes:sub(1, -4)))
  says(summary, "warning", "last whole frame, 479")
  equal(replayed, (played:gsub("[^\n]*\n$", "")))
  local header = 5 + 8 + string.unpack("<I4", bytes, 6)
  says(exits(1, "replay", kit.write("bare.vtr", bytes:sub(1, header + 9))), "bare.vtr", "no whole frame")
  says(exits(1, "replay", "README.md"), "README.md", "not a Vantage recording")
  says(exits(1, "replay", kit.write("new.vtr", "VTGR\9" .. bytes:sub(6))), "version 9")
  says(exits(1, "replay", kit.path "absent.vtr"), "No such file")
end)

test(
  "a minute of play takes under half a megabyte",
  function() kit.within(#kit.read((record("scripts/default.lua", 60))), 1, 500000) end
)

test("the report finds a known jump, and a target that goes off screen", function()
  exits(
    0,
    "run",
    kit.script [[
    local camera = vt.CursorCamera { name = "jumpy", target = vt.target "player", collide = false }
    vt.camera(camera)
    vt.after(2, function() camera.distance = 12 end)
    vt.after(3, function() vt.camera(vt.look_at({ 0, 50, 0 }, { 0, 99, 1 })) end)
    return {}]],
    "--seconds",
    4,
    "--report",
    kit.path "r.html"
  )
  local page = kit.read(kit.path "r.html")
  says(page, "<td>2.00 s<td>Unannounced jump<td>jumpy", "<td>3.00 s<td>Cut", "<td>3.00 s<td>Target off screen")
  equal(program.count(page, "<td>Unannounced jump"), 1)
  assert(not page:find "%f[%l]nan%f[%L]" and not page:find "%f[%l]inf%f[%L]")
end)
