-- Copy build/dist/love/vantage into this folder, and run `love .`. Save camera.lua to see the change.
local camera = require("vantage").new "camera.lua"
local hero_x = 0

camera:listen()

function love.update(dt)
  hero_x = hero_x + 120 * dt
  camera:place("hero", hero_x, 0)
  camera:update(dt)
end

function love.draw()
  camera:attach()
  for post = -10, 10 do
    love.graphics.rectangle("line", (math.floor(hero_x / 100) + post) * 100, 16, 100, 40)
  end
  love.graphics.circle("fill", hero_x, 0, 16)
  camera:detach()
end
