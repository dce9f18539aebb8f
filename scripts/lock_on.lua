-- Lock-on for a fight. One camera follows the player, and keeps a foe in the picture as well while it has a lock.
local vt = require "vantage"

local player, view = vt.target "player", vt.view()
local enemies = { vt.target "enemy1", vt.target "enemy2", vt.target "enemy3" }
local HEIGHT, RANGE = 1.8, 25

local camera = vt.FollowCamera { name = "fight", target = player, lock_height = HEIGHT }

-- When the foe is destroyed, take the next one that is in the picture, if there is one.
function camera.on_lock_lost() camera.lock = view:pick(enemies, { height = HEIGHT, range = RANGE }) end

local function is_near_and_in_sight(enemy)
  local chest = vt.vec3(0, HEIGHT * 2 / 3, 0)
  local is_near = enemy.position:distance(player.position) < RANGE
  return is_near and not vt.sweep(player.position + chest, enemy.position + chest, 0)
end

--- Goes to each enemy once, those in the picture first, and then lets go.
local function lock_on_to_next()
  if not camera.lock then vt.state.fought = {} end
  local waiting, behind = {}, nil
  for _, enemy in ipairs(enemies) do
    if vt.exists(enemy) and enemy ~= camera.lock and not vt.state.fought[enemy.name] then
      waiting[#waiting + 1] = enemy
      behind = behind or is_near_and_in_sight(enemy) and enemy or nil
    end
  end
  camera.lock = view:pick(waiting, { height = HEIGHT, range = RANGE }) or behind
  if camera.lock then vt.state.fought[camera.lock.name] = true end
end

local function flick(side)
  if not camera.lock then return false end
  camera.lock = view:pick(enemies, { from = camera.lock, side = side, height = HEIGHT, range = RANGE }) or camera.lock
  return true
end

vt.params.fight = true
vt.params.help = "Tab: lock on to the next enemy, and then let go   Q, E, or the right stick: the one to that side"

---@type vantage.Personality
local personality = {}

function personality.init()
  vt.state.fought, vt.state.stick_side = {}, 0
  vt.camera(camera)
end

function personality.on_key(event)
  if not event.down then return false end
  if event.key == "q" or event.key == "e" then return flick(event.key == "e" and 1 or -1) end
  if event.key ~= "tab" and event.key ~= "pad_right_stick" then return false end
  lock_on_to_next()
  return true
end

function personality.on_axis(event)
  if event.axis ~= "right_x" then return false end
  if math.abs(event.value) < 0.3 then vt.state.stick_side = 0 end
  local side = event.value > 0 and 1 or -1
  if math.abs(event.value) > 0.7 and side ~= vt.state.stick_side then
    vt.state.stick_side = side
    flick(side)
  end
  return false
end

return personality
