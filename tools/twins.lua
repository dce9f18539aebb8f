-- Writes src/api/api_twins.c from the public headers: each twin calls the function whose name it has without _p.
local BY_HAND = { vtg_function_p = true, vtg_debug_draw_p = true }
local REFUSALS =
  { vtg_result = "return refuse_null(world);", vtg_id = "refuse_null(world); return 0;", float = "return NAN;" }

local function declarations(header)
  local file <close> = assert(io.open("src/include/vantage/" .. header .. ".h"))
  local text = file:read("a"):gsub("static inline", "VTG_API"):gsub("%s+", " ")
  return text:gmatch "VTG_API ([%w_ *]-) ?(vtg_[%w_]+)%((.-)%)"
end

local function split(parameters)
  local list = {}
  for parameter in parameters:gmatch "[^,]+" do
    list[#list + 1] = { name = parameter:match "([%w_]+)$", is_pointer = parameter:find "*" ~= nil }
  end
  return list
end

local originals = {}
for header in ("collision debug input object storage vector view world"):gmatch "%S+" do
  for _, name, parameters in declarations(header) do
    originals[name] = split(parameters)
  end
end

local function body_of(returned, name, parameters)
  local original, needed, passed = originals[name:sub(1, -3)], {}, {}
  for place, parameter in ipairs(parameters) do
    local is_by_value = not original[place] or parameter.is_pointer and not original[place].is_pointer
    needed[#needed + 1] = is_by_value and parameter.name or nil
    passed[#passed + 1] = original[place] and (is_by_value and "*" or "") .. parameter.name or nil
  end
  local condition, call = table.concat(needed, " && "), ("%s(%s)"):format(name:sub(1, -3), table.concat(passed, ", "))
  if returned == "void" then return ("if (%s) *result = %s;"):format(condition, call) end
  return ("if (%s) return %s; %s"):format(condition, call, REFUSALS[returned])
end

print [[
/* The public calls again, with pointers in place of structs. Written by `./dev generate` from twins.h. */
#include <vantage/vantage.h>

static vtg_result refuse_null(vtg_world *world) { return vtg_fail(world, VTG_ERROR_ARGUMENT, "a pointer is NULL"); }]]
for returned, name, parameters in declarations "twins" do
  if not BY_HAND[name] then
    print(("\n%s %s(%s) { %s }"):format(returned, name, parameters, body_of(returned, name, split(parameters))))
  end
end
