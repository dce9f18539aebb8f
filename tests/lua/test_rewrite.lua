local kit = require "kit"
local test, equal, close, says = kit.test, kit.equal, kit.close, kit.says

local HEAD, TAIL = 'local vt = require "vantage"\n', "\nreturn {}\n"

local function load(vt, body) return assert(vt.load(kit.write("tuned é.lua", HEAD .. body .. TAIL))) end

--- The script is `body`, which names its object "it". Gives the body as rewritten, or nil and the message.
local function rewritten(vt, body, values)
  local script = load(vt, body)
  local text, message = script:rewrite(vt.find "it" or vt.camera(), values)
  script:destroy()
  if not text then return nil, message end
  equal(text:sub(1, #HEAD) .. text:sub(-#TAIL), HEAD .. TAIL)
  return text:sub(#HEAD + 1, -#TAIL - 1)
end

local function it(inside) return 'vt.FlexiCam { name = "it", ' .. inside .. " }" end

test("only the literal changes, to the shortest decimal that reads back", function(vt)
  for _, case in ipairs {
    { "fov = 1", { fov = vt.vec3(1.1, 0, 0).x }, "fov = 1.1" },
    { "fov=1--[[ fov = 2 ]]", { fov = 0.123456789 }, "fov=0.123456789--[[ fov = 2 ]]" },
    { "dutch = - 0.5", { dutch = 0.25 }, "dutch = 0.25" },
    { "far_clip = 1e3", { far_clip = 2000.0 }, "far_clip = 2000" },
    { "far_clip = 0x400", { far_clip = 1024 }, "far_clip = 0x400" },
    { "near_clip = 1e-1", { near_clip = 0.002 }, "near_clip = 0.002" },
    { '["collide"] = true', { collide = false }, '["collide"] = false' },
    { "fov = 1, fov = 2", { fov = 1.5 }, "fov = 1, fov = 1.5" },
    { "binding = 'yaw'", { binding = "full" }, "binding = 'full'" },
    { "offset = {0.0,2 --[[ up ]];  5}", { offset = vt.vec3(0, 2.5, 5) }, "offset = {0.0,2.5 --[[ up ]];  5}" },
    { "offset = vt.vec3(0, 2, 5)", { offset = { -1, 2, 5 } }, "offset = vt.vec3(-1, 2, 5)" },
    { "half_life = 0.2", { half_life = vt.vec3(1, 2, 3) }, "half_life = { 1, 2, 3 }" },
    { "values = { fog = 1, bars = 0 }", { values = { bars = 0.5, fog = 1 } }, "values = { fog = 1, bars = 0.5 }" },
    { "values = {}", { values = { ["end"] = 1, ["a b"] = 2 } }, 'values = { ["a b"] = 2, ["end"] = 1 }' },
    { "fov = 1, spring = 0.5", { spring = 0.25, fov = 1.25 }, "fov = 1.25, spring = 0.25" },
    {
      'target = function() local a, fov = "}", 2 if a then return { fov, 0, 0 } end end, fov = 1',
      { fov = 1.5 },
      'target = function() local a, fov = "}", 2 if a then return { fov, 0, 0 } end end, fov = 1.5',
    },
  } do
    equal(rewritten(vt, it(case[1]), case[2]), it(case[3]))
  end
end)

test("a missing property is added in the table's own style", function(vt)
  for before, after in pairs {
    ["{}"] = "{ fov = 1.5 }",
    ["{ }"] = "{ fov = 1.5 }",
    ["({ dutch = 0 })"] = "({ dutch = 0, fov = 1.5 })",
    ["{ dutch = 0, }"] = "{ dutch = 0, fov = 1.5, }",
    ["{\n}"] = "{\n  fov = 1.5,\n}",
    ["{\r\n\tdutch = 0, -- level\r\n}"] = "{\r\n\tdutch = 0, -- level\r\n\tfov = 1.5,\r\n}",
    ["{\n    dutch = 0 -- level\n    -- more\n  }"] = "{\n    dutch = 0, -- level\n    -- more\n    fov = 1.5\n  }",
    ["{ dutch = 0 -- level\n--[[ more ]] }"] = "{ dutch = 0, fov = 1.5 -- level\n--[[ more ]] }",
  } do
    equal(rewritten(vt, "vt.camera(vt.FixedCamera " .. before .. ")", { fov = 1.5 }), "vt.camera(vt.FixedCamera " .. after .. ")")
  end
end)

test("constructors on one line are told apart, nested or not", function(vt)
  local line = "local a = vt.Mix { cameras = { vt.Mix { fov = %s }, vt.Mix { fov = %s } }, fov = %s } vt.camera(a)"
  local script = load(vt, line:format(1, 1, 1))
  local outer = vt.camera()
  equal(script:rewrite(outer.cameras[1], { fov = 2 }), HEAD .. line:format(2, 1, 1) .. TAIL)
  equal(script:rewrite(outer.cameras[2], { fov = 2 }), HEAD .. line:format(1, 2, 1) .. TAIL)
  equal(script:rewrite(outer, { fov = 2 }), HEAD .. line:format(1, 1, 2) .. TAIL)
end)

test("text that only looks like a constructor is passed over", function(vt)
  local decoys = "local s = 'vt.FlexiCam { fov = 1 } \\' ' .. [==[ ]] FlexiCam {\n]==] --[[ FlexiCam {} ]] "
  equal(rewritten(vt, decoys .. it "fov = 1", { fov = 2 }), decoys .. it "fov = 2")
  local branches = "local c = #arg0 > 0 and vt.FlexiCam { name = 'other', fov = 1 } or "
  equal(rewritten(vt, "arg0 = '' " .. branches .. it "fov = 1", { fov = 2 }), "arg0 = '' " .. branches .. it "fov = 2")
end)

test("what is not a literal is named, with its line, and left alone", function(vt)
  for body, words in pairs {
    [it "\nfov = math.rad(60)"] = ":3: fov is an expression",
    [it "fov = 1 + 0"] = ":2: fov is an expression",
    [it "fov = (1)"] = ":2: fov is an expression",
    ["\nfor i = 1, 2 do vt.FlexiCam { name = i == 1 and 'it' or nil } end"] = ":3: this constructor runs 2 times",
    ["local function make(name)\nreturn vt.FlexiCam { name = name } end make 'it' make 'b'"] = ":3: this constructor runs 2",
    ["local settings = { name = 'it' } vt.FlexiCam(settings)"] = ":2: this constructor is not given a table",
    ["pcall(vt.FlexiCam, { name = 'it' })"] = "no constructor has its name",
  } do
    local text, message = rewritten(vt, body, { fov = 1.5 })
    equal(text, nil)
    says(message, "tuned é.lua", words)
  end
  says(select(2, rewritten(vt, it "half_life = { 1, --[[ up ]] 2, 3 }", { half_life = 1 })), "comment")
  says(select(2, rewritten(vt, it "fov = 1", { fov = 9 })), "FlexiCam.fov", "9")
  says(select(2, rewritten(vt, it "fov = 1", { fvo = 1 })), "did you mean 'fov'")
  says(select(2, rewritten(vt, it "fov = 1", { target = vt.target "player" })), "no literal")
end)

test("a string stays text, whatever is in it", function(vt)
  local script = load(vt, "vt.StateDirector { name = 'it', state = 'idle' }")
  local nasty = "' \" ]] \\ \r\n\0001 é }; error 'ran' --"
  assert(script:keep(vt.find "it", { state = nasty, param = '"' }))
  vt.find("it").state = "idle"
  assert(script:restart())
  equal(vt.find("it").state, nasty)
  equal(vt.find("it").param, '"')
end)

test("it finds a constructor in a module, and by its name one that ran later", function(vt)
  local module = kit.write("rig.lua", '\239\187\191local vt = require "vantage"\rreturn vt.FlexiCam { name = "rig" }')
  local script = assert(vt.load(kit.script 'require "rig" return { update = function() vt.Noise { name = "late" } end }'))
  vt.step(0.1)
  local text, path = script:rewrite(vt.find "rig", { fov = 2 })
  equal(path, module)
  equal(text, (kit.read(module):gsub('"rig" }', '"rig", fov = 2 }')))
  says(script:rewrite(vt.find "late", { amount = 0.5 }), 'vt.Noise { name = "late", amount = 0.5 }')
end)

test("a place is written as it was before the origin moved", function(vt)
  local script = load(vt, "vt.FixedCamera { name = 'it', position = { 1, 2, 3 }, offset = { 0, 0, 0 } }")
  vt.shift_origin { 100, 0, 0 }
  assert(script:keep(vt.find "it", { position = vt.vec3(104, 2, 3) }))
  says(kit.read(kit.path "tuned é.lua"), "position = { 4, 2, 3 }")
  close(vt.find("it").position, { 104, 2, 3 })
end)

test("keeping a tuned value changes nothing on screen, and causes no second reload", function(first)
  local function play(keeps)
    local vt, pictures = first.new(), {}
    local script = load(vt, 'vt.camera(vt.FlexiCam { target = vt.target "player", half_life = 0.3 })')
    for frame = 1, 60 do
      kit.wander(vt, frame / 60)
      if frame == 10 then vt.camera():set { half_life = 0.1, fov = 0.9, spring = 0.2 } end
      if frame == 20 and keeps then assert(script:keep(vt.camera(), { half_life = 0.1, fov = vt.camera().fov })) end
      equal(script:poll(), false)
      vt.step(1 / 60)
      pictures[frame] = kit.picture(vt)
    end
    return table.concat(pictures)
  end
  assert(play(false) == play(true))
  says(kit.read(kit.path "tuned é.lua"), "half_life = 0.1, fov = 0.9 }")
end)

test("nothing is written if the file has changed, the text does not load, or the script would undo it", function(first)
  for body, words in pairs {
    [it "near_clip = 0.1"] = "changed since it was loaded",
    [it "near_clip = 0.1, far_clip = 2"] = "must be less than far_clip",
    ["assert(" .. it "near_clip = 0.1" .. ".near_clip < 1, 'too far')"] = "too far",
    [it "near_clip = 0.1" .. ".near_clip = 0.2"] = "sets near_clip again",
  } do
    local vt = first.new { quiet = true }
    local script, path = load(vt, body), kit.path "tuned é.lua"
    if words:find "changed" then kit.write("tuned é.lua", kit.read(path) .. "-- saved elsewhere") end
    local before, near_clip = kit.read(path), vt.find("it").near_clip
    local kept, message = script:keep(vt.find "it", { near_clip = 5 })
    equal(kept, nil)
    says(message, words)
    equal(kit.read(path), before)
    equal(vt.find("it").near_clip, near_clip)
    equal(script.error, nil)
    equal(script:poll(), words:find "changed" ~= nil)
    equal(#kit.files(kit.path "tuned*"), 1)
  end
end)

if package.config:sub(1, 1) == "/" then
  test("a kept file stays behind its link with its permissions, and a read-only one is refused", function(vt)
    local real = kit.write("real.lua", HEAD .. it "fov = 1" .. TAIL)
    kit.shell(("chmod 640 %s; ln -sf real.lua %s"):format(real, kit.path "link.lua"))
    local script = assert(vt.load(kit.path "link.lua"))
    assert(script:keep(vt.find "it", { fov = 2 }))
    says(kit.read(real), "fov = 2")
    equal(kit.shell("stat -c %a " .. real), "640\n")
    kit.shell("chmod 440 " .. real)
    says(select(2, script:keep(vt.find "it", { fov = 1 })), "nothing was written", "Permission denied")
  end)
end

test("a fault in a constructor names the line of the property", function(first)
  local vt = first.new { quiet = true }
  for body, words in pairs {
    ["vt.FlexiCam {\n  fov = 1,\n  sprng = 1,\n}"] = ":4: FlexiCam has no property 'sprng'",
    ["vt.FlexiCam {\r\n  modifiers = { vt.Noise {\r\n    amount = -1 } },\r\n}"] = ":4: Noise.amount",
    ["vt.FlexiCam {\n  values = { fov = 1 },\n\n  fov = 'wide',\n}"] = ":5: FlexiCam.fov",
    ["local given = { fov = 9 }\nvt.FlexiCam(given)"] = ":3: FlexiCam.fov",
  } do
    says(select(2, vt.load(kit.write("typo.lua", HEAD .. body .. TAIL))), "typo.lua" .. words)
  end
end)

local function has_subsequence(text, parts)
  local at = 0
  for part in parts do
    at = select(2, text:find(part, at + 1, true))
    if not at then return false end
  end
  return true
end

local SAVES = {
  function(text) return text end,
  function(text) return "\239\187\191" .. text:gsub("\n", "\r\n") end,
  function(text) return (text:gsub("\n +", "\n\t")) end,
}

test("seeded edits of the shipped scripts load, take effect, keep every comment, and are stable", function(first)
  math.randomseed(28)
  kit.make_folder "shots"
  kit.write("shots/blender.lua", kit.read "scripts/shots/blender.lua")
  local written = 0
  for index, path in ipairs(kit.files "scripts/*.lua") do
    local vt = first.new { quiet = true }
    local text = SAVES[index % #SAVES + 1](kit.read(path))
    local script = assert(vt.load(kit.write("shipped.lua", text)))
    local objects = vt.objects()
    for _ = 1, 40 do
      local object = objects[math.random(#objects)]
      local properties = vt.properties(object)
      local property = properties[math.random(#properties)]
      local old = object[property.name]
      local values = { [property.name] = math.type(old) == "float" and old * 0.99 + 0.001 * math.random() or nil }
      if type(old) == "boolean" then values[property.name] = not old end
      local edited = next(values) and script:rewrite(object, values)
      if edited and script:keep(object, values) then
        equal(kit.read(kit.path "shipped.lua"), edited)
        equal(script:rewrite(object, values), edited)
        assert(has_subsequence(edited, text:gmatch "%-%-[^\r\n]*"), path)
        equal(edited:sub(1, 3), text:sub(1, 3))
        equal(edited:find "[^\r]\n" == nil, text:find "[^\r]\n" == nil)
        kit.within(#edited - #text, -24, #property.name + 40)
        text, written = edited, written + 1
      end
      equal(kit.read(kit.path "shipped.lua"), text)
    end
  end
  kit.within(written, 100, 800)
end)
