-- A combat camera: it stays behind the player, on the line from the enemy, and keeps both in the picture.
local vt = require "vantage"

local player = vt.target "player"
local enemies = { vt.target "enemy1", vt.target "enemy2", vt.target "enemy3" }

local LockOn = vt.define_camera("LockOn", {
  properties = {
    target = vt.provider,
    enemy = vt.property { type = "provider", followed = true },
    distance = vt.property { default = 4.5, min = 0, unit = "m" },
    half_life = vt.property { default = 0.25, min = 0, unit = "s" },
    yaw = 0,
    goal_yaw = 0,
    collide = true,
  },
  update = function(self, dt, fresh)
    local gap = self.enemy.position - self.target.position
    local turn = (math.atan(-gap.x, -gap.z) - self.goal_yaw + math.pi) % (2 * math.pi) - math.pi -- the short way
    local goal = self.goal_yaw + turn
    self.yaw = fresh and goal or vt.follow(self.yaw, self.goal_yaw, goal, self.half_life, dt)
    self.goal_yaw = goal

    local head = self.target.position + { 0, 1.7, 0 }
    local facing = vt.euler(self.yaw)
    local eye = head + facing * vt.vec3(1.1, 0.9, self.distance)
    return vt.look_at(eye, head + facing * vt.vec3(0, gap.y / 2 - 0.6, -gap:length() / 2)), head
  end,
})

local roam = vt.CursorCamera { name = "roam", target = player, foresight = 0.45, slide = 0.6 }
local lock = LockOn { name = "lock", target = player, foresight = 0.45, slide = 0.6 }

vt.params.help = "Tab: lock on to the next enemy, and then let go"

---@type vantage.Personality
local personality = {}

function personality.init()
  vt.state.enemy = 0
  vt.camera(roam)
end

function personality.on_key(event)
  if not (event.down and (event.key == "tab" or event.key == "pad_right_stick")) then return false end
  vt.state.enemy = (vt.state.enemy + 1) % (#enemies + 1)
  local enemy = enemies[vt.state.enemy]
  if enemy then
    lock.enemy = enemy
  else
    vt.direction_cursor():look_along(vt.view().direction)
  end
  local camera = enemy and lock or roam
  camera:match(vt.view())
  vt.camera(camera)
  return true
end

return personality
