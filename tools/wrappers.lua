-- Writes a wrapper for each method, in a language that cannot make them as it runs. Run it as tools/describe.lua is run.
-- Usage: lua5.4 tools/wrappers.lua gdscript|csharp
local catalogue = dofile "tools/catalogue.lua"(require "vantage")

local function add(format, ...) print(format:format(...)) end

-- Methods that share a name have one wrapper, whose arguments are of any type.
local function merged(same_name)
  if #same_name == 1 then return same_name[1] end
  local method, docs = { name = same_name.name, arguments = {}, results = {} }, {}
  for i, each in ipairs(same_name) do
    docs[i] = each.doc
    for place, argument in ipairs(each.arguments) do
      method.arguments[place] = { name = argument.name .. "_" .. place, type = "data", optional = true }
    end
    if #each.results > 0 then method.results = { { type = "data" } } end
  end
  method.doc = table.concat(docs, " Or, in another class: ")
  return method
end

local function map(list, change)
  local changed = {}
  for i, item in ipairs(list) do
    changed[i] = change(item)
  end
  return table.concat(changed, ", ")
end

local writers = {}

local GDSCRIPT_TYPES = { boolean = "bool", integer = "int", number = "float", choice = "String", string = "String",
  vector = "Vector3", point = "Vector3" }

local function gdscript_argument(argument)
  if argument.optional then return argument.name .. ": Variant = null" end
  local is_behaviour = argument.type == "object" and argument.roles.behaviour
  local own_type = argument.bytes and "PackedByteArray" or is_behaviour and "VantageObject"
  return argument.name .. ": " .. (own_type or GDSCRIPT_TYPES[argument.type] or "Variant")
end

function writers.gdscript()
  local file <close> = assert(io.open "bindings/godot/addon/object.gd")
  local by_hand = file:read "a"
  for _, same_name in ipairs(catalogue.methods) do
    local method = merged(same_name)
    if not by_hand:find(('[ (]_%%l+%%("%s"'):format(method.name)) then
      local only = #method.results == 1 and method.results[1].type
      local gives = (#method.results == 0 or only == "boolean") and "bool"
        or only == "object" and "VantageObject" or "Variant"
      local passed = map(method.arguments, function(argument) return argument.name end)
      add("\n\n## %s", (method.doc:gsub("`(.-)`", "[code]%1[/code]")))
      add '@warning_ignore("shadowed_global_identifier", "shadowed_variable")'
      add("func %s(%s) -> %s:", method.name, map(method.arguments, gdscript_argument), gives)
      add('\treturn %s("%s", [%s])%s', #method.results == 0 and "_tell" or "_ask", method.name, passed,
        only == "boolean" and " == true" or "")
    end
  end
end

local CSHARP_TYPES = { boolean = "bool", integer = "long", number = "double", choice = "string", string = "string",
  vector = "float[]", point = "float[]", rotation = "float[]", transform = "float[]", object = "Item" }

local function pascal(name) return (name:gsub("^%l", string.upper):gsub("_(%l)", string.upper)) end
local function variable(value) return "@" .. value.name:gsub("_(%l)", string.upper) end
local function csharp_type(value)
  local name = value.bytes and "byte[]" or CSHARP_TYPES[value.type] or "object"
  return value.optional and (name == "bool" or name == "long" or name == "double") and name .. "?" or name
end

local function csharp_argument(argument)
  return ("%s %s%s"):format(csharp_type(argument), variable(argument), argument.optional and " = null" or "")
end

function writers.csharp()
  for _, same_name in ipairs(catalogue.methods) do
    local method = merged(same_name)
    local results = method.results
    local gives = #results == 0 and "void" or #results == 1 and csharp_type(results[1]) or "object[]"
    local call = ('Call("%s", new object[] { %s })'):format(method.name, map(method.arguments, variable))
    local order = #results > 1 and (" It gives %s."):format(map(results, function(result) return result.name end)) or ""
    local doc = method.doc:gsub("&", "&amp;"):gsub("<", "&lt;"):gsub("`(.-)`", "<c>%1</c>")
    add("\n        /// <summary>%s%s</summary>", doc, order)
    add("        public %s %s(%s) => %s;", gives, pascal(method.name), map(method.arguments, csharp_argument),
      #results == 1 and ("(%s)%s[0]"):format(gives, call) or call)
  end
end

assert(writers[...], "usage: wrappers.lua gdscript|csharp")()
