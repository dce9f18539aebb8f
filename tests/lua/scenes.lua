-- Situations that are played on a floor, and again on a wall, where up is +X.
local kit = require "kit"

return function(name, body)
  for _, roll in ipairs { 0, -math.pi / 2 } do
    kit.test(name .. (roll == 0 and "" or ", with another up"), function(vt)
      local turn = vt.transform({ 0, 0, 0 }, vt.euler(0, 0, roll))
      local scene = { hero = vt.target "player", turn = turn }
      vt.view():set { up = turn.up, control = scene.hero }
      function scene.put(position, yaw) scene.hero.transform = turn * vt.transform(position, vt.euler(yaw or 0)) end
      function scene.box(min, max) vt.add_box(min, max).transform = turn end
      function scene.eye() return turn:inverse() * vt.view().transform end
      function scene.place() return turn:inverse() * scene.hero.position end
      scene.put { 0, 0, 0 }
      body(vt, scene)
    end)
  end
end
