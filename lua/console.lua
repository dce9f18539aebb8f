-- What a console needs: evaluating a line, completing a name, and showing an object as its constructor.
---@type vantage, table<string, function>
local vt, exports = ...

local MAX_DEPTH = 6

---@param object any
---@return string?
local function short_name(object)
  if object == vt.view() then return "vt.view()" end
  if object == vt.direction_cursor() then return "vt.direction_cursor()" end
  if object == vt.mouse_cursor() then return "vt.mouse_cursor()" end
  if object.class == "Function" then return "nil --[[ a function ]]" end
  if object.name then return (object.class == "Target" and "vt.target %q" or "vt.find %q"):format(object.name) end
end

---@param key any
local function is_name(key)
  return type(key) == "string" and key:match "^[%a_][%w_]*$" ~= nil
end

local constructor ---@type fun(object: any, depth: integer): string

---@param value any
---@param depth integer
---@return string
local function source_of(value, depth)
  if depth > MAX_DEPTH then return "nil --[[ too deep ]]" end
  if math.type(value) == "float" then return ("%.7g"):format(value) end
  if type(value) == "string" then return ("%q"):format(value) end
  if vt.exists(value) then return short_name(value) or constructor(value, depth + 1) end
  if type(value) ~= "table" then return tostring(value) end
  local items, named = {}, {}
  for key, item in pairs(value) do
    if math.type(key) ~= "integer" or key < 1 or key > #value then
      local text = is_name(key) and key or ("[%s]"):format(source_of(key, depth + 1))
      named[#named + 1] = text .. " = " .. source_of(item, depth + 1)
    end
  end
  for index = 1, #value do
    items[index] = source_of(value[index], depth + 1)
  end
  table.sort(named)
  table.move(named, 1, #named, #items + 1, items)
  return #items == 0 and "{}" or "{ " .. table.concat(items, ", ") .. " }"
end

function constructor(object, depth)
  local properties, class = vt.properties(object)
  local settings = { object.name and ("name = %q"):format(object.name) }
  for _, property in ipairs(properties) do
    if not property.read_only then
      local value = object[property.name]
      local text = source_of(value, depth)
      -- One half-life stands for three.
      local alike = property.type == "vector" and type(value) == "number" and vt.vec3(value, value, value)
      if source_of(alike or value, depth) ~= source_of(property.default, depth) then
        settings[#settings + 1] = property.name .. " = " .. text
      end
    end
  end
  if #settings == 0 then return ("vt.%s {}"):format(class) end
  if depth > 0 then return ("vt.%s { %s }"):format(class, table.concat(settings, ", ")) end
  return ("vt.%s {\n  %s,\n}"):format(class, table.concat(settings, ",\n  "))
end

---@param value any
local function is_explanation(value)
  return type(value) == "table" and type(value.text) == "string" and type(value.stages) == "table" and value.reason ~= nil
end

function exports.describe(object)
  if is_explanation(object) then return object.text end
  if object == nil then object = vt.camera() end
  return vt.exists(object) and constructor(object, 0) or source_of(object, 0)
end

-- A line sees the script's globals, then `vt`, `describe` and every named object.
local extras = { vt = vt, describe = exports.describe }
local scope = setmetatable({}, {
  __index = function(_, name)
    if _G[name] ~= nil then return _G[name] end
    return extras[name] or vt.find(name)
  end,
  __newindex = _G,
})

function exports._evaluate(code)
  local chunk, message = load("return " .. code, "=console", "t", scope)
  if not chunk then
    chunk, message = load(code, "=console", "t", scope)
  end
  if not chunk then error(message, 0) end
  local results = table.pack(chunk())
  for index = 1, results.n do
    local value = results[index]
    results[index] = (type(value) == "table" or type(value) == "number") and source_of(value, 0) or tostring(value)
  end
  return table.concat(results, "  ", 1, results.n)
end

---@param value any
---@return table<any, any>
local function names_in(value)
  local names = {}
  if value == scope then
    for _, object in ipairs(vt.objects()) do
      names[object.name] = true
    end
    for _, source in ipairs { _G, extras } do
      for name in pairs(source) do
        names[name] = true
      end
    end
  elseif vt.exists(value) then
    for _, property in ipairs((vt.properties(value))) do
      names[property.name] = true
    end
  end
  return type(value) == "table" and value ~= scope and value or names
end

-- Calls are not made, except those of `vt` that only fetch an object.
local GETTERS = { camera = true, cursor = true, view = true, direction_cursor = true, mouse_cursor = true }

function exports._complete(code)
  local path, start = code:match "([%w_.()]-)([%w_]*)$"
  local value = scope ---@type any
  for name, call in path:gsub("%(%)", "!"):match("[%w_.!]*$"):gmatch "([%w_]+)(!?)%." do
    local found, field = pcall(function()
      return value[name]
    end)
    if not found or (call ~= "" and not (value == vt and GETTERS[name])) then return "" end
    value = call ~= "" and field() or field
  end
  local lines = {}
  for name in pairs(names_in(value)) do
    if is_name(name) and name:sub(1, #start) == start then lines[#lines + 1] = code .. name:sub(#start + 1) end
  end
  table.sort(lines)
  return table.concat(lines, "\n")
end
