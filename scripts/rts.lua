-- A strategy camera: it pans with keys or at the screen's edge, zooms toward the pointer, and rotates.
local vt = require "vantage"

---@param camera table
---@param less string
---@param more string
local function keys(camera, less, more)
  return (camera:is_down(more) and 1 or 0) - (camera:is_down(less) and 1 or 0)
end

---@param at number
---@param size number
local function edge(at, size)
  return at < 12 and -1 or at > size - 12 and 1 or 0
end

-- The picture stays within this many metres of the player, and so of the level.
local REACH = 60

---@param point vantage.Vec3
local function within_reach(point)
  local home = vt.target("player").position
  local away = vt.vec3(point.x - home.x, 0, point.z - home.z)
  return point - away:normalized() * math.max(away:length() - REACH, 0)
end

--- How far the eye must rise to have this much room over whatever is below it.
---@param eye vantage.Vec3
---@param room number
local function rise_needed(eye, room)
  local ground = vt.sweep(eye + { 0, 1000, 0 }, eye, room)
  return ground and ground.position.y - eye.y or 0
end

local Strategy = vt.define_camera("Strategy", {
  properties = {
    focus = vt.property { type = "point", doc = "The place on the ground in the middle of the picture." },
    anchor = vt.property { type = "point", doc = "The place that a zoom holds still." },
    distance = 30,
    goal_distance = 30,
    lift = 0, -- over hills
    yaw = 0.6,
    pitch = -0.95,
    velocity = vt.vec3(),
    speed = 1.1, -- in distances per second
    fov = 0.7,
  },
  update = function(self, dt)
    local view, pointer = self.view, self.view.mouse_cursor
    local push = vt.vec3(keys(self, "a", "d"), 0, keys(self, "w", "s"))
    if pointer.inside then
      push = push + { edge(pointer.x - view.x, view.width), 0, edge(pointer.y - view.y, view.height) }
    end
    local turn = keys(self, "e", "q") * 1.5 * dt
    local velocity = vt.damp(self.velocity, push:normalized() * (self.speed * self.distance), 0.06, dt)
    local pan = vt.euler(self.yaw + turn / 2) * (self.velocity + velocity) * (dt / 2)
    local distance = vt.damp(self.distance, self.goal_distance, 0.07, dt)
    local focus = self.anchor:lerp(self.focus, distance / self.distance)
    pan = within_reach(focus + pan) - focus
    self.focus = focus + pan
    self:set { anchor = self.anchor + pan, distance = distance, velocity = velocity, yaw = self.yaw + turn }
    local facing = vt.euler(self.yaw, self.pitch)
    local eye = self.focus + facing * vt.vec3(0, 0, distance)

    -- A wide berth makes it start to climb well before a cliff, and the narrow one is a last resort.
    local ahead = eye + vt.euler(self.yaw) * velocity * 0.2
    local wanted = math.max(rise_needed(eye, distance / 2), rise_needed(ahead, distance / 2))
    self.lift = math.max(vt.damp(self.lift, wanted, 0.15, dt), rise_needed(eye, 1))
    return vt.transform(eye + { 0, self.lift, 0 }, facing)
  end,
  on_mouse = function(self, event)
    if self:is_down "mouse_middle" then self.yaw = self.yaw - event.dx * 0.005 end
    if event.wheel == 0 then return end
    local origin, direction = event.view:ray(event.x, event.y)
    origin = origin - { 0, self.lift, 0 }
    self.anchor = origin + direction * ((self.focus.y - origin.y) / math.min(direction.y, -0.1))
    self.goal_distance = math.max(12, math.min(self.goal_distance * 0.85 ^ event.wheel, 120))
  end,
})

local camera = Strategy { name = "strategy" }

vt.params.walk = false
vt.params.help = "WASD or the screen's edge: pan   Wheel: zoom to the pointer   Q, E or middle drag: rotate"

return {
  init = function()
    vt.camera(camera)
    vt.after(0, function()
      camera.focus = vt.target("player").position
    end)
  end,
}
