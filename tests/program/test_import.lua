local kit = require "kit"
local program = dofile "tests/program/program.lua"
local test, close, equal, says, exits = kit.test, kit.close, kit.equal, kit.says, program.exits

local function import(path)
  exits(0, "import", path, "--output", kit.path "shots.lua")
  return dofile(kit.path "shots.lua")
end

local function show(vt, settings, time)
  vt.camera(vt.AnimatedCamera(settings))
  vt.camera().time = time
  vt.step(0)
  return vt.view()
end

for _, file in ipairs { "baked", "curves" } do
  test("Blender's " .. file .. " shots land on Blender's own pixels", function(vt)
    local shots, rows = import("tests/formats/gltf-" .. file .. ".glb"), 0
    for name, time, px, py in kit.read("tests/formats/blender-truth.csv"):gmatch "\n(%a+),([^,]+),[^,]+,[^,]+,[^,]+,([^,]+),([%d.-]+)" do
      local x, y = show(vt, shots[name], time + 2e-6):project { 0.5, 1, -0.25 }
      -- The exporter turned the dolly's Euler curves into other curves.
      close({ x, y, 0 }, { tonumber(px), tonumber(py), 0 }, file == "curves" and name == "dolly" and 3.6 or 0.2)
      rows = rows + 1
    end
    equal(rows, 100)
  end)
end

-- A camera under a parent, whose field of view is animated by a pointer.
local SCENE = [[{"asset":{"version":"2.0"},
  "cameras":[{"type":"perspective","perspective":{"yfov":1,"znear":0.1}}],
  "nodes":[{"children":[1],"translation":[5,0,0],"scale":[2,2,2]},{"name":"a\"]] .. "]]" .. [[\n--","camera":0,"translation":[0,1,0]}],
  "animations":[{"samplers":[{"input":0,"output":1}],"channels":[{"sampler":0,"target":{"path":"pointer",
    "extensions":{"KHR_animation_pointer":{"pointer":"/cameras/0/perspective/yfov"}}}}]}],
  "accessors":[{"bufferView":0,"componentType":5126,"count":2,"type":"SCALAR"},
    {"bufferView":0,"byteOffset":8,"componentType":5126,"count":2,"type":"SCALAR"}],
  "bufferViews":[{"buffer":0,"byteLength":16}],
  "buffers":[{"byteLength":16,"uri":"my%20keys.bin"}]}]]

local function scene(old, new)
  kit.write("my keys.bin", string.pack("<ffff", 0, 2, 0.5, 1.5))
  local from, to = SCENE:find(old or "asset", 1, true)
  return kit.write("scène.gltf", SCENE:sub(1, from - 1) .. (new or "asset") .. SCENE:sub(to + 1))
end

test("it reads parents, pointers and a buffer beside the file, and a name stays a string", function(vt)
  local view = show(vt, import(scene())['a"]]\n--'], 0.5)
  close(view.position, { 5, 2, 0 })
  close(view.fov, 0.75)
  equal(view.far_clip, 1e9)
end)

test("it reads a buffer in base64, a node's matrix, and a camera that no node has", function(vt)
  local packed = "data:application/octet-stream;base64,AAAAAAAAAEAAAIA/AAAAQA=="
  close(show(vt, import(scene("my%20keys.bin", packed))['a"]]\n--'], 1).fov, 1.5)
  local turned = '"matrix":[0,1,0,0,-1,0,0,0,0,0,1,0,5,6,7,1]'
  close(show(vt, import(scene('"translation":[5,0,0],"scale":[2,2,2]', turned))['a"]]\n--'], 0).position, { 4, 6, 7 })
  close(show(vt, import(scene('"camera":0,', "")).camera, 0.5).fov, 0.75)
end)

test("a curve that crosses its own chord at the middle is still baked as a curve", function(vt)
  local path = scene('{"input":0,"output":1}', '{"input":0,"output":1,"interpolation":"CUBICSPLINE"}')
  local text = kit.read(path):gsub('("byteOffset":8,.-"count":)2', "%16"):gsub('"byteLength":16', '"byteLength":32')
  kit.write("my keys.bin", string.pack("<ffffffff", 0, 2, 0, 0.5, 0, 0, 1.5, 0))
  local shot = import(kit.write("eased.gltf", text))['a"]]\n--']
  close(show(vt, shot, 0.5).fov, 0.65625, 0.002)
end)

test("cameras that share a name are numbered", function()
  local shots = import(scene('"translation":[0,1,0]}', '"translation":[0,1,0]},{"name":"b","camera":0},{"name":"b","camera":0}'))
  assert(shots.b and shots["b 2"])
end)

test("a sparse accessor replaces only the keys that it names", function(vt)
  local sparse = '"byteOffset":8,"sparse":{"count":1,"indices":{"bufferView":0,"componentType":5121},'
    .. '"values":{"bufferView":0,"byteOffset":4}},'
  local shot = import(scene('"byteOffset":8,', sparse))['a"]]\n--']
  close(show(vt, shot, 0).fov, 2)
  close(show(vt, shot, 1).fov, 1.75)
end)

test("a negative magnification is taken by its size, and an extension for meshes is no obstacle", function(vt)
  local flat = '"extensionsRequired":["KHR_draco_mesh_compression"],'
    .. '"cameras":[{"type":"orthographic","orthographic":{"xmag":-8,"ymag":4.5,"znear":0.1,"zfar":9}}],"was":'
  close(show(vt, import(scene('"cameras":', flat))['a"]]\n--'], 0).ortho_height, 9)
end)

test("of two animations of one camera, the first plays and the second is named, unless it is chosen", function(vt)
  local second = [[}}]},{"name":"wide à","samplers":[{"input":0,"output":0}],"channels":[{"sampler":0,"target":{"path":"pointer",
    "extensions":{"KHR_animation_pointer":{"pointer":"/cameras/0/perspective/yfov"}}}}]}],]]
  local path, output = scene("}}]}],", second), kit.path "shots.lua"
  kit.write("my keys.bin", string.pack("<ffff", 0.25, 2, 0.5, 1.5))
  local function first_fov() return show(vt, dofile(output)['a"]]\n--'], 0).fov end
  says(exits(0, "import", path, "--output", output), "2 'wide à'", "--animation")
  close(first_fov(), 0.5)
  for _, chosen in ipairs { "wide à", "2" } do
    exits(0, "import", path, "--output", output, "--animation", chosen)
    close(first_fov(), 0.25)
  end
  says(exits(1, "import", path, "--output", output, "--animation", "walk"), "no animation 'walk'", "wide à")
end)

test("a bad file gets its cause, and the last good module stays", function()
  import(scene())
  local good = kit.read(kit.path "shots.lua")
  for _, case in ipairs {
    { '"cameras":', '"others":', "no camera" },
    { '"byteOffset":8', '"byteOffset":12', "out of range" },
    { '"output":1', '"output":7', "out of range" },
    { '"count":2', '"count":900000000', "limit" },
    { '"camera":0', '"camera":0,"children":[0]', "cycle" },
    { "my%20keys.bin", "../keys.bin", "may not leave" },
    { "my%20keys.bin", "%2e%2e/keys.bin", "may not leave" },
    { '"yfov":1', '"yfov":4', "yfov" },
    { '"asset"', '"extensionsRequired":["KHR_materials_unlit","EXT_meshopt_compression"],"asset"', "EXT_meshopt_compression" },
    { "[2,2,2]", "[0,0,0]", "no pose" },
    { '"type":"perspective"', '"type":"fisheye"', "perspective or orthographic" },
    { '"type":"perspective"', '"type":"perspective","orthographic":{}', "both" },
    { '"znear":0.1', '"znear":0', "znear must be a number above 0" },
    { '"znear":0.1', '"znear":0.1,"zfar":0.1', "more than znear" },
    { '"byteOffset":8,"componentType":5126,"count":2', '"byteOffset":8,"componentType":5126,"count":1', "2 times, and 1 values" },
    { '{"bufferView":0,"componentType"', '{"bufferView":0,"byteOffset":4,"componentType"', "must rise" },
    { '"SCALAR"', '"VEC3"', "must be of the type SCALAR" },
    { '"buffer":0,"byteLength":16', '"buffer":0,"byteLength":20', "out of range of its buffer" },
    { '"byteOffset":8,', '"byteOffset":8,"sparse":{"count":3},', "count is out of range" },
    { "my%20keys.bin", "data:application/octet-stream;base64,@@", "not base64" },
    { '"}]}', '"', "cut short" },
  } do
    says(exits(1, "import", scene(case[1], case[2]), "--output", kit.path "shots.lua"), "scène.gltf", case[3])
  end
  local cut = kit.write("cut.glb", kit.read("tests/formats/gltf-baked.glb"):sub(1, 5000))
  says(exits(1, "import", cut, "--output", kit.path "shots.lua"), "cut short")
  equal(kit.read(kit.path "shots.lua"), good)
  says(exits(1, "import", scene(), "--output", kit.path "my keys.bin"), "reads it")
end)

test("with --watch, each export reaches a running script", function(vt)
  local output = kit.path "watched.lua"
  local command = program.command("import", scene(), "--output", output, "--watch")
  local process = kit.shell(command .. " >/dev/null 2>&1 & echo $!")
  local _ <close> = setmetatable({}, { __close = function() os.execute("kill " .. process) end })
  local function until_true(check)
    for _ = 1, 400 do
      if check() then return end
      os.execute "sleep 0.05"
    end
    error "it never happened"
  end
  until_true(function() return io.open(output) and kit.read(output):find "keys" end)
  local script = assert(vt.load(kit.script 'vt.camera(vt.AnimatedCamera((select(2, next(require "watched"))))) return {}'))
  scene("[5,0,0]", "[7,0,0]")
  until_true(function() return script:poll() end)
  vt.step(0)
  close(vt.view().position.x, 7)
end)
