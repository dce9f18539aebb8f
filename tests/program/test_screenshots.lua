-- What the viewer draws, checked in its pixels.
local kit = require "kit"
local program = dofile "tests/program/program.lua"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within

local WIDTH, HEIGHT = 640, 400

local function is_orange(r, g, b) return r > 170 and r > 1.7 * g and g > 1.8 * b end
local function is_green(r, g, b) return g > 2 * r and g > 1.3 * b and g > 100 end
local function is_magenta(r, g, b) return r > 230 and b > 180 and g < 130 end
local function is_black(r, g, b) return r + g + b == 0 end
local function is_white(r, g, b) return math.min(r, g, b) > 235 end
local function is_ink(r, g, b) return math.max(r, g, b) < 45 end

local Picture = {}
Picture.__index = Picture

--- Gives the picture, and what the program printed.
local function screenshot(script, show)
  local path, raw = kit.path "shot.png", kit.path "shot.rgb"
  local output = program.exits(0, "run", script, "--seconds", 0.1, "--size", WIDTH .. "x" .. HEIGHT,
    "--show", show or "none", "--screenshot", path)
  equal(kit.shell(("convert %s -depth 8 %s"):format(kit.quote(path), kit.quote(raw))), "")
  return setmetatable({ bytes = kit.read(raw) }, Picture), output
end

function Picture:at(x, y) return self.bytes:byte(3 * (WIDTH * y + x) + 1, 3 * (WIDTH * y + x) + 3) end

--- The box round the pixels of a colour, and their count. `area` is { left, top, right, bottom }.
function Picture:find(is_colour, area)
  local box = { left = math.huge, top = math.huge, right = -1, bottom = -1, count = 0 }
  area = area or { 0, 0, WIDTH, HEIGHT }
  for y = area[2], area[4] - 1 do
    for x = area[1], area[3] - 1 do
      local r, g, b = self:at(x, y)
      if is_colour(r, g, b, x, y) then
        box.left, box.right = math.min(box.left, x), math.max(box.right, x + 1)
        box.top, box.bottom = math.min(box.top, y), y + 1
        box.count = box.count + 1
      end
    end
  end
  box.x = (box.left + box.right) / 2
  return box
end

--- A camera on the player, in a script that prints the pixel of the top of the player's head.
local function on_player(settings)
  return kit.script(([[
    local player = vt.target "player"
    vt.camera(vt.CursorCamera { target = player, %s })
    return { fini = function() print("head", vt.view():project(player.position + { 0, 1.8, 0 })) end }]]):format(settings))
end

test("the player is drawn at the pixel that the view gives, with any lens", function()
  for _, lens in ipairs { "shoulder = 1", "shift_x = 0.2, shift_y = -0.1", "ortho_height = 4, shoulder = -1" } do
    local picture, output = screenshot(on_player(lens))
    local x, y = output:match "head%s+(%S+)%s+(%S+)"
    local coat = picture:find(is_orange, { x // 1 - 60, 0, x // 1 + 60, HEIGHT })
    close({ coat.x, coat.top, 0 }, { tonumber(x), tonumber(y), 0 }, 6)
    within(coat.count / (coat.bottom - coat.top) ^ 2, 0.15, 0.5)
  end
end)

test("bars, overscan and the crosshair take the shares that they are given", function()
  local picture = screenshot(on_player "shoulder = 2, values = { bars = 0.2, crosshair = 1 }")
  equal(picture:find(is_black, { 0, 0, WIDTH, 200 }).count, 40 * WIDTH)
  equal(picture:find(is_black, { 0, 200, WIDTH, HEIGHT }).top, 360)
  local cross = picture:find(is_white, { 300, 180, 340, 220 })
  equal(("%d %d %d %d %d"):format(cross.left, cross.top, cross.right, cross.bottom, cross.count), "308 188 332 212 64")

  picture = screenshot(on_player 'fit = "overscan", aspect = 1')
  equal(picture:find(is_black, { 0, 0, 320, HEIGHT }).count, 120 * HEIGHT)
  equal(picture:find(is_black, { 320, 0, WIDTH, HEIGHT }).left, 520)
  equal(screenshot(on_player 'fit = "overscan", aspect = 2'):find(is_black).count, 2 * 40 * WIDTH)
end)

test("a wide aperture blurs the player only when the focus is elsewhere", function()
  local function changed_pixels(settings)
    local sharp, other, count = screenshot(on_player ""), screenshot(on_player(settings)), 0
    for y = 190, 280 do
      for x = 290, 350 do
        count = count + (is_orange(sharp:at(x, y)) ~= is_orange(other:at(x, y)) and 1 or 0)
      end
    end
    return count
  end
  within(changed_pixels "f_stop = 0.5, focus_distance = 4", 0, 40)
  within(changed_pixels "f_stop = 0.5, focus_distance = 0.5", 150, 2000)
end)

test("a split screen has one player in the middle of each half", function()
  local picture = screenshot(on_player "", "split")
  close(picture:find(is_orange, { 100, 180, 220, HEIGHT }).x, 160, 5)
  close(picture:find(is_green, { 320, 0, WIDTH, HEIGHT }).x, 480, 5)
end)

test("a shared picture is divided, with each player on their own side, only when they do not fit in it", function()
  local top = { 0, 0, WIDTH, 10 }
  equal(screenshot("scripts/co_op.lua"):find(is_ink, top).count, 0)
  local picture = screenshot(kit.write("near.lua", (kit.read("scripts/co_op.lua"):gsub("distance = 18", "distance = 2.2"))))
  local line = picture:find(is_ink, top)
  close(line.x, 320, 40)
  within(picture:find(is_green).x, 80, 240)
  within(picture:find(is_orange).x, 400, 560)
end)

test("the debug drawing marks the pivot and has a legend, and the outside view shows the player too", function()
  local picture = screenshot(on_player 'name = "c", shoulder = 1', "debug,outside")
  local head = picture:find(is_orange, { 100, 160, 320, 270 })
  local pivot = picture:find(is_magenta, { 100, 160, 320, 270 })
  close(pivot.x, head.x, 12)
  within(picture:find(is_magenta, { 0, 300, WIDTH, HEIGHT }).count, 100, 2000)
  local inset = { 430, 0, WIDTH, 150 }
  within(picture:find(is_orange, inset).count, 8, 400)
  local frame = picture:find(is_ink, inset)
  equal(("%d by %d"):format(frame.right - frame.left, frame.bottom - frame.top), "196 by 124")
end)

test("the status and the help keep to the left, and the inspector to the right", function()
  local script = on_player "distance = 20"
  local plain = screenshot(script)
  local function changed(picture, area)
    return picture:find(function(r, g, b, x, y)
      local old_r, old_g, old_b = plain:at(x, y)
      return r ~= old_r or g ~= old_g or b ~= old_b
    end, area)
  end
  local help = changed(screenshot(script, "help"), { 0, 100, WIDTH, HEIGHT })
  equal(help.left, 12)
  equal(help.bottom, HEIGHT - 12)
  within(help.right, 200, 12 + 240 + 16)
  local panel = changed(screenshot(script, "panel"), { 0, 0, WIDTH, 10 })
  equal(("%d to %d"):format(panel.left, panel.right), "320 to 640")
end)

test("a 2D camera shows the flat level, with its hero where the camera maps it", function()
  local picture, output = screenshot(kit.script [[
    local hero = vt.target "hero"
    local camera = vt.Camera2D { zoom = 0.5, controls = { vt.FollowControls { target = hero, half_life = 0 } } }
    vt.camera(camera)
    return { fini = function() print("hero", camera:to_screen(hero.position.x, hero.position.y)) end }]])
  local x, y = output:match "hero%s+(%S+)%s+(%S+)"
  local hero = picture:find(is_orange)
  close(hero.x, tonumber(x), 1)
  within(tonumber(y), hero.top, hero.bottom + 1)
end)
