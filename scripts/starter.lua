-- A Vantage personality. Run it with `vantage view` and this file's name, then edit and save while it runs.
local vt = require "vantage"

-- The game moves targets. The playground has "player", "car", "enemy1" to "enemy3" and, in 2D, "hero".
local player = vt.target "player"

-- The top level declares objects. A reload finds each again by its name, and writes only what you changed.
local close = vt.CursorCamera {
  name = "close",
  target = player,
  distance = 4,
  shoulder = 0.5,
  foresight = 0.45,
  slide = 0.6,
}
local high = vt.FlexiCam {
  name = "high",
  target = player,
  offset = { 0, 9, 9 },
  binding = "world",
  foresight = 0.45,
  slide = 0.6,
}

-- Params are shared with the game. The viewer shows this one.
vt.params.help = "Tab: blend to the other camera"

---@type vantage.Personality
local personality = {}

-- Runs once, and not on a reload. F5 in the viewer starts afresh.
function personality.init()
  vt.camera(close)
end

-- Returning true keeps the key from the active camera.
function personality.on_key(event)
  if event.key == "tab" and event.down then
    vt.camera(vt.camera() == close and high or close, { duration = 0.8, aim = "subject" })
    return true
  end
  return false
end

-- The playground sends "land", "crash", "death", "respawn", "enter_vehicle" and "exit_vehicle".
function personality.on_event(name)
  if name == "land" then vt.impulse { strength = { 0, -0.08, 0 } } end
end

return personality
