-- Writes the web package's classes.ts from the classes' tables. Run it as tools/describe.lua is run.
local catalogue = dofile "tools/catalogue.lua"(require "vantage")

local function add(format, ...) print(format:format(...)) end
local function camel(name) return (name:gsub("_(%l)", string.upper)) end
local function type_name(class) return ({ Object = "VantageObject", Function = "FunctionObject" })[class] or class end

-- As it is read, and as it may be written.
local BY_KIND = {
  boolean = { "boolean" },
  integer = { "number" },
  number = { "number" },
  string = { "string" },
  vector = { "T.Vec3", "T.Vec3Like | number" },
  point = { "T.Vec3", "T.Vec3Like" },
  rotation = { "T.Quat", "T.QuatLike" },
  transform = { "T.Transform", "T.TransformLike" },
  provider = { "T.Source | null" },
  object = { "VantageObject | null" },
  ["function"] = { "((argument: never) => unknown) | null" },
  objects = { "VantageObject[]", "readonly VantageObject[] | null" },
  points = { "T.Vec3[]", "readonly T.Vec3Like[] | null" },
  numbers = { "number[]", "readonly number[] | null" },
  data = { "unknown" },
}
-- Where the name says more than the kind.
local BY_NAME = {
  ["object view"] = "View | null",
  ["object camera"] = "Provider | null",
  ["object control"] = "Provider | null",
  ["object direction_cursor"] = "DirectionCursor",
  ["object mouse_cursor"] = "MouseCursor",
  ["object split"] = "Split | null",
  ["object path"] = "Path | null",
  ["point subject"] = "T.Source | null", -- a ShotCamera has a provider of this name
  ["string name"] = "string | null",
  ["data blend"] = "T.Blend | null",
  ["data blend_out"] = "T.Blend | null",
  ["data values"] = "Record<string, number> | null",
  ["function on_knot"] = "((index: number) => unknown) | null",
  ["function on_finish"] = "((sequence: Sequence) => unknown) | null",
  ["function on_start"] = "((control: Control) => unknown) | null",
  ["function on_blend_start"] = "((camera: Provider) => unknown) | null",
  ["function on_blend_finish"] = "((camera: Provider) => unknown) | null",
}

local function types_of(property)
  if property.choices then return (catalogue.choices_of(property):gsub("^%u%l+$", "%0Name")) end
  if property.type == "number" and (property.doc or ""):find("`{ x, y }`", 1, true) then return "number | number[]" end
  return BY_NAME[property.type .. " " .. property.name] or BY_KIND[property.type][1], BY_KIND[property.type][2]
end

local function add_doc(property)
  local doc = property.doc:gsub("`[%l_]+`", camel)
  local unit = property.unit and (" In %s."):format(property.unit) or ""
  local is_plain = property.shown ~= "" and not property.shown:find "^vt%."
  add("  /** %s%s%s */", doc, unit, is_plain and (" Default: %s."):format(property.shown) or "")
end

local function value_type(value, written)
  if value.blend then return "T.Blend" end
  if value.name == "explanation" then return "T.Explanation" end
  if value.bytes then return "Uint8Array" end
  if value.choices then return (types_of(value)) end
  if value.options then
    local options = {}
    for i, option in ipairs(value.options) do
      options[i] = ("%s?: %s"):format(camel(option.name), value_type(option, true))
    end
    return "{ " .. table.concat(options, "; ") .. " }"
  end
  local class = next(value.roles) and type_name(catalogue.class_of(value))
  if class then return class .. (value.type == "objects" and "[]" or "") end
  if value.type == "provider" then return "T.Source" end
  if value.type == "vector" and written then return "T.Vec3Like" end
  return written and BY_KIND[value.type][2] or BY_KIND[value.type][1]
end

-- One result is given as it is. Two or three numbers are a tuple, and any others an object.
local function result_type(results)
  local parts, are_numbers = {}, true
  for i, result in ipairs(results) do
    parts[i] = ("%s: %s%s"):format(camel(result.name), value_type(result), result.optional and " | null" or "")
    are_numbers = are_numbers and result.type == "number"
  end
  if #parts <= 1 then return parts[1] and parts[1]:match ": (.*)" or "void" end
  return (are_numbers and "[%s]" or "{ %s }"):format(table.concat(parts, are_numbers and ", " or "; "))
end

local function add_method(method)
  local arguments = {}
  for i, argument in ipairs(method.arguments) do
    local is_nullable = argument.optional and argument.type == "object"
    arguments[i] = ("%s%s: %s%s"):format(camel(argument.name), argument.optional and "?" or "", value_type(argument, true),
      is_nullable and " | null" or "")
  end
  add("  /** %s */", (method.doc:gsub("`[%l_]+`", camel)))
  add("  %s(%s): %s;", camel(method.name), table.concat(arguments, ", "), result_type(method.results))
end

local function add_class(class)
  local name, bases = type_name(class.name), { class.base and type_name(class.base) or "T.ObjectMethods" }
  add("\n/** %s */\nexport interface %s extends %s {", class.doc, name, table.concat(bases, ", "))
  for _, property in ipairs(class.own) do
    local read, written = types_of(property)
    if not property.working_state and property.name ~= "set" then -- that is the method
      add_doc(property)
      if property.read_only or not written then
        add("  %s%s: %s;", property.read_only and "readonly " or "", camel(property.name), read)
      else
        add("  get %s(): %s;\n  set %s(value: %s);", camel(property.name), read, camel(property.name), written)
      end
    end
  end
  for _, method in ipairs(class.own_methods) do
    if method.name ~= "set" and method.name ~= "ease" then add_method(method) end -- those two take this class's settings
  end
  add("  /** Writes all of these, or none. */\n  set(settings: Omit<%sSettings, 'name'>): void;", name)
  add "  /** Moves properties smoothly, half of the way in each `halfLife` seconds. */"
  add("  ease(goals: Omit<%sSettings, 'name'>, halfLife: number, clock?: T.Clock): void;\n}", name)

  local opening = class.base and ("extends %sSettings {"):format(bases[1]) or "{\n  name?: string;"
  add("\nexport interface %sSettings %s", name, opening)
  for _, property in ipairs(class.own) do
    local read, written = types_of(property)
    if not property.read_only and not property.working_state then
      add_doc(property)
      add("  %s?: %s;", camel(property.name), written or read)
    end
  end
  add "}"
end

add '// Written by tools/typescript.lua from the tables of the classes.\nimport type * as T from "./types.js";\n'
add('export type KeyName = "%s";', table.concat(catalogue.bindable "forward_key", '" | "'))
add('export type AxisName = "%s";', table.concat(catalogue.bindable "side_axis", '" | "'))
local all, creatable = {}, {}
for _, class in ipairs(catalogue.classes) do
  add_class(class)
  all[#all + 1] = ("  %s: %s;"):format(class.name, type_name(class.name))
  if class.creatable then creatable[#creatable + 1] = ("  %s: %sSettings;"):format(class.name, class.name) end
end
add("\nexport interface Classes {\n%s\n}", table.concat(all, "\n"))
add("\nexport interface Settings {\n%s\n}", table.concat(creatable, "\n"))

add "\nexport interface BlendSettings {"
for _, option in ipairs(catalogue.blend_options) do
  option.shown = catalogue.short(option.default)
  add_doc(option)
  local others = option.name == "curve" and " | readonly number[] | ((share: number) => number)" or ""
  add("  %s?: %s%s;", camel(option.name), value_type(option, true), others)
end
add "}"

local method_names, query_names = {}, {}
for i, method in ipairs(catalogue.methods) do
  method_names[i] = method.name
  if method.read_only then query_names[#query_names + 1] = method.name end
end
add('\nexport const METHOD_NAMES = ["%s"];', table.concat(method_names, '", "'))
add('/** The methods that change nothing. */\nexport const QUERY_NAMES = ["%s"];', table.concat(query_names, '", "'))
