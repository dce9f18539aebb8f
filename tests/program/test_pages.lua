-- The geometry and markup of a report's page.
local kit = require "kit"
local program = dofile "tests/program/program.lua"
local test, close, equal, says = kit.test, kit.close, kit.equal, kit.says

-- The eye goes 8 m along X and 4 m along Z in two seconds, 1.5 m above a floor, and then cuts to another camera.
local SCRIPT = [[
  local dolly = vt.FixedCamera { name = "dolly", position = { 10, 1.5, 20 }, fov = math.rad(40), collide = true }
  local still = vt.FixedCamera { name = "still", position = { 18, 1.5, 20 }, fov = math.rad(20), collide = true }
  vt.camera(dolly)
  return { update = function()
    dolly.position = { 10 + 4 * vt.time(), 1.5, 20 + 2 * vt.time() }
    vt.target("player").position = { 14, 0, 22 }
    if vt.time() > 2.001 then vt.camera(still) end
  end }]]
local LEVEL = "v -50 0 -50\nv 50 0 -50\nv 50 0 50\nv -50 0 50\nf 1 2 3 4\nv 30 0 22\nv 40 0 22\nv 30 2.4 22\nf 5 6 7\n"

local function report()
  program.exits(0, "run", kit.script(SCRIPT), "--level", kit.write("floor.obj", LEVEL), "--seconds", 4, "--report", kit.path "r.html")
  return kit.read(kit.path "r.html")
end

local function points_of(path)
  local points = {}
  for pen, x, y in path:gmatch "([ML])([%d.-]+) ([%d.-]+)" do
    points[#points + 1] = { tonumber(x), tonumber(y), 0, pen = pen }
  end
  return points
end

--- What a chart shows at a frame, read against its own axis.
local function charted(page, title, frame)
  local chart = page:match("<h2>" .. title .. ".-</svg>")
  local top = tonumber(chart:match "text%-anchor='end'>([%d.]+)<")
  local x = 56 + 932 * frame / 240
  for _, point in ipairs(points_of(chart:match "<path class=s0 d='([^']*)'")) do
    if math.abs(point[1] - x) < 2 then return top * (1 - (point[2] - 6) / 96) end
  end
end

test("every tag of a report and a survey is whole, and each that must be closed is", function()
  program.exits(0, "survey", "--level", kit.write("small.obj", "v 0 0 0\nv 6 0 0\nv 6 0 6\nv 0 0 6\nf 1 2 3 4\n"),
    "--report", kit.path "s.html")
  for _, page in ipairs { report(), kit.read(kit.path "s.html") } do
    local body = page:gsub("<style>.-</style>", "")
    local rest = body:gsub("<[^<>]*>", function(tag) return program.count(tag, "'") % 2 == 0 and "" or nil end)
    equal(rest:match "[^\n]*[<>][^\n]*", nil)
    for name in ("svg g text title table h2 small b span div code a"):gmatch "%S+" do
      equal(name .. program.count(body, "<" .. name .. "[ >]"), name .. program.count(body, "</" .. name .. ">"))
    end
  end
end)

test("the charts show speed, lens and clearance, with a gap at a cut", function()
  local page = report()
  close(charted(page, "Speed", 60), math.sqrt(20), 0.05)
  close(charted(page, "Speed", 200), 0, 0.05)
  equal(program.count(page:match "<h2>Speed.-<path class=s0 d='([^']*)'", "M"), 2)
  close(charted(page, "Acceleration", 60), 0, 0.05)
  close(charted(page, "Lens", 60), 40, 0.2)
  close(charted(page, "Lens", 200), 20, 0.2)
  close(charted(page, "Clearance", 60), 1.5, 0.02)
  says(page, "<td>240<td>1.500 m")
end)

test("the strip of cameras changes at the cut, and the time axis is even", function()
  local page = report()
  local from, width = page:match "<svg x='([%d.]+)' y='8' width='([%d.]+)' height='26'><title>still"
  close({ tonumber(from), tonumber(width), 0 }, { 526, 462, 0 }, 5)
  close(tonumber(page:match "<path class=cut d='M([%d.]+) 2V38'"), 526, 5)
  close(tonumber(page:match "<text x='([%d.]+)' y='%d+' text%-anchor='middle'>1 s<"), 289, 4)
end)

test("the map is to the scale of its bar, lifts its pen at a cut, and has the walls at chest height", function()
  local map = report():match "<svg class=map.-</svg>"
  local pixels, metres = map:match "h([%d.]+)'/><text[^>]*>([%d.]+) m<"
  local scale, route = pixels / metres, points_of(map:match "<path class=s0 d='([^']*)'")
  close({ (route[120][1] - route[60][1]) / scale, (route[120][2] - route[60][2]) / scale, 0 }, { 4, 2, 0 }, 0.02)
  equal(route[120].pen .. route[121].pen .. route[122].pen, "LML")
  for _, point in ipairs(route) do
    kit.within(point[1], 0, 1000)
    kit.within(point[2], 0, 440)
  end
  local wall = points_of(map:match "<path class=wall d='([^']*)'")
  equal(#wall, 2)
  close(math.abs(wall[1][1] - wall[2][1]), 5, 0.3)
  close(math.min(wall[1][1], wall[2][1]) * scale + 500 - route[121][1], 12 * scale, 2)
end)
