-- What the Lua tests share.
local vec3 = require("vantage").vec3
local kit = { LN2 = math.log(2), tests = {} }

local WINDOWS = package.config:sub(1, 1) == "\\"

function kit.test(name, body) kit.tests[#kit.tests + 1] = { name = name, body = body } end

function kit.close(got, want, tolerance)
  local gap = type(want) == "number" and math.abs(got - want) or vec3(got):distance(want)
  if gap <= (tolerance or 1e-3) then return end
  error(("got %s, want %s"):format(tostring(got), tostring(type(want) == "table" and vec3(want) or want)), 2)
end

function kit.equal(got, want)
  if got ~= want then error(("got %s, want %s"):format(tostring(got), tostring(want)), 2) end
end

function kit.within(got, low, high)
  if got ~= got or got < low or got > high then error(("got %s, want %s to %s"):format(got, low, high), 2) end
end

function kit.says(text, ...)
  for _, word in ipairs { ... } do
    if not tostring(text):find(word, 1, true) then error(("%q lacks %q"):format(tostring(text), word), 2) end
  end
end

function kit.raises(action, ...)
  local good, message = pcall(action)
  if good then error("it raised no error", 2) end
  kit.says(message, ...)
end

--- Steps at `fps`, 60 by default. `move(time)` runs before each step and `look(time)` after.
function kit.run(vt, seconds, options)
  options = options or {}
  local dt = 1 / (options.fps or 60)
  for _ = 1, math.floor(seconds / dt + 0.5) do
    if options.move then options.move(vt.time() + dt) end
    vt.step(dt)
    if options.look then options.look(vt.time()) end
  end
end

function kit.put(vt, name, position, yaw)
  vt.target(name).transform = vt.transform(position, vt.euler(yaw or 0))
  return vt.target(name)
end

--- How many of the frames in `seconds` are cuts. `options` are those of kit.run.
function kit.cuts(vt, seconds, options)
  local count = 0
  options = options or {}
  kit.run(vt, seconds, {
    fps = options.fps,
    move = options.move,
    look = function(time)
      count = count + (vt.view().cut and 1 or 0)
      if options.look then options.look(time) end
    end,
  })
  return count
end

function kit.angle(a, b)
  local q = a:inverse() * b
  return 2 * math.atan(vec3(q.x, q.y, q.z):length(), math.abs(q.w))
end

function kit.quote(text) return "'" .. text:gsub("'", [['\'']]) .. "'" end

--- Returns what it printed, errors included, and its exit status.
function kit.shell(command)
  local pipe = assert(io.popen(WINDOWS and command or "(" .. command .. ") 2>&1"))
  local output = pipe:read "a"
  return output, select(3, pipe:close())
end

local folder = os.getenv "SCRATCH"
function kit.path(name)
  folder = folder or kit.shell("mktemp -d"):gsub("\n", "")
  return folder .. "/" .. name
end

function kit.clean_up()
  if folder and not os.getenv "SCRATCH" then os.execute("rm -rf " .. kit.quote(folder)) end
end

function kit.make_folder(name)
  os.execute(WINDOWS and ('mkdir "%s"'):format(kit.path(name):gsub("/", "\\")) or "mkdir " .. kit.quote(kit.path(name)))
end

function kit.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

function kit.write(name, text)
  local file <close> = assert(io.open(kit.path(name), "wb"))
  file:write(text)
  return kit.path(name)
end

--- Writes a script whose first line also requires the module, and returns its path.
function kit.script(text, name) return kit.write(name or "test.lua", 'local vt = require "vantage" ' .. text) end

function kit.files(pattern)
  local list = {}
  for each in pattern:gmatch "%S+" do
    local listing = kit.shell(WINDOWS and "dir /b " .. each:gsub("/", "\\") or "ls " .. each)
    for path in listing:gmatch "[^\r\n]+" do
      list[#list + 1] = (WINDOWS and each:match ".*/" or "") .. path
    end
  end
  assert(#list > 0, "no file matches " .. pattern)
  return list
end

--- Moves the playground's targets on smooth curves, at about 5 m/s.
function kit.wander(vt, time)
  for index, name in ipairs { "player", "car", "enemy1", "enemy2", "enemy3", "player2" } do
    local yaw = 0.4 * time + 0.1 * math.sin(time) + index
    kit.put(vt, name, vt.euler(yaw) * vec3(11 + index, 0.3 * math.sin(time), 0), yaw)
  end
  kit.put(vt, "hero", { 900 + 500 * math.sin(time / 2), 600 + 100 * math.sin(time), 0 })
end

--- All of the default view's output, exactly.
function kit.picture(vt)
  local view = vt.view()
  return ("%a %a %a %a %a %a %a"):format(view.transform:unpack()) .. (" %a %s"):format(view.fov, view.cut)
end

--- One of each 3D camera class, by name, all filming the player.
function kit.cameras(vt)
  local player = vt.target "player"
  local Circling = vt.define_camera("Circling", {
    properties = { target = vt.provider, angle = 0 },
    update = function(self, dt)
      self.angle = self.angle + 0.5 * dt
      local head = self.target.position + { 0, 1.7, 0 }
      return vt.look_at(head + vt.euler(self.angle) * vec3(0, 1, 5), head), head
    end,
  })
  local points = {}
  for index = 1, 12 do
    points[index] = vt.euler(index * math.pi / 6) * vec3(20, 3 + index % 2 / 2, 0)
  end
  local ring = vt.Path { points = points, closed = true }
  return {
    vt.CursorCamera { name = "cursor", target = player, half_life = 0.2, turn_half_life = 0.1 },
    vt.FlexiCam { name = "flexi", target = player, half_life = { 0.3, 0.1, 0.2 }, aim_half_life = 0.1 },
    vt.FlexiCam { name = "spring", target = player, spring = 0.5, binding = "full" },
    vt.FlexiCam { name = "leash", target = player, half_life = 1, max_lag = 1.5 },
    vt.FixedCamera { name = "fixed", position = { 3, 9, 2 }, look_at = player, fov = 0.6 },
    vt.FreeCamera { name = "free", position = { 0, 5, 20 } },
    vt.TrackingCamera { name = "tracking", position = { 0, 6, 0 }, target = player, half_life = 0.2 },
    vt.ThirdPersonCamera { name = "third person", target = player, ideal_pitch = -0.4 },
    vt.ChaseCamera { name = "chase", target = player },
    vt.PathCamera { name = "rail", path = ring, speed = 4, look_at = player },
    vt.PathCamera { name = "rail follower", path = ring, follow = player, look_at = player, half_life = 0.3 },
    Circling { name = "lua", target = player },
    vt.FollowCamera { name = "follow", target = player },
    vt.TwoShotCamera { name = "two shot", a = player, b = vt.target "car", screen_b = { 0.7, 0.4 }, half_life = 0.2 },
    vt.ShotCamera { name = "shot", subject = player, side = 0.4, half_life = 0.2, dutch = 0.1, focus = player },
    vt.AnimatedCamera { name = "animated", keys = { { 0, vt.vec3(0, 5, 0), fov = 1 }, { 20, vt.vec3(9, 5, 0), fov = 0.5 } } },
    vt.OrbitCamera { name = "orbit", point = { 0, 1, 0 }, pitch = -0.4 },
    vt.Mix {
      name = "mix",
      cameras = { vt.CursorCamera { target = player }, vt.FlexiCam { target = player, fov = 0.7 } },
      weights = { 1, 2 },
    },
    vt.CursorCamera { name = "sliding", target = player, foresight = 0.45, slide = 0.6, pivot_binding = "yaw" },
    vt.FlexiCam { name = "drifting", target = player, binding = "velocity" },
    vt.define_camera("Raised", {
      extends = "FollowCamera",
      update = function(_, _, _, shot) return shot.pose * vt.transform { 0, 0.5, 0 } end,
    }) { name = "extended", target = player },
    vt.FollowCamera { name = "locked", target = player, lock = vt.Offset { source = player, position = { 3, 0, -6 } } },
  }
end

return kit
