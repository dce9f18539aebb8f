-- Two views, each with its own control, camera, cursors and devices.
local vt = require "vantage"

local second = vt.target "player2"
local left = vt.CursorCamera { name = "left", target = vt.target "player", foresight = 0.45, slide = 0.6 }
local right = vt.CursorCamera { name = "right", target = second, foresight = 0.45, slide = 0.6 }
local view = vt.View { name = "right view", control = second, devices = { 1 } }

vt.params.help = "The first game controller, or IJKL, moves the second player"

return {
  init = function()
    vt.camera(left)
    view:activate(right)
    view.direction_cursor.recentre = true
  end,
}
