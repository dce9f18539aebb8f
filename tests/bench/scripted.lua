-- A CursorCamera, written as a Lua class.
local vt = require "vantage"

local look = vt.direction_cursor()

local Orbit = vt.define_camera("Orbit", {
  look = true,
  properties = { target = vt.provider, pivot = vt.vec3(0, 1.7, 0), distance = 5, collide = true, recover_half_life = 0 },
  update = function(self)
    local head, facing = self.target.transform * self.pivot, look.rotation
    return vt.transform(head + facing * vt.vec3(0, 0, self.distance), facing), head
  end,
})

vt.camera(Orbit { target = vt.target "player" })

return {}
