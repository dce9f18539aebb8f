-- Impulses, Noise presets, and the framing of groups and of two players.
local kit = require "kit"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within

--- The least and the most of `read` over `seconds`.
local function range(vt, seconds, read)
  local low, high = math.huge, -math.huge
  kit.run(vt, seconds, { look = function() low, high = math.min(low, read()), math.max(high, read()) end })
  return low, high
end

local function height_of(view)
  return function() return view.position.y end
end

test("a kick goes one way, and a swing and a rumble both", function(vt)
  vt.camera(vt.FixedCamera {})
  for shape, both in pairs { kick = false, swing = true, rumble = true } do
    vt.impulse { shape = shape, strength = { 0, 1, 0 }, duration = 1 }
    local low, high = range(vt, 1.2, height_of(vt.view()))
    within(high, 0.1, 1.001)
    equal(low < -0.05, both)
  end
end)

test("an impulse turns the view, and its front takes time to arrive", function(vt)
  vt.camera(vt.FixedCamera {})
  vt.impulse { position = { 50, 0, 0 }, strength = { 0, 0, 0 }, rotation = { 0.1, 0, 0 }, speed = 50, shape = "kick" }
  local function turn() return kit.angle(vt.view().transform.rotation, vt.euler(0)) end
  close(select(2, range(vt, 0.95, turn)), 0, 1e-6)
  within(select(2, range(vt, 0.5, turn)), 0.05, 0.1001)
end)

test("a view feels only the channels in its mask", function(vt)
  vt.camera(vt.FixedCamera {})
  vt.view().channel_mask = 2
  for channel, felt in ipairs { false, true, true } do
    vt.impulse { channel = channel }
    equal(select(2, range(vt, 0.5, height_of(vt.view()))) > 0, felt)
  end
end)

test("a nervous hand shakes more than a calm one", function(vt)
  local travel = {}
  for _, preset in ipairs { "calm", "nervous" } do
    vt.camera(vt.FixedCamera { modifiers = { vt.Noise { preset = preset } } })
    vt.step(0.01)
    local last = vt.view().transform.rotation
    travel[preset] = 0
    local function look()
      travel[preset] = travel[preset] + kit.angle(last, vt.view().transform.rotation)
      last = vt.view().transform.rotation
    end
    kit.run(vt, 10, { look = look })
  end
  within(travel.calm, 0.01, travel.nervous / 2)
end)

local function frame_pair(vt, settings)
  settings.group = vt.Group { members = { { -10, 0, 0 }, { 10, 0, 0 } } }
  vt.camera(vt.FixedCamera { position = { 0, 0, 50 }, modifiers = { vt.FrameGroup(settings) } })
  vt.step(0.01)
  return (vt.view():project { 10, 0, 0 })
end

test("a box fit uses the picture's width", function(vt)
  close(frame_pair(vt, { shape = "box", fill = 0.8 }), 640 * 1.8, 0.5)
  within(frame_pair(vt, { fill = 0.8 }), 640, 640 + 0.8 * 360)
end)

test("dolly_then_zoom widens the lens only at the distance limit", function(vt)
  frame_pair(vt, { shape = "box", mode = "dolly_then_zoom" })
  local fov = vt.view().fov
  close(fov, vt.camera().fov)
  close(frame_pair(vt, { shape = "box", mode = "dolly_then_zoom", max_distance = 6 }), 640 * 1.8, 0.5)
  close(vt.view().position, { 0, 0, 6 })
  within(vt.view().fov, fov + 0.1, 3)
end)

for name, scale in pairs { FixedCamera = 1, Camera2D = 50 } do
  test("a split screen opens with no jump, and each player stays on his side: " .. name, function(vt)
    local players = { kit.put(vt, "a", { 0, 0, 0 }), kit.put(vt, "b", { 0, 0, 0 }) }
    local views = { vt.view(), vt.View {} }
    for index, view in ipairs(views) do
      view.camera = vt[name] { modifiers = { vt.Split { target = players[index], other = players[3 - index] } } }
    end
    local last
    kit.run(vt, 10, {
      move = function(time) kit.put(vt, "b", vt.euler(0, 0, time) * vt.vec3(5 * time * scale, 0, 0)) end,
      look = function()
        if views[1].split.opening == 0 then close(views[1].position, views[2].position, 1e-3 * scale) end
        within(last and last:distance(views[1].position) or 0, 0, 0.4 * scale)
        last = views[1].position
        for index, view in ipairs(views) do
          local x, y = view:project(players[index].position)
          within(x, 300, 980)
          within(y, 170, 550)
          within((x - 640) * view.split.normal[1] + (y - 360) * view.split.normal[2], -340, 0)
        end
      end,
    })
    within(views[1].split.opening, 0.5, 1)
  end)
end

test("an impulse that travels lasts until it has passed its radius, and no longer", function(vt)
  local impulse = vt.impulse { position = { 0, 0, 0 }, speed = 10, radius = 5, duration = 0.3 }
  kit.run(vt, 0.75)
  assert(vt.exists(impulse))
  kit.run(vt, 0.1)
  assert(not vt.exists(impulse))
end)

test("a match between two shaking cameras starts from the picture, shake and all", function(vt)
  local function shaky(seed)
    return vt.FreeCamera { modifiers = { vt.Noise { position = 0.5, rotation = 0.3, frequency = 0.5, seed = seed } } }
  end
  vt.camera(shaky(1))
  for seed = 2, 6 do
    kit.run(vt, 1.3)
    local before, other = vt.view().transform, shaky(seed)
    other:match(vt.view())
    vt.camera(other)
    vt.step(0.001)
    kit.close(vt.view().position, before.position, 0.003)
    kit.within(kit.angle(vt.view().rotation, before.rotation), 0, 0.003)
  end
end)
