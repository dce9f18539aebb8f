-- LÖVE drives a 2D camera through LuaJIT's FFI. The camera's script runs in Vantage's own Lua 5.4.
-- Usage: love examples/love [FRAMES]
local ffi = require "ffi"

ffi.cdef [[
  void *dlopen(const char *path, int flags);
  typedef struct { float x, y, z, qx, qy, qz, qw; } vtg_transform;
  typedef struct { float fov, near_clip, far_clip, ortho_height; } vtg_lens;
  typedef struct { const void *data; size_t size; } vtg_blob;
  typedef struct {
    size_t size;
    bool (*read)(void *user, const char *path, vtg_blob *text);
    void *version, *open, *user;
    double callback_seconds, load_seconds;
    size_t memory;
    double poll_seconds;
  } vtg_script_options;
  void *vtg_world_create(const void *options);
  int vtg_world_step(void *world, double dt);
  const char *vtg_last_error(void *world);
  uint64_t vtg_target(void *world, const char *name);
  int vtg_target_set(void *world, uint64_t target, vtg_transform transform);
  uint64_t vtg_default_view(void *world);
  int vtg_view_resize(void *world, uint64_t view, float width, float height);
  vtg_transform vtg_view_transform(void *world, uint64_t view);
  vtg_lens vtg_view_lens(void *world, uint64_t view);
  int vtg_push_key(void *world, const char *key, bool down, int device);
  int vtg_push_mouse(void *world, float dx, float dy, float x, float y, int device);
  int vtg_push_wheel(void *world, float steps, int device);
  void *vtg_script_load(void *world, const char *path, const vtg_script_options *options);
  int vtg_script_poll(void *script);
]]

-- Without RTLD_DEEPBIND the library's calls to Lua would reach LuaJIT, and it would refuse to load a script.
local LIBRARY, RTLD_NOW, RTLD_DEEPBIND = "libvantage-lua.so.0", 2, 8
assert(ffi.C.dlopen(LIBRARY, RTLD_NOW + RTLD_DEEPBIND) ~= nil, LIBRARY .. " is not installed")
local vtg = ffi.load(LIBRARY)

local world = vtg.vtg_world_create(nil)
local hero, view = vtg.vtg_target(world, "hero"), vtg.vtg_default_view(world)

-- A packed game has no real paths, so scripts are read through LÖVE. The library borrows `contents`.
local contents
local function read(_, path, text)
  contents = love.filesystem.read(ffi.string(path))
  if contents then text.data, text.size = contents, #contents end
  return contents ~= nil
end
local options = ffi.new("vtg_script_options", ffi.sizeof "vtg_script_options", read, nil, nil, nil, 0.1, 0.5, 2 ^ 26, 0.25)
local script = vtg.vtg_script_load(world, "camera.lua", options)
if script == nil then
  print(ffi.string(vtg.vtg_last_error(world)))
  os.exit(1)
end

local hero_x, frames_left = 0, tonumber(arg[2])

function love.update(dt)
  dt = frames_left and 1 / 60 or dt
  hero_x = hero_x + 120 * dt
  vtg.vtg_view_resize(world, view, love.graphics.getDimensions())
  vtg.vtg_target_set(world, hero, ffi.new("vtg_transform", hero_x, 0, 0, 0, 0, 0, 1))
  vtg.vtg_script_poll(script)
  vtg.vtg_world_step(world, dt)
  frames_left = frames_left and frames_left - 1
  if frames_left ~= 0 then return end
  print(("the camera is %.0f units behind the hero"):format(hero_x - vtg.vtg_view_transform(world, view).x))
  love.event.quit()
end

jit.off(love.update) -- compiled code may not call C that calls back, as a poll does

function love.draw()
  local eye, width, height = vtg.vtg_view_transform(world, view), love.graphics.getDimensions()
  love.graphics.translate(width / 2, height / 2)
  love.graphics.scale(height / vtg.vtg_view_lens(world, view).ortho_height)
  love.graphics.translate(-eye.x, -eye.y)
  for post = -10, 10 do
    love.graphics.rectangle("line", (math.floor(hero_x / 100) + post) * 100, 16, 100, 40)
  end
  love.graphics.circle("fill", hero_x, 0, 16)
end

function love.mousemoved(x, y, dx, dy) vtg.vtg_push_mouse(world, dx, dy, x, y, 0) end
function love.wheelmoved(_, steps) vtg.vtg_push_wheel(world, steps, 0) end
function love.mousepressed() vtg.vtg_push_key(world, "mouse_left", true, 0) end
function love.mousereleased() vtg.vtg_push_key(world, "mouse_left", false, 0) end
