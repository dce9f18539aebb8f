-- A camera that is a weighted mean of others.
---@type vantage, table<string, function>
local vt, exports = ...

exports.Mix = vt.define_camera("Mix", {
  doc = "The weighted mean of several cameras' poses and fields of view. All of them stay live.",
  look = true,
  properties = {
    cameras = vt.property { type = "objects", role = "camera", doc = "What it mixes." },
    weights = vt.property {
      type = "numbers",
      min = 0,
      max = 1e9,
      doc = "One for each camera; a missing one is 1. With all at 0 it holds its pose.",
    },
    collide = true,
  },
  update = function(self)
    local weights, total = self.weights or {}, 0
    local pose, subject, fov = nil, nil, 0
    for index, camera in ipairs(self.cameras) do
      local weight = weights[index] or 1
      if weight > 0 and vt.exists(camera) and camera.placed then
        total = total + weight
        local share, own = weight / total, camera.transform
        local pivot = camera.subject or own.position
        pose = pose and pose:lerp(own, share) or own
        subject = subject and subject:lerp(pivot, share) or pivot
        fov = fov + (camera.fov - fov) * share
      end
    end
    if not pose then return nil end
    self.fov = fov
    return pose, subject
  end,
})
