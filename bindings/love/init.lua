-- Vantage for LÖVE. A personality runs in the library's own Lua 5.4, and this module gives its 2D picture to the game.
local ffi = require "ffi"

local module = (...):gsub("%.init$", "")
local input = require(module .. ".input")

-- The library calls back to read files and to log, and compiled code may not call C that does.
jit.off(true, true)

-- Declarations last for the whole process, and a game may load this module again.
if not pcall(ffi.typeof, "vtg_value") then ffi.cdef(require(module .. ".declarations")) end

--- A library cannot be opened from inside a packed game, so it is opened from a copy in the save folder.
local function open_library()
  local platform = jit.os:lower() .. "-" .. (jit.arch == "x64" and "x86_64" or jit.arch)
  local name = jit.os == "Windows" and "vantage-all.dll" or "libvantage-all.so"
  if jit.os == "OSX" then
    platform, name = "macos", "libvantage-all.dylib"
  end
  local bytes = love.filesystem.read(("%s/%s/%s"):format(module:gsub("%.", "/"), platform, name))
  if not bytes then error("Vantage has no library for " .. platform) end
  local copy = love.data.encode("string", "hex", love.data.hash("md5", bytes)) .. "-" .. name
  if (love.filesystem.getInfo(copy) or {}).size ~= #bytes then assert(love.filesystem.write(copy, bytes)) end
  return ffi.load(love.filesystem.getSaveDirectory() .. "/" .. copy)
end

local C = open_library()

---@type string?
local contents -- which the library borrows until it next reads
local read = ffi.cast("bool (*)(void *, const char *, vtg_blob *)", function(_, path, text)
  contents = love.filesystem.read(ffi.string(path))
  if contents then
    text.data, text.size = contents, #contents
  end
  return contents ~= nil
end)
local log = ffi.cast("void (*)(void *, vtg_log_level, const char *)", function(_, _, text) print(ffi.string(text)) end)

---@class vantage.LoveCamera
---@field world ffi.cdata* For calls through `vantage.C`.
---@field view ffi.cdata*
---@field script ffi.cdata*
---@field width? number Set by `resize`.
---@field height? number
---@field transform table A LÖVE Transform, from the world to the screen.
local Camera = {}
Camera.__index = Camera

---@param camera vantage.LoveCamera
---@param result ffi.cdata*
local function check(camera, result)
  if result ~= C.VTG_OK then error(ffi.string(C.vtg_last_error(camera.world)), 3) end
end

--- The value borrows a string, so use it at once.
---@param plain boolean|number|string|nil
local function value_of(plain)
  local value = ffi.new "vtg_value"
  if type(plain) == "boolean" then
    C.vtg_value_set_bool(value, plain)
  elseif type(plain) == "number" and plain % 1 == 0 and math.abs(plain) < 2 ^ 53 then
    C.vtg_value_set_integer(value, plain)
  elseif type(plain) == "number" then
    C.vtg_value_set_number(value, plain)
  elseif type(plain) == "string" then
    C.vtg_value_set_bytes(value, plain, #plain)
  elseif plain ~= nil then
    error("expected a boolean, a number, a string or nil, got a " .. type(plain), 3)
  end
  return value
end

--- A vector, a rotation or a transform becomes a list of its numbers.
---@param value ffi.cdata*
---@return any
local function plain_of(value)
  local kind, size, plain = C.vtg_value_type(value), tonumber(C.vtg_value_size(value)), {}
  if kind == C.VTG_BOOL then return C.vtg_value_bool(value) end
  if kind == C.VTG_INTEGER or kind == C.VTG_NUMBER then return C.vtg_value_number(value) end
  if kind == C.VTG_STRING then return ffi.string(C.vtg_value_bytes(value), size) end
  if kind == C.VTG_OBJECT then return C.vtg_value_object(value) end
  if kind == C.VTG_LIST or kind == C.VTG_MAP then
    for index = 1, size do
      local key = kind == C.VTG_MAP and plain_of(C.vtg_value_item(value, 2 * index - 2)) or index
      plain[key] = plain_of(C.vtg_value_item(value, kind == C.VTG_MAP and 2 * index - 1 or index - 1))
    end
    return plain
  end
  local floats = ffi.new "float[7]"
  for index = 1, tonumber(C.vtg_value_floats(value, floats, 7)) do
    plain[index] = floats[index - 1]
  end
  return plain[1] and plain
end

--- Says where the target of that name is.
---@param name string
---@param x number
---@param y number
function Camera:place(name, x, y)
  check(self, C.vtg_target_set(self.world, C.vtg_target(self.world, name), { { x, y, 0 }, { 0, 0, 0, 1 } }))
end

--- Moves a target, and carries the camera along.
---@param name string
---@param x number
---@param y number
function Camera:teleport(name, x, y)
  check(self, C.vtg_target_teleport(self.world, C.vtg_target(self.world, name), { x, y, 0 }))
end

--- Sets one of the personality's `vt.params`.
---@param name string
---@param value boolean|number|string|nil
function Camera:set_param(name, value) check(self, C.vtg_param_set_p(self.world, name, value_of(value))) end

--- Sends the personality an `on_event`.
---@param name string
---@param value boolean|number|string|nil
function Camera:emit(name, value) check(self, C.vtg_emit_p(self.world, name, value_of(value))) end

--- An iterator over the names and values of the personality's `vt.notify`, oldest first.
---@return fun(): string?, any
function Camera:notifications()
  local name, value = ffi.new "const char *[1]", ffi.new "vtg_value"
  return function()
    if C.vtg_next_notification(self.world, name, value) then return ffi.string(name[0]), plain_of(value) end
  end
end

--- Gives the picture a size of its own, for a game that draws to a canvas. With no size it follows the window again.
--- The pointer and touches are then taken to be on a canvas that is scaled to fit the middle of the window.
---@param width? number
---@param height? number
function Camera:resize(width, height)
  if width then check(self, C.vtg_view_resize(self.world, self.view, width, height)) end
  self.width, self.height = width, height
end

--- Reloads the personality if it has been saved, and steps. Call it after placing the targets.
---@param dt number
function Camera:update(dt)
  local width, height = love.graphics.getDimensions()
  if self.width then width, height = self.width, self.height end
  check(self, C.vtg_view_resize(self.world, self.view, width, height))
  C.vtg_script_poll(self.script)
  check(self, C.vtg_world_step(self.world, dt))

  local pose, span = C.vtg_view_transform(self.world, self.view), C.vtg_view_lens(self.world, self.view).ortho_height
  if span == 0 then return end
  local eye, at = pose.position, ffi.new "vtg_vec3[2]"
  for index = 0, 1 do
    check(self, C.vtg_view_project(self.world, self.view, { eye.x + index * span, eye.y, 0 }, at + index))
  end
  local angle, zoom = math.atan2(at[1].y - at[0].y, at[1].x - at[0].x), height / span
  self.transform:setTransformation(at[0].x, at[0].y, angle, zoom, zoom, eye.x, eye.y)
end

--- What is drawn from here to `detach` is in the world.
function Camera:attach()
  love.graphics.push()
  love.graphics.applyTransform(self.transform)
end

function Camera.detach() love.graphics.pop() end

---@param x number
---@param y number
---@return number, number
function Camera:to_world(x, y) return self.transform:inverseTransformPoint(x, y) end

---@param x number
---@param y number
---@return number, number
function Camera:to_screen(x, y) return self.transform:transformPoint(x, y) end

-- Which of an event's arguments is the x of a pixel, with its y after it.
local PIXEL_AT = { mousemoved = 1, touchpressed = 2, touchmoved = 2, touchreleased = 2 }

--- Sends one of LÖVE's events, such as "keypressed", with its arguments.
---@param event string
---@param ... any
function Camera:input(event, ...)
  local arguments, at = { ... }, PIXEL_AT[event]
  if at and self.width then
    local width, height = love.graphics.getDimensions()
    local scale = math.min(width / self.width, height / self.height)
    arguments[at] = (arguments[at] - width / 2) / scale + self.width / 2
    arguments[at + 1] = (arguments[at + 1] - height / 2) / scale + self.height / 2
  end
  if input[event] then input[event](C, self.world, unpack(arguments, 1, select("#", ...))) end
end

--- Sends it all input from now on. The game's own callbacks still get it too.
function Camera:listen()
  for event in pairs(input) do
    local handler = love.handlers[event]
    love.handlers[event] = function(...)
      self:input(event, ...)
      return handler(...)
    end
  end
end

--- Runs the personality's `fini`, and frees the world. Any later use is an error.
function Camera:release()
  C.vtg_world_destroy(self.world)
  self.world, self.script = ffi.cast("vtg_world *", nil), ffi.cast("vtg_script *", nil)
end

local vantage = { C = C }

--- Loads a personality from the game's files, into a world of its own. A broken one raises its error.
---@param path string
---@return vantage.LoveCamera
function vantage.new(path)
  local options, script_options = ffi.new "vtg_options", ffi.new "vtg_script_options"
  C.vtg_options_init(options, ffi.sizeof(options))
  C.vtg_script_options_init(script_options, ffi.sizeof(script_options))
  options.log = log
  script_options.read, script_options.poll_seconds = read, 0.25

  local world = C.vtg_world_create(options)
  local camera = { world = world, view = C.vtg_default_view(world), transform = love.math.newTransform() }
  camera.script = C.vtg_script_load(world, path, script_options)
  if camera.script == nil then
    local why = ffi.string(C.vtg_last_error(world))
    C.vtg_world_destroy(world)
    error(why, 2)
  end
  return setmetatable(camera, Camera)
end

return vantage
