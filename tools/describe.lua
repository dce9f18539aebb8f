-- Writes what is generated from the tables of properties and methods.
-- Run it from the project's root, with vantage.so on LUA_CPATH.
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

local function readable(value)
  if type(value) ~= "number" then return (short(value):gsub("(%d)e%+0?", "%1e")) end
  if math.tointeger(value) and value % 1e6 ~= 0 then return ("%d"):format(value) end
  return (short(value + 0.0):gsub("e%+?(%-?)0?", "e%1"))
end

local function lua_results(method)
  local results = {}
  for _, result in ipairs(method.results) do
    if not result.working_state then results[#results + 1] = result end
  end
  return results
end

local function names_of(values)
  local listed = {}
  for i, value in ipairs(values) do
    listed[i] = value.name .. (value.optional and "?" or "")
  end
  return table.concat(listed, ", ")
end

local function add_properties(properties, heading)
  if #properties > 0 then add("\n| %s | Type | Range | Unit | Default | Meaning |\n|---|---|---|---|---|---|", heading) end
  for _, property in ipairs(properties) do
    local range = property.choices and choices_of(property):gsub("|", ", ") or ""
    if property.min then range = ("%s to %s"):format(readable(property.min), readable(property.max)) end
    local default = property.read_only and "read-only" or property.default ~= nil and readable(property.default) or ""
    if not property.working_state then
      local unit = property.unit or ""
      add("| `%s` | %s | %s | %s | %s | %s |", property.name, property.type, range, unit, default, property.doc)
    end
  end
end

local function add_methods(class)
  if #class.own_methods > 0 then add "\n| Method | Gives | Meaning |\n|---|---|---|" end
  for _, method in ipairs(class.own_methods) do
    local gives = method.receives and "true, or nil and a message" or names_of(lua_results(method))
    add("| `%s(%s)` | %s | %s |", method.name, names_of(method.arguments), gives, method.doc)
  end
  for _, method in ipairs(class.own_methods) do
    local last = method.arguments[#method.arguments]
    if last and last.options and not last.blend then add_properties(last.options, ("Option of `%s`"):format(method.name)) end
  end
end

function writers.reference()
  add "# Class reference\n"
  add "Every class, property and method; `?` marks an argument that may be left out, or a result that may be nil."
  add "`./dev generate` writes this page."
  add "Functions are in [the Lua API](lua-api.md). In C, lengths (m and m/s) are in the host's units."
  for _, class in ipairs(classes) do
    local inherits = " It has the properties and methods of [%s](#%s)."
    local base = class.base and inherits:format(class.base, class.base:lower()) or ""
    add("\n## %s\n\n%s%s", class.name, class.doc, base)
    add_properties(class.own, "Property")
    add_methods(class)
  end
  add "\n## Blends\n\nA `blend` is nil for a cut, a number of seconds, or a table of these options."
  add_properties(catalogue.blend_options, "Option")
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
  if property.type == "number" and (property.doc or ""):find("`{ x, y }`", 1, true) then return "number|number[]" end
  if property.choices then return (choices_of(property):gsub("^%u", "vantage.%0")) end
  if property.type == "object" and KNOWN[property.name] then return KNOWN[property.name] end
  return written and WRITE[property.type] or READ[property.type]
end

local function value_type(value, written)
  if value.blend then return "vantage.Blend|number" end
  if value.name == "explanation" then return "vantage.Explanation" end
  if value.options then
    local options = {}
    for i, option in ipairs(value.options) do
      options[i] = ("%s?: %s"):format(option.name, value_type(option, true))
    end
    return "{ " .. table.concat(options, ", ") .. " }"
  end
  if value.type == "vector" and written then return "vantage.Vec3Like" end
  if value.type == "object" and value.roles.provider and written then return "vantage.Source" end
  if value.type == "object" then return "vantage." .. catalogue.class_of(value) end
  if value.type == "objects" then return ("vantage.%s[]"):format(catalogue.class_of(value)) end
  return type_of(value, written)
end

local function add_method_type(class, method)
  local arguments, results = { "self: vantage." .. class.name }, { method.receives and "true?, string?" or nil }
  for _, argument in ipairs(method.arguments) do
    local mark = argument.optional and "?" or ""
    arguments[#arguments + 1] = ("%s%s: %s"):format(argument.name, mark, value_type(argument, true))
  end
  for _, result in ipairs(lua_results(method)) do
    results[#results + 1] = value_type(result) .. (result.optional and "?" or "")
  end
  local gives = #results > 0 and ": " .. table.concat(results, ", ") or ""
  add("---@field %s fun(%s)%s # %s", method.name, table.concat(arguments, ", "), gives, method.doc)
end

local function add_blend_type()
  add "\n---@class vantage.Blend"
  for _, option in ipairs(catalogue.blend_options) do
    local others = option.name == "curve" and "|number[]|(fun(share: number): number)" or ""
    add("---@field %s? %s%s %s Default: %s", option.name, type_of(option, true), others, option.doc, short(option.default))
  end
end

function writers.types()
  add "---@meta\n-- Written by `./dev generate` from the classes' tables.\n\n---@class vantage\nlocal vt = {}\n"
  add('---@alias vantage.Key "%s"', table.concat(bindable "forward_key", '"|"'))
  add('---@alias vantage.Axis "%s"', table.concat(bindable "side_axis", '"|"'))
  add_blend_type()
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
      if property.name ~= "set" then -- reading that gives the method
        add("---@field %s %s%s %s", property.name, type_of(property), property.read_only and "" or settable, property.doc)
      end
    end
    for _, method in ipairs(class.own_methods) do
      add_method_type(class, method)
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
  for _, method in ipairs(catalogue.methods) do
    add("lua object:%s", method.name)
  end
  for _, option in ipairs(catalogue.blend_options) do
    add("blend option %s: %s %s", option.name, option.type, short(option.default))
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
