-- A 2D platformer: a dead zone, a look ahead, and bounds that slide from room to room.
local vt = require "vantage"

local hero = vt.target "hero"
local rooms = { { 0, 0, 1920, 900 }, { 1920, 180, 3200, 900 }, { 3200, -700, 4600, 900 } }

local camera = vt.Camera2D {
  name = "platformer",
  zoom = 1.3,
  bounds = rooms[1],
  bounds_half_life = 0.15,
  pixel_snap = true,
  controls = {
    vt.FollowControls { target = hero, dead_zone = { 0.12, 0.3 }, look_ahead = { 0.35, 0 }, half_life = { 0.12, 0.2 } },
  },
}

vt.params.help = "F2 shows the dead zone and the room"

---@type vantage.Personality
local personality = {}

function personality.init()
  vt.camera(camera)
end

function personality.update()
  local x = hero.position.x
  for index, room in ipairs(rooms) do
    if x >= room[1] and x < room[3] and vt.state.room ~= index then
      vt.state.room = index
      camera.bounds = room
    end
  end
end

return personality
