-- As in Torque: the camera object is apart from the control object. A stationary camera tracks the player,
-- is unhooked on death, and is restored on respawn.
local vt = require "vantage"

local player, view = vt.target "player", vt.view()
local tracker = vt.TrackingCamera { name = "tracker", target = player, look_offset = { 0, 1.2, 0 }, half_life = 0.08 }

vt.params.help = "Tab: bring the camera to the player   Dying unhooks it, and shows the player's own eye"
vt.params.tour_keys = { "x" }

local function place_tracker()
  local head = player.position + { 0, 1.7, 0 }
  local post = head + { 5, 3, 6 }
  local hit = vt.sweep(head, post, 0.3)
  tracker.position = hit and hit.position or post
  tracker:snap()
end

---@type vantage.Personality
local personality = {}

function personality.init()
  view:activate(tracker)
end

function personality.update()
  if vt.state.placed or not player.placed then return end
  vt.state.placed = true
  place_tracker()
end

function personality.on_key(event)
  if event.key == "tab" and event.down then place_tracker() end
  return event.key == "tab"
end

function personality.on_event(name)
  if name == "death" then
    view:clear_camera() -- the view falls back to the control's own eye
  elseif name == "respawn" then
    place_tracker()
    view:activate(tracker)
  end
end

return personality
