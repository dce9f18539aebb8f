local kit = require "kit"
local program = dofile "tests/program/program.lua"
local test, equal, says, exits = kit.test, kit.equal, kit.says, program.exits

for _, path in ipairs(kit.files "scripts/*.lua") do
  test(path .. " checks clean, and tours the playground clear of its walls", function()
    equal(exits(0, "check", path), path .. ": no faults\n")
    local summary = exits(0, "run", path, "--seconds", 30)
    assert(
      summary:find "silent jumps +0" and (summary:find "; 0 frames inside" or summary:find "no camera collided"),
      summary
    )
  end)
end

test("the autopilot is the same for the same seed, and visits every camera with no cut", function()
  local trace, summary = program.trace("run", "--seed", 5)
  says(trace, "time,x,y,z,qx,qy,qz,qw,fov,camera", ",cursor,", ",flexi,", ",fixed,", ",free,")
  equal(program.count(trace, "\n"), 1201)
  assert(summary:find "cuts +0", summary)
  equal(program.trace("run", "--seed", 5), trace)
  assert(program.trace("run", "--seed", 6) ~= trace)
end)

test("a small sudden move is a lunge but no pop, and a boom that stays in is needlessly close", function()
  local script = kit.script [[
    local camera = vt.CursorCamera { target = vt.target "player", distance = 4, recover_half_life = 1000 }
    local function wall(min) return vt.add_box({ -900, min, -900 }, { 900, min + 1, 900 }) end
    vt.camera(camera)
    vt.spawn(function()
      local head = vt.target("player").position.y + 1.7
      for _, room in ipairs { 4.05, 2 } do
        vt.wait(1)
        local ceiling = wall(head + room)
        vt.wait(0.5)
        ceiling:destroy()
      end
    end)
    return { update = function() vt.direction_cursor().pitch = -1.5 end }
  ]]
  local floor = kit.write("floor.obj", "v -500 0 -500\nv 500 0 -500\nv 0 0 500\nf 1 2 3\n")
  local summary = exits(0, "run", script, "--level", floor, "--seconds", 4, "--report", kit.path "report.html")
  assert(summary:find "pops +1 [^\n]*at 2.5" and summary:find "lunges +2 [^\n]*at 1.0%d, 2.5", summary)
  kit.within(tonumber(summary:match "needlessly close +(%d+)"), 59, 61) -- the last second
  says(kit.read(kit.path "report.html"), "Lunge", "Needlessly close")
end)

test("a trace on stdout is all that is there", function()
  local output = kit.shell(
    program.command("run", kit.script 'print "noise" return {}', "--seconds", 1, "--fps", 10, "--trace", "-")
      .. " 2>/dev/null"
  )
  equal(program.count(output, "\n"), 11)
end)

test("wrong usage is exit 2, and says what is wrong", function()
  says(exits(2), "Usage")
  says(exits(2, "veiw"), "'view'")
  says(exits(2, "run", "--fps", "fast"), "--fps", "'fast'")
  says(exits(2, "run", "--spawn", "1,2"), "X,Y,Z")
  says(exits(2, "run", "--seconds"), "needs a value")
  says(exits(2, "run", "--colour"), "--colour")
  says(exits(2, "run", "--against", "x.lua"), "does not take")
  says(exits(2, "check"), "needs a file")
  says(exits(0, "--help"), "replay")
end)

test("a fault is exit 1, as file:line: message", function()
  local path = kit.script "return { update = function()\nvt.camera().fvo = 1 end }"
  for _, command in ipairs { "check", "run" } do
    local output = exits(1, command, path)
    says(output, path .. ":2: CursorCamera has no property 'fvo'")
    equal(program.count(output, "fvo"), 1)
  end
  says(exits(1, "check", kit.path "absent.lua"), "absent.lua", "No such file")
end)

test(
  "check warns of smoothing that leaves out dt",
  function()
    says(
      exits(
        0,
        "check",
        kit.script [[
    vt.camera(vt.define_camera("Naive", { properties = { at = vt.vec3() }, update = function(self)
      self.at = self.at:lerp(vt.target("player").position + { 0, 3, 0 }, 0.1)
      return self.at
    end }) {})
    return {}]]
      ),
      "warning",
      "'Naive' depends on the frame rate"
    )
  end
)

test("new writes a starter that runs, and never overwrites", function()
  local path = kit.path "my caméra.lua"
  exits(0, "new", path)
  exits(0, "check", path)
  kit.write("my caméra.lua", "mine")
  says(exits(1, "new", path), "already exists")
  equal(kit.read(path), "mine")
end)

test("no output is touched when an input or another output is bad", function()
  local script, trace = kit.script "return {}", kit.write("kept.csv", "kept")
  says(exits(1, "run", script, "--trace", script), "would destroy")
  says(exits(1, "run", "--trace", trace, "--report", kit.path "no/folder.html"), "folder.html")
  exits(1, "run", kit.path "absent.lua", "--trace", trace)
  equal(kit.read(trace), "kept")
  says(kit.read(script), "return {}")
  says(exits(1, "run", "--trace", "/dev/full"), "No space")
end)

test("names stay text in the trace and the report", function()
  local script = kit.script [[vt.camera(vt.FreeCamera { name = '=1+1,"<script>x</script>' }) return {}]]
  says(program.trace("run", script, "--seconds", 1, "--report", kit.path "r.html"), [[,"'=1+1,""<script>x</script>",]])
  local page = kit.read(kit.path "r.html")
  assert(not page:find "<script" and not page:find "http")
  says(page, "&#60;script&#62;")
end)

test("a screenshot needs no display, and shows the sky above the ground", function()
  local path = kit.path "shot.png"
  local command = program.command("run", "--seconds", 0.1, "--size", "320x200", "--show", "none", "--screenshot", path)
  equal(select(2, kit.shell("env -u DISPLAY " .. command)), 0)
  local format = "'%w %[fx:p{20,5}.b > p{20,5}.g] %[fx:p{20,190}.g > p{20,190}.b]'"
  equal(kit.shell("convert " .. kit.quote(path) .. " -format " .. format .. " info:"), "320 1 1")
end)

test("the commands in the docs run", function()
  local count = 0
  os.execute("mkdir " .. kit.path "docs")
  kit.write("docs/level.obj", "v -99 0 -99\nv 99 0 -99\nv 0 0 99\nf 1 2 3\n")
  for _, page in ipairs { "docs/program.md", "README.md" } do
    for block in kit.read(page):gmatch "```sh\n(.-)```" do
      for line in ("\n" .. block):gmatch "\nvantage ([^\n#]*)" do
        local brief = (line:find "^view" or line:find "%-%-window") and " --seconds 0.3 --size 320x200" or ""
        local output, status = kit.shell(
          ("cd %s && SDL_VIDEODRIVER=offscreen ASAN_OPTIONS=detect_leaks=0 %s %s%s"):format(
            kit.path "docs",
            program.command(),
            line,
            brief
          )
        )
        assert(status == 0, line .. "\n" .. output)
        count = count + 1
      end
    end
  end
  kit.within(count, 8, 99)
end)

test("the summary counts the frames of a colliding camera that is inside a wall's reach", function()
  local level = kit.write("flat.obj", "v -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 0 9\nf 1 2 3 4\n")
  local script = kit.script 'vt.camera(vt.FixedCamera { position = { 0, 0.05, 0 }, collide = true, collide_mask = 0 }) return {}'
  local page = kit.path "inside.html"
  says(exits(0, "run", script, "--level", level, "--seconds", 0.5, "--report", page), " 30 frames inside the camera's radius")
  says(kit.read(page), "<td>until 0.50 s")
end)

test("the flat level's hero runs at up to 420 units a second", function()
  local script = kit.script [[
    local hero, last, fastest = vt.target "hero", nil, 0
    vt.camera(vt.Camera2D { controls = { vt.FollowControls { target = hero } } })
    return {
      update = function(dt)
        fastest = last and dt > 0 and math.max(fastest, math.abs(hero.position.x - last) / dt) or fastest
        last = hero.position and hero.position.x
      end,
      fini = function() print("fastest", fastest) end,
    }]]
  kit.within(tonumber(exits(0, "run", script, "--seconds", 3):match "fastest%s+(%S+)"), 200, 421)
end)
