-- Writes the web package's classes.ts from the property tables. Run it as tools/describe.lua is run.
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
  if property.type == "number" and property.doc:find("`{ x, y }`", 1, true) then return "number | number[]" end
  return BY_NAME[property.type .. " " .. property.name] or BY_KIND[property.type][1], BY_KIND[property.type][2]
end

local function add_doc(property)
  local doc = property.doc:gsub("`[%l_]+`", camel)
  local unit = property.unit and (" In %s."):format(property.unit) or ""
  local is_plain = property.shown ~= "" and not property.shown:find "^vt%."
  add("  /** %s%s%s */", doc, unit, is_plain and (" Default: %s."):format(property.shown) or "")
end

local function add_class(class, has_methods)
  local name, bases = type_name(class.name), { class.base and type_name(class.base) }
  if has_methods then bases[#bases + 1] = ("T.%sMethods"):format(class.name) end
  add("\n/** %s */\nexport interface %s extends %s {", class.doc, name, table.concat(bases, ", "))
  for _, property in ipairs(class.own) do
    local read, written = types_of(property)
    if not property.working_state then
      add_doc(property)
      if property.read_only or not written then
        add("  %s%s: %s;", property.read_only and "readonly " or "", camel(property.name), read)
      else
        add("  get %s(): %s;\n  set %s(value: %s);", camel(property.name), read, camel(property.name), written)
      end
    end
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

local methods <close> = assert(io.open "bindings/web/src/types.ts")
local declared = methods:read "a"

add '// Written by tools/typescript.lua from the property tables.\nimport type * as T from "./types.js";\n'
add('export type KeyName = "%s";', table.concat(catalogue.bindable "forward_key", '" | "'))
add('export type AxisName = "%s";', table.concat(catalogue.bindable "side_axis", '" | "'))
local all, creatable = {}, {}
for _, class in ipairs(catalogue.classes) do
  add_class(class, declared:find(("interface %sMethods"):format(class.name)))
  all[#all + 1] = ("  %s: %s;"):format(class.name, type_name(class.name))
  if class.creatable then creatable[#creatable + 1] = ("  %s: %sSettings;"):format(class.name, class.name) end
end
add("\nexport interface Classes {\n%s\n}", table.concat(all, "\n"))
add("\nexport interface Settings {\n%s\n}", table.concat(creatable, "\n"))
