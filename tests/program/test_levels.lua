local kit = require "kit"
local program = dofile "tests/program/program.lua"
local test, equal, says, exits = kit.test, kit.equal, kit.says, program.exits

-- A floor, far from the origin, with one wall.
local ROOM = [[
v 100 5 100
v 130 5 100
v 130 5 130
v 100 5 130
v 100 9 100
v 130 9 100
f 1 2 3 4
f 1 2 6 5
l 1 3
]]

local function trace_on(name, text, ...)
  return program.trace("run", "--seconds", 3, "--level", kit.write(name, text), ...)
end

local function first_eye(trace) return program.eye(trace, 1) end

test("an OBJ gives the same play however it was saved", function()
  local clean, summary = trace_on("room.obj", ROOM)
  says(summary, "(4 triangles)")
  equal(trace_on("bom.obj", "\239\187\191" .. ROOM), clean)
  equal(trace_on("crlf.OBJ", (ROOM:gsub("\n", "\r\n"))), clean)
  equal(trace_on("noted.obj", (ROOM:gsub("\n", " # 1 2 3, a note\n"))), clean)
  equal(trace_on("my rôom.obj", "  " .. ROOM:gsub("\n", "\n\t "):gsub("%s+$", "")), clean)
end)

test("it finds a place to stand, or takes the one that is given", function()
  local eye = first_eye(trace_on("room.obj", ROOM))
  kit.within(eye[1], 100, 130)
  kit.within(eye[2], 6.7, 8)
  kit.close(first_eye(trace_on("room.obj", ROOM, "--scale", 2, "--spawn", "230,10,240")), { 230.4, 12.5, 244 }, 0.2)
end)

test("glTF, GLB and FBX load, with their nodes' transforms and instances", function()
  local triangle = "AABIwgAAAAAAAEjCAABIQgAAAAAAAEjCAAAAAAAAAAAAAEhC" -- (-50, 0, -50), (50, 0, -50), (0, 0, 50)
  local gltf = kit.write("two.gltf", [[{"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0,1]}],
    "nodes":[{"mesh":0,"translation":[0,20,0]},{"mesh":0,"translation":[300,20,0]}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
    "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3","min":[-50,0,-50],"max":[50,0,50]}],
    "bufferViews":[{"buffer":0,"byteLength":36}],
    "buffers":[{"byteLength":36,"uri":"data:application/octet-stream;base64,]] .. triangle .. '"}]}')
  for _, name in ipairs { "two.gltf", "two.glb", "two.fbx" } do
    -- The FBX is text, since assimp cannot read the binary ones that it writes.
    local format = ({ ["two.glb"] = "glb2", ["two.fbx"] = "fbxa" })[name]
    if format then equal(select(2, kit.shell(("assimp export %s %s -f%s"):format(gltf, kit.path(name), format))), 0) end
    local trace, summary = program.trace("run", "--seconds", 1, "--level", kit.path(name), "--scale", 1)
    says(summary, "(2 triangles)")
    kit.within(first_eye(trace)[2], 21.7, 23)
  end
end)

test("a level that is missing, empty or unreadable is exit 1, with its name and the cause", function()
  says(exits(1, "run", "--level", kit.path "absent.obj"), "absent.obj", "No such file")
  says(exits(1, "run", "--level", kit.write("empty.obj", "")), "empty.obj", "empty")
  says(exits(1, "run", "--level", kit.write("junk.glb", "not a level")), "junk.glb", "cannot be read")
  says(exits(1, "run", "--level", kit.write("wide.obj", "\255\254" .. ROOM:gsub(".", "%0\0"))), "wide.obj")
  says(exits(1, "run", "--level", kit.write("nan.obj", (ROOM:gsub("130 9", "nan 9")))), "nan.obj", "not finite")
  says(exits(1, "run", "--level", kit.path ""), "must be a file")
end)

test("an FBX's unit and up axis are honoured, and --scale replaces the unit", function()
  local obj = kit.write("z.obj", "v -2000 -2000 500\nv 2000 -2000 500\nv 2000 2000 500\nv -2000 2000 500\nf 1 2 3 4\n")
  equal(select(2, kit.shell(("assimp export %s %s -ffbxa"):format(obj, kit.path "z.fbx"))), 0)
  local text = kit.read(kit.path "z.fbx")
  for name, value in pairs { UpAxis = 2, FrontAxis = 1, FrontAxisSign = -1 } do
    text = text:gsub('(P: "' .. name .. '",[^\n]-,%s*)%-?%d+\n', "%1" .. value .. "\n")
  end
  kit.within(first_eye(trace_on("z.fbx", text))[2], 6.7, 8)
  kit.within(first_eye(trace_on("z.fbx", text, "--scale", 0.02))[2], 11.7, 13)
end)

local function slab(x, y, z, width, depth)
  local corners = "v %g %g %g\n"
  return corners:rep(4):format(x, y, z, x + width, y, z, x + width, y, z + depth, x, y, z + depth) .. "f -4 -3 -2 -1\n"
end

test("the player starts on the largest floor, and not in a pit or on the roof", function()
  local pit, hall, roof = slab(-7, -9, -7, 14, 14), slab(8, 0, -10, 20, 20), slab(7.5, 6, -10.5, 21, 21)
  local eye = first_eye(trace_on("hall.obj", pit .. hall .. roof))
  kit.within(eye[1], 10, 26)
  kit.within(eye[2], 1.7, 3)
end)

test("the autopilot fights under a lock, and the summary counts lost and faded fighters", function()
  local summary = exits(0, "run", "scripts/lock_on.lua", "--seconds", 60)
  kit.within(tonumber(summary:match "locked on +(%d+) frames"), 1500, 3600)
  kit.within(tonumber(summary:match "fighter lost +%d+ frames %(([%d.]+)%%"), 0, 1)
  kit.within(tonumber(summary:match "faded in a lock +%d+ frames %(([%d.]+)%%"), 0, 3)
  says(summary, "0 frames inside the camera's radius")
  assert(summary:find "with the foe in sight\n  fighter lost")
  assert(not exits(0, "run", "--seconds", 1):find "locked on")
end)

test("--scale multiplies each axis", function()
  local function eye(...) return first_eye(trace_on("far.obj", slab(10, 3, 20, 6, 6), ...)) end
  local plain, doubled = eye(), eye("--scale", 2)
  kit.close({ doubled[1] - plain[1], doubled[2] - plain[2], doubled[3] - plain[3] }, { 13, 3, 23 }, 2)
end)
