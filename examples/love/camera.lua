local vt = require "vantage"

local follow = vt.FollowControls { target = vt.target "hero", half_life = 0.2 }
vt.camera(vt.Camera2D { name = "camera", controls = { follow, vt.DragControls {} } })

return {}
