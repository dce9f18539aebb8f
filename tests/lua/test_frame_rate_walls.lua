-- Among walls, at 30, 60, 144 and uneven fps. Paths are compared six times a second, when all have a frame.
local kit = require "kit"
local vantage = require "vantage"

local HEAD = { 0, 1.7, 0 }

local function path_at(fps, scene, make)
  local vt, eyes = vantage.new(), {}
  math.randomseed(3)
  vt.add_box({ -99, -1, -99 }, { 99, 0, 99 })
  for _, box in ipairs(scene.boxes) do vt.add_box(box[1], box[2]) end
  kit.put(vt, "player", scene.at(0))
  vt.camera(make(vt))
  vt.step(0)
  if scene.stick then vt.input.push_axis("right_x", scene.stick) end
  for beat = 1, 48 do
    while beat / 6 - vt.time() > 1e-9 do
      local dt = math.min(fps and 1 / fps or 1 / math.random(30, 240), beat / 6 - vt.time())
      kit.put(vt, "player", scene.at(vt.time() + dt))
      vt.step(dt)
    end
    eyes[beat] = vt.view().position - (vt.target("player").position + HEAD)
  end
  return eyes
end

local SCENES = {
  {
    "along a corridor, looking round",
    boxes = { { { 1, 0, -99 }, { 2, 4, 9 } }, { { -2.5, 0, -99 }, { -1.5, 4, 9 } } },
    at = function(time) return { 0, 0, -5 * math.min(time, 5) } end,
    stick = 0.4,
  },
  {
    "through a door and round its post",
    boxes = { { { -9, 0, -6.3 }, { -0.75, 4, -6 } }, { { 0.75, 0, -6.3 }, { 40, 4, -6 } } },
    at = function(time)
      local bend = math.max(math.min(5 * time - 6, 2 * math.pi), 0) / 4
      local on = math.max(5 * math.min(time, 4) - 6 - 2 * math.pi, 0)
      return { 4 - 4 * math.cos(bend) + on, 0, -math.min(5 * time, 6) - 4 * math.sin(bend) }, -bend
    end,
  },
  {
    "past a row of pillars",
    boxes = { { { 6, 0, 2 }, { 7, 4, 3 } }, { { 11, 0, 1 }, { 11.5, 4, 1.5 } }, { { 18, 0, 2.5 }, { 21, 4, 3 } } },
    at = function(time) return { 5 * math.min(time, 5), 0, 0 }, -math.pi / 2 end,
  },
  {
    "straight back into a wall",
    boxes = { { { -99, 0, 8 }, { 99, 9, 9 } } },
    at = function(time) return { 0, 0, math.min(5 * time, 7.5) } end,
  },
  {
    "straight at the camera, and then still",
    boxes = {},
    at = function(time) return { 0, 0, 5 * math.min(time, 2) }, time > 0 and math.pi or 0 end,
  },
}

for _, scene in ipairs(SCENES) do
  for _, class in ipairs { "CursorCamera", "FollowCamera" } do
    kit.test(("a sliding %s moves alike at any frame rate, %s"):format(class, scene[1]), function()
      local function make(vt) return vt[class] { target = vt.target "player", foresight = 0.45, slide = 0.6 } end
      local paths = { path_at(30, scene, make), path_at(60, scene, make), path_at(144, scene, make), path_at(nil, scene, make) }
      local worst, last = 0, 0
      for pair = 0, 15 do
        for beat, eye in ipairs(paths[pair // 4 + 1]) do
          local gap = eye:distance(paths[pair % 4 + 1][beat])
          worst, last = math.max(worst, gap), beat == 48 and math.max(last, gap) or last
        end
      end
      if os.getenv "FIGURES" then print(("%-12s %-40s %.3f m; at the end %.3f m"):format(class, scene[1], worst, last)) end
      kit.within(worst, 0, 0.15)
      kit.within(last, 0, 0.01)
    end)
  end
end
