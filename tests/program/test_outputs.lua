-- No output may cost the user a file.
local kit = require "kit"
local program = dofile "tests/program/program.lua"
local test, equal, says, exits = kit.test, kit.equal, kit.says, program.exits

local FLAGS = { "--trace", "--report", "--screenshot", "--record" }

local function in_folder(command) equal(select(2, kit.shell("cd " .. kit.quote(kit.path "") .. " && " .. command)), 0) end

test("no output replaces a file that is read, under any name", function()
  local script = kit.script 'require "helper" return { update = function() require "late" end }'
  kit.write("helper.lua", "return 1")
  kit.write("late.lua", "return 2")
  kit.write("floor.obj", "v -50 0 -50\nv 50 0 -50\nv 0 0 50\nf 1 2 3\n")
  in_folder "assimp export floor.obj floor.gltf -fgltf2 && ln -s helper.lua soft && ln test.lua hard"
  for _, name in ipairs { "./test.lua", "hard", "soft", "late.lua", "floor.gltf", "floor.bin" } do
    local before = kit.read(kit.path(name))
    for _, flag in ipairs(FLAGS) do
      says(exits(1, "run", script, "--seconds", 0.1, "--level", kit.path "floor.gltf", flag, kit.path(name)), "reads it")
      equal(kit.read(kit.path(name)), before)
    end
  end
end)

test("two outputs cannot be one file that does not exist yet", function()
  in_folder "ln -s both dangling"
  says(exits(1, "run", "--trace", kit.path "dangling", "--report", kit.path "./both"), "named twice")
  assert(not io.open(kit.path "both"))
end)

test("a run that fails leaves earlier outputs whole, and one that works replaces them", function()
  local broken = kit.script("return { update = function() assert(vt.time() < 0.2) end }", "broken.lua")
  for _, flag in ipairs(FLAGS) do
    local path = kit.write("earlier", "earlier")
    says(exits(1, "run", broken, "--seconds", 0.5, flag, path), "left as it is")
    equal(kit.read(path), "earlier")
    exits(0, "run", "--seconds", 0.5, flag, path)
    assert(#kit.read(path) > 500)
    equal(#kit.files(kit.quote(path) .. "*"), 1)
    os.remove(path)
    assert(not exits(1, "run", broken, "--seconds", 0.5, flag, path):find "left as it is", "there was no earlier file")
  end
end)

test("a recording finds its script and level after their folder has moved", function()
  in_folder "mkdir -p game/plays game/levels && cp floor.obj game/levels"
  local script = kit.script("return {}", "game/camera.lua")
  exits(0, "run", script, "--level", kit.path "game/levels/floor.obj", "--seconds", 1, "--record", kit.path "game/plays/a.vtr")
  in_folder "mv game 'mövéd game'"
  says(exits(0, "replay", kit.path "mövéd game/plays/a.vtr"), "mövéd game/camera.lua", "every frame is identical")
end)

test("a recording that has moved with its level still meets that level's walls", function()
  in_folder "mkdir walled"
  local level = kit.write("walled/wall.obj", kit.read(kit.path "floor.obj") .. "\nv -9 0 2\nv 9 0 2\nv 0 30 2\nf -3 -2 -1\n")
  local trace = program.trace("run", "--level", level, "--spawn", "0,0,0", "--seconds", 0.2, "--record", kit.path "walled/a.vtr")
  kit.within(program.eye(trace, 1)[3], 1, 2)
  in_folder "mv walled elsewhere"
  kit.equal(program.trace("replay", kit.path "elsewhere/a.vtr"), trace)
end)
