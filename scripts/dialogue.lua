-- A talk between three. The script says only who speaks, as a game would, and the director films it.
local vt = require "vantage"

local player, ann, bob = vt.target "player", vt.target "enemy1", vt.target "enemy2"
local play = vt.FollowCamera { name = "play", target = player }

local director = vt.DialogueDirector {
  name = "director",
  actors = { player, ann, bob },
  weights = { close_up = 1.5 },
  seed = 1,
  f_stop = 2,
  blend_out = { duration = 1, aim = "subject" },
}

-- Who speaks, and for how many seconds.
local lines = { { ann, 4 }, { player, 3 }, { ann, 11 }, { player, 3 }, { bob, 4 }, { player, 4 }, { bob, 5 } }

vt.params.gather = true -- the playground's other actors walk up to the player
vt.params.help = "Tab: leave the talk, or have it again"
vt.params.switch_key = "f12" -- so that the autopilot hears it out

---@type vantage.Personality
local personality = {}

function personality.init()
  vt.camera(play)
  vt.state.line, vt.state.left = 0, 3
end

function personality.update(dt)
  local state = vt.state
  state.left = state.left - dt
  if state.left <= 0 and state.line <= #lines then
    state.line = state.line + 1
    state.left = lines[state.line] and lines[state.line][2] or 0
  end
  director.speaker = lines[state.line] and lines[state.line][1]
  director.listener = player
  vt.params.walk = state.line > #lines
end

function personality.on_key(event)
  if not (event.key == "tab" and event.down) then return false end
  vt.state.line, vt.state.left = vt.state.line <= #lines and #lines or 0, 0
  return true
end

return personality
