local kit = require "kit"
local test = kit.test

local pages = kit.files "README.md docs/*.md"

local function described(what, tool)
  local pieces, environment = {}, setmetatable({}, { __index = _G })
  function environment.print(text) pieces[#pieces + 1] = text .. "\n" end
  function environment.require() return require("vantage").new() end
  assert(loadfile(tool or "tools/describe.lua", "t", environment))(what)
  return table.concat(pieces)
end

test("the class reference, the generated annotations and the twins match the code", function()
  assert(described "reference" == kit.read "docs/reference.md", "run ./dev generate")
  assert(described "types" == kit.read "lua/types/classes.lua", "run ./dev generate")
  assert(described(nil, "tools/twins.lua"):gsub("%s", "") == kit.read("src/api/api_twins.c"):gsub("%s", ""), "run ./dev generate")
end)

test("every function is annotated and documented, and no other is annotated", function()
  local types, manual = kit.read "lua/types/vantage.lua", kit.read "docs/lua-api.md"
  local real = {}
  for name in described("interface"):gmatch "lua [%w.]*%.([%l%d_]+)\n" do
    real[name] = true
    assert(
      types:find("@field " .. name .. " ") or types:find("function vt." .. name .. "%("),
      name .. " is not annotated"
    )
    assert(manual:find("[`.:]" .. name .. "[`( .]"), name .. " is not in docs/lua-api.md")
  end
  for fields in types:gmatch "@class vantage\n(.-)\n\n" do
    for name in fields:gmatch "@field (%S+)" do
      assert(real[name], name .. " is annotated but does not exist")
    end
  end
end)

test("every method is in the reference, under its class", function()
  local reference, count = kit.read "docs/reference.md", 0
  for name in described("interface"):gmatch "lua object:([%w_]+)" do
    kit.says(reference, "\n| `" .. name .. "(")
    count = count + 1
  end
  kit.within(count, 35, 99)
  kit.says(reference:match "## Sequence\n(.-)\n## ", "`play(from?)`", "`skip()`", "`duration()`")
end)

test("links lead somewhere, and the README's host is the example", function()
  for _, page in ipairs(pages) do
    for target in kit.read(page):gmatch "%]%(([^#)]+)[^)]*%)" do
      local file <close> = io.open(page:gsub("[^/]*$", "") .. target)
      assert(file, page .. " links to " .. target)
    end
  end
  kit.says(kit.read "examples/minimal/main.c", kit.read("README.md"):match "```c\n(.-)```")
end)

-- A snippet that requires the module is a whole personality, or a test if it loads one. Any other is a
-- personality's top level, with `vt`, `player` and `car` in scope.
for _, page in ipairs(pages) do
  local number = 0
  for code in kit.read(page):gmatch "```lua\n(.-)```" do
    number = number + 1
    test(("snippet %d of %s runs"):format(number, page), function(vt)
      if code:find "vt.load" then return assert(load(code))() end
      local fragment = 'local player, car = vt.target "player", vt.target "car"\n' .. code .. "\nreturn {}"
      local script =
        assert(vt.load(code:find 'require "vantage"' and kit.write("snippet.lua", code) or kit.script(fragment)))
      for _, key in ipairs { "tab", "f", "tab" } do
        kit.run(vt, 1.5, { move = function(time) kit.wander(vt, time) end })
        vt.input.push_key(key, true)
        vt.input.push_key(key, false)
        vt.input.push_wheel(1)
        assert(not script.error and script:reload(), script.error)
      end
      kit.within(vt.view().position:length(), 1, 1e4)
    end)
  end
end

test("the embedding guide's hosts are the examples, and short", function()
  for _, name in ipairs { "dropin/main.c", "dropin/CMakeLists.txt", "csharp/Program.cs", "love/main.lua", "python/host.py" } do
    local source = kit.read("examples/" .. name)
    assert(kit.read("docs/embedding.md"):find(source, 1, true), name)
    kit.within(select(2, source:gsub("\n", "")), 1, 29)
  end
end)
