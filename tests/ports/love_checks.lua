-- Follows the example's main.lua: plays it at a steady rate, and prints what a test needs to know.
local function play(frames)
  for _ = 1, frames do
    love.update(1 / 60)
    love.draw()
  end
end

function love.run()
  local camera, hero_x = love.peek()
  play(120)
  hero_x = hero_x()
  print(("the camera is %.0f units behind the hero"):format(hero_x - camera:to_world(400, 300)))

  local edited = 'local vt = require "vantage" vt.camera(vt.Camera2D { name = "camera", zoom = 2, angle = 0.5 }) '
  love.filesystem.write("camera.lua", edited .. "return { on_key = function(e) print('key ' .. e.key) end }")
  love.timer.sleep(0.3)
  play(200)
  love.filesystem.remove "camera.lua"
  love.handlers.keypressed("a", "lshift", false)
  love.handlers.mousepressed(1, 1, 2, false)
  play(1)
  local x, y = camera:to_screen(0, 0)
  local far_x, far_y = camera:to_screen(100, 0)
  print(("100 units are %.0f, %.0f pixels"):format(far_x - x, far_y - y))
  print(select(2, pcall(require("vantage").new, "missing.lua")))

  package.loaded.vantage = nil
  love.filesystem.write("echo.lua", [[local vt = require "vantage" vt.camera(vt.Camera2D {})
    return { on_event = function(_, value) vt.notify("echo", { "level" .. value, at = vt.vec3(vt.mouse_cursor().x, 2, 3) }) end }]])
  local small = require("vantage").new "echo.lua"
  love.filesystem.remove "echo.lua"
  small:resize(320, 180)
  small:input("mousemoved", 600, 300, 0, 0, false)
  small:update(0)
  small:emit("go", 3)
  small:update(0)
  print(("the middle is at %g, %g"):format(small:to_screen(0, 0)))
  for name, value in small:notifications() do
    print(("%s of %s at %g"):format(name, value[1], value.at[1]))
  end
  return function() return 0 end
end
