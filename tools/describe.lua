-- Writes what is generated from the property tables. Run it from the project's root, with vantage.so on LUA_CPATH.
-- Usage: lua5.4 tools/describe.lua reference|types|interface
local vt = require "vantage"

local names = {}
for name in pairs(vt) do
  names[#names + 1] = name
end

local lines = {}
local function add(format, ...)
  lines[#lines + 1] = format:format(...)
end

local catalogue = dofile "tools/catalogue.lua"(vt)
local classes, short, choices_of, bindable = catalogue.classes, catalogue.short, catalogue.choices_of, catalogue.bindable

local writers = {}

-- The annotations are the one place that says which class a method belongs to.
local function add_methods(class)
  local file <close> = assert(io.open "lua/types/vantage.lua")
  local heading = "\n| Method | Meaning |\n|---|---|"
  local pattern = "@field ([%w_]+) fun(%b())[^\n#]*# ([^\n]*)"
  for name, parameters, doc in file:read("a"):gmatch(pattern) do
    if parameters:match "^%(self: vantage%.(%w+)" == class.name then
      local listed = {}
      for parameter in parameters:gsub("%b{}", ""):gmatch ", ([%w_]+%??):" do
        listed[#listed + 1] = parameter
      end
      if heading then add(heading) end
      heading = nil
      add("| `%s(%s)` | %s |", name, table.concat(listed, ", "), doc)
    end
  end
end

function writers.reference()
  add "# Class reference\n"
  add "Every class, property and method; `?` marks an argument that may be left out. `./dev generate` writes this page."
  add "Functions are in [the Lua API](lua-api.md). In C, lengths (m and m/s) are in the host's units."
  for _, class in ipairs(classes) do
    local base = class.base and (" It has the properties of [%s](#%s)."):format(class.base, class.base:lower()) or ""
    add("\n## %s\n\n%s%s", class.name, class.doc, base)
    if #class.own > 0 then add "\n| Property | Type | Default | Meaning |\n|---|---|---|---|" end
    for _, property in ipairs(class.own) do
      local kind = property.choices and choices_of(property):gsub("|", ", ") or property.type
      if property.min then kind = ("%s, %s to %s"):format(kind, short(property.min), short(property.max)) end
      if property.unit then kind = ("%s (%s)"):format(kind, property.unit) end
      local default = property.read_only and "read-only" or property.shown
      if not property.working_state then add("| `%s` | %s | %s | %s |", property.name, kind, default, property.doc) end
    end
    add_methods(class)
  end
  add("\n## Keys and axes\n\nKeys: `%s`.", table.concat(bindable "forward_key", "`, `"))
  add("\nAxes: `%s`.", table.concat(bindable "side_axis", "`, `"))
end

local READ = {
  boolean = "boolean",
  integer = "integer",
  number = "number",
  string = "string",
  vector = "vantage.Vec3",
  point = "vantage.Vec3",
  rotation = "vantage.Quat",
  transform = "vantage.Transform",
  provider = "any",
  ["function"] = "any",
  objects = "vantage.Object[]",
  points = "vantage.Vec3[]",
  numbers = "number[]",
  data = "any",
  object = "any",
}
local WRITE = {
  vector = "vantage.Vec3Like|number",
  point = "vantage.Vec3Like",
  transform = "vantage.Transform|vantage.Vec3Like",
  provider = "vantage.Source",
  ["function"] = "function",
  points = "vantage.Vec3Like[]",
  object = "vantage.Object",
}
local KNOWN =
  { view = "vantage.View", direction_cursor = "vantage.DirectionCursor", mouse_cursor = "vantage.MouseCursor" }

local function type_of(property, written)
  if property.type == "number" and property.doc:find("`{ x, y }`", 1, true) then return "number|number[]" end
  if property.choices then return (choices_of(property):gsub("^%u", "vantage.%0")) end
  if property.type == "object" and KNOWN[property.name] then return KNOWN[property.name] end
  return written and WRITE[property.type] or READ[property.type]
end

function writers.types()
  add "---@meta\n-- Written by `./dev generate` from the property tables.\n\n---@class vantage\nlocal vt = {}\n"
  add('---@alias vantage.Key "%s"', table.concat(bindable "forward_key", '"|"'))
  add('---@alias vantage.Axis "%s"', table.concat(bindable "side_axis", '"|"'))
  for _, class in ipairs(classes) do
    add("\n--- %s\n---@class vantage.%s%s", class.doc, class.name, class.base and ": vantage." .. class.base or "")
    for _, property in ipairs(class.own) do
      local settable = not property.read_only
          and (property.type == "vector" or property.type == "point")
          and "|number[]"
        or ""
      if property.type == "vector" and property.unit ~= "m" or class.name == "Noise" and settable ~= "" then
        settable = settable .. "|number"
      end
      add("---@field %s %s%s %s", property.name, type_of(property), property.read_only and "" or settable, property.doc)
    end
    if class.creatable then
      add("\n---@class vantage.%sSettings\n---@field name? string", class.name)
      for _, property in ipairs(class.properties) do
        local default = property.shown ~= "" and " Default: " .. property.shown or ""
        if not property.read_only then
          add("---@field %s? %s %s%s", property.name, type_of(property, true), property.doc, default)
        end
      end
      add("\n--- %s\n---@param settings? vantage.%sSettings\n---@return vantage.%s", class.doc, class.name, class.name)
      add("function vt.%s(settings) end", class.name)
    end
  end
end

function writers.interface()
  for _, name in ipairs(names) do
    add("lua vt.%s", name)
  end
  for name in pairs(vt.input) do
    add("lua vt.input.%s", name)
  end
  local sources <close> = assert(io.popen "cat bindings/*.c")
  for list in sources:read("a"):gmatch "add_methods%(%s*L,%s*%(luaL_Reg%[%]%)(%b{})" do
    for name in list:gmatch '"([%w_]+)"' do
      assert(type(vt.camera()[name]) == "function", name)
      add("lua object:%s", name)
    end
  end
  for _, class in ipairs(classes) do
    add("class %s: %s", class.name, class.base)
    for _, property in ipairs(class.own) do
      add("property %s.%s: %s %s", class.name, property.name, property.type, property.shown)
      if not property.read_only then add("writable %s.%s", class.name, property.name) end
      for _, choice in ipairs(property.choices and property.choices[1] ~= "none" and property.choices or {}) do
        add("choice %s.%s: %s", class.name, property.name, choice)
      end
    end
  end
  for _, name in ipairs { "forward_key", "side_axis" } do
    for _, choice in ipairs(bindable(name)) do
      add("input %s", choice)
    end
  end
end

assert(writers[...], "usage: describe.lua reference|types|interface")()
print((table.concat(lines, "\n"):gsub(" +\n", "\n")))
