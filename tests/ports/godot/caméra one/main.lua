local vt = require "vantage"

local boom = vt.CursorCamera { target = vt.target "player", distance = require "parts.reach" }
return { init = function() vt.camera(boom) end }
