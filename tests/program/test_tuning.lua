-- Explanations in reports, --set, --stick and the survey.
local kit = require "kit"
local program = dofile "tests/program/program.lua"
local test, equal, says, exits = kit.test, kit.equal, kit.says, program.exits

local PLAIN = 'vt.camera(vt.CursorCamera { name = "%s", target = vt.target "player" }) return { %s }'

local function slab(x, y, z, width, depth)
  local corners = ("v %g %g %g\n"):rep(4):format(x, y, z, x + width, y, z, x + width, y, z + depth, x, y, z + depth)
  return corners .. "f -4 -3 -2 -1\n"
end

local function wall(x, z, to_x, to_z)
  return ("v %g %g %g\n"):rep(4):format(x, 0, z, to_x, 0, to_z, to_x, 3.5, to_z, x, 3.5, z) .. "f -4 -3 -2 -1\n"
end

-- A floor with a wall near one end; and over its other end, a balcony with a roof.
local HOUSE = slab(0, 0, 0, 24, 8) .. wall(3, 0, 3, 8) .. slab(18, 5, 0, 6, 8) .. slab(18, 12, 0, 6, 8)

local function rows_of(output)
  local rows = {}
  for line in output:gmatch "\n([^\n]+)" do
    rows[#rows + 1] = {}
    for cell in line:gmatch "%S+" do
      table.insert(rows[#rows], tonumber(cell) or cell)
    end
  end
  return rows
end

test("a report's findings say why, and it charts the boom, the turn, layers and plots, with names as text", function()
  local body = 'update = function() vt.plot("<i>height", vt.time() - 1) end, '
    .. 'layer = vt.Layer { name = "<b>wide", set = { fov = 1.2 } }, '
    .. "gate = vt.add_box({ -9, 0, 1 }, { 9, 9, 1.5 })"
  local script = kit.script(PLAIN:format("<script>", body))
  exits(0, "run", script, "--trial", "0,0,0,0,90", "--report", kit.path "why.html")
  local page = kit.read(kit.path "why.html")
  says(page:match "<td>Cramped<td>[^\n]*", "boom 0.8 of 4.0 m: wall", "layers: &#60;b&#62;wide 100%")
  says(page, ">wanted<", ">free<", ">length<", ">player<", "<span class=s0>&#60;b&#62;wide<", "&#60;i&#62;height<")
  says(page:match "<h2>Plot.-</svg>", ">-1</text>")
  assert(not page:find "<script>" and not page:find "<i>")
end)

test("a report tells a cut from a jump, and charts the field of view in degrees", function()
  local script = kit.script [[
    local first, second = vt.FixedCamera { fov = 1 }, vt.FixedCamera { position = { 9, 0, 0 }, fov = 1 }
    vt.camera(first)
    return { update = function()
      if vt.time() > 0.5 then vt.camera(second) end
      if vt.time() > 1 then second.position = { 14, 0, 0 } end
    end }]]
  exits(0, "run", script, "--seconds", 2, "--report", kit.path "cuts.html")
  local page = kit.read(kit.path "cuts.html")
  says(page, "9.00 m and 0&deg; in one frame<td", "5.00 m and 0&deg; in one frame, with no change of camera")
  kit.within(tonumber(page:match "<h2>Lens.->([1-9][%d.]*)</text>"), 25, 100)
end)

test("a long report's charts keep a peak that lasted one frame", function()
  local script = kit.script [[
    local camera, frame = vt.FixedCamera { fov = 0.3 }, 0
    vt.camera(camera)
    return { update = function()
      frame = frame + 1
      vt.plot("spike", (frame == 100 or frame == 2101) and 8 or frame == 1500 and -8 or 0)
    end }]]
  exits(0, "run", script, "--seconds", 40, "--report", kit.path "long.html")
  local line = kit.read(kit.path "long.html"):match ".*<path class=s0 d='([^']*V[^']*)'"
  equal(program.count(line, "V"), 3)
  equal(program.count(line, "[ML]"), 600)
end)

test("a report changes no frame of the play", function()
  equal(program.trace("run", "--seconds", 12, "--report", kit.path "r.html"), (program.trace("run", "--seconds", 12)))
end)

test("--set is the same as editing the script, in a run and in a replay", function()
  local script = kit.script(PLAIN:format("a.b", ""))
  local edited = kit.script(PLAIN:format("a.b", ""):gsub("target =", "distance = 2, pivot = { 0, 1, 0 }, %0"), "edited.lua")
  local sets = { "--set", "a.b.distance=2", "--set", "a.b.pivot={0, 1,0}" }
  equal(program.trace("run", script, "--seconds", 3, table.unpack(sets)), (program.trace("run", edited, "--seconds", 3)))
  exits(0, "run", script, "--seconds", 3, "--record", kit.path "a.vtr")
  equal(program.trace("replay", kit.path "a.vtr", table.unpack(sets)), (program.trace("replay", kit.path "a.vtr", edited)))

  exits(0, "run", script, "--seconds", 3, "--record", kit.path "b.vtr", "--set", "a.b.distance=3")
  says(exits(0, "replay", kit.path "b.vtr"), "every frame is identical")
  kit.close(rows_of(exits(0, "replay", kit.path "b.vtr", "--set", "a.b.distance=1,2"))[2][8], 2, 0.05)
end)

test("several values give a row for each way to choose", function()
  local script = kit.script(PLAIN:format("c", ""))
  local rows = rows_of(exits(0, "run", script, "--seconds", 1, "--set", "c.distance=0.5,3", "--set", "c.collide=true,false"))
  equal(#rows, 4)
  for i, row in ipairs(rows) do
    equal(row[1], i <= 2 and 0.5 or 3)
    equal(row[2], i % 2 == 1 and "true" or "false")
    equal(row[5], i <= 2 and 100 or 0) -- cramped
    kit.close(row[9], row[1], 0.01)
  end
end)

test("a bad --set names its cause", function()
  says(exits(1, "run", "--set", "curser.distance=3"), "did you mean 'cursor'")
  says(exits(1, "run", "--set", "cursor.distanc=3"), "did you mean 'distance'")
  says(exits(1, "run", "--set", "cursor.distance=far"), "distance", "number")
  for _, bad in ipairs { "cursor=3", "cursor.distance", ".distance=1", "cursor.distance=1,,2", "cursor.distance=" } do
    says(exits(2, "run", "--set", bad), bad)
  end
  says(exits(2, "run", "--set", "cursor.distance=1,2", "--report", kit.path "none.html"), "one value")
  says(exits(2, "view", "--set", "cursor.distance=1,2"), "several values")
  says(exits(2, "run", "--set", "cursor.distance=1" .. (",1"):rep(256)), "256")
end)

test("with --stick a replay shows whether the camera steers the player", function()
  local recording = kit.path "play.vtr"
  local played = program.trace("run", "scripts/follow.lua", "--seconds", 10, "--spawn", "3,0,2", "--record", recording)
  local replayed, summary = program.trace("replay", recording, "--stick")
  equal(replayed, played)
  says(summary, "strays up to 0.00 m")
  summary = exits(0, "replay", recording, "--stick", "--set", "follow.leash=0")
  kit.within(tonumber(summary:match "strays up to ([%d.]+)"), 3, 100)

  local rows = rows_of(exits(0, "run", "scripts/follow.lua", "--seconds", 10, "--stick", "--set", "follow.leash=0,1"))
  kit.within(rows[1][10], 0, 3)
  kit.within(rows[2][10], 10, 90)
  assert(program.trace("run", "scripts/follow.lua", "--seconds", 10, "--spawn", "3,0,2", "--stick") ~= played)
end)

local function survey(status, script, ...)
  local level = kit.write("it's a <house>.obj", HOUSE)
  local output = exits(status, "survey", script, "--level", level, "--report", kit.path "survey.html", ...)
  return output, kit.read(kit.path "survey.html")
end

test("a survey maps each storey, finds the wall, and gives a command that plays the place again", function()
  local output, page = survey(0, kit.script(PLAIN:format("c", "")), "--set", "c.distance=3")
  says(output, "surveyed 100%", "on 2 storeys")
  says(page, "Storey 1 <small>floors from 0.0 to 0.0 m", "Storey 2 <small>floors from 5.0 to 5.0 m")
  equal(program.count(page, "<svg"), 6)
  assert(not page:find "<house>")
  assert(page:find "<rect x='[%d.]+'[^>]*hsl", "no tile is marked")
  for x in page:gmatch "<rect x='([%d.]+)'[^>]*hsl" do
    kit.within(tonumber(x), 0, 6)
  end
  for x in page:gmatch "<b>%d+%. At (%-?[%d.]+)," do
    kit.within(tonumber(x), 0, 6)
  end
  equal(program.count(page, "<img [^>]*base64,/9j/"), program.count(page, "<code>"))

  local lunges, cramped, why, command = page:match "Lunges: (%d+)%. Cramped frames: (%d+).-<p class=why>(.-)<code>(.-)</code>"
  says(why, "of 3.0 m")
  command = command:gsub("&#(%d+);", string.char):gsub("^vantage view", kit.quote(program.path) .. " run")
  local again = kit.shell(command)
  equal(again:match "lunges +(%d+)", lunges)
  equal(again:match "cramped +(%d+)", cramped)
end)

test("a survey fails over a limit, and still writes its page", function()
  local script = kit.script(PLAIN:format("c", ""))
  local output, page = survey(1, script, "--fail-over", "hidden=0,cramped=0.01")
  says(output, "cramped:", "over the limit of 0.01")
  assert(not output:find "hidden:")
  says(page, "the limit is 0.01")
  says(survey(0, script, "--set", "c.collide=false", "--fail-over", "lunges=0,cramped=0"), "lunges   0.00")
  says(survey(1, script, "--set", "c.collide=false", "--fail-over", "hidden=0.5"), "hidden:")
end)

test("a survey refuses what it cannot play, and leaves an earlier page whole", function()
  local page = kit.write("earlier.html", "earlier")
  says(exits(2, "survey"), "--report")
  says(exits(2, "survey", "--report", page, "--fail-over", "pops=1"), "pops=1")
  says(exits(1, "survey", "scripts/platformer.lua", "--report", page), "walks")
  says(exits(1, "survey", "--level", kit.write("wall.obj", wall(0, 0, 9, 0)), "--report", page), "wall.obj")
  local broken = kit.script(PLAIN:format("c", "update = function() assert(vt.time() < 2, 'late') end"))
  says(exits(1, "survey", broken, "--level", kit.write("house.obj", HOUSE), "--report", page), "late")
  equal(kit.read(page), "earlier")
end)
