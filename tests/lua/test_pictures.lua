-- Pictures that went wrong when two features met.
local kit = require "kit"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within

local function pixel_of(vt, point)
  local x, y = vt.view():project(point)
  return vt.vec3(x, y, 0)
end

test("a lagging turn stays level behind a level source, and rolls with one that rolls", function(vt)
  local source = kit.put(vt, "source", { 0, 0, 0 })
  vt.camera(vt.CursorCamera { target = source, source = source, turn_half_life = 0.15 })
  kit.run(vt, 1, {
    move = function(time) source.rotation = vt.euler(3 * time, math.sin(3 * time)) end,
    look = function() close(vt.view().transform.roll, 0, 2e-3) end,
  })
  source.rotation = vt.euler()
  kit.run(vt, 3)
  source.rotation = vt.euler(0, 0, 0.4)
  kit.run(vt, 0.15)
  close(vt.view().transform.roll, 0.2, 0.01)
  kit.run(vt, 3)
  source.rotation = vt.euler()
  kit.run(vt, 0.15)
  close(vt.view().transform.roll, 0.2, 0.01)
end)

test("easing up to its opposite rolls the view over by halves, about its line of sight", function(vt)
  vt.camera(vt.CursorCamera { target = kit.put(vt, "player", { 0, 0, 0 }) })
  vt.direction_cursor().yaw = 0.7
  vt.step(0.1)
  local ahead = vt.view().direction
  vt.view():ease({ up = { 0, -1, 0 } }, 0.2)
  equal(kit.cuts(vt, 0.2), 0)
  close(vt.view().up.y, 0)
  equal(kit.cuts(vt, 4), 0)
  close(vt.view().transform.up, { 0, -1, 0 })
  close(vt.view().direction, ahead)
end)

local function tilted(vt, zone)
  local hero = kit.put(vt, "hero", { 0, 0, 0 })
  local compose = vt.Compose { target = hero, mode = "move", dead_zone = { zone, zone } }
  vt.camera(vt.FixedCamera { position = { 0, 9, 9 }, facing = vt.euler(0, -math.pi / 4), modifiers = { compose } })
  return hero
end

for _, way in ipairs { 1, -1 } do
  test("a tilted Compose that moves keeps its height over level ground, going " .. way, function(vt)
    local hero = tilted(vt, 0.3)
    kit.run(vt, 6, {
      move = function(time) hero.position = { 0, 0, 5 * way * (time - 1 / 60) } end,
      look = function() close(vt.view().position.y, 9, 0.05) end,
    })
    close(pixel_of(vt, hero.position), { 640, 360 + way * 108, 0 }, 1)
  end)
end

test("it rises with a target that climbs", function(vt)
  local hero = tilted(vt, 0)
  kit.run(vt, 2, { move = function(time) hero.position = { 0, 10 * (time - 1 / 60), 0 } end })
  close(vt.view().position, hero.position + { 0, 9, 9 }, 0.01)
end)

for _, class in ipairs { "FlexiCam", "CursorCamera" } do
  test("a Compose that moves gives a " .. class .. " a dead zone, and does not leave it behind", function(vt)
    local hero = kit.put(vt, "hero", { 0, 0, 0 })
    local compose = vt.Compose { target = hero, offset = { 0, 1.7, 0 }, mode = "move", dead_zone = { 0.3, 0.3 } }
    local camera = vt[class] { target = hero, half_life = 0, modifiers = { compose } }
    if class == "FlexiCam" then camera:set { offset = { 0, 1.7, 4 }, look_offset = { 0, 1.7, 0 } } end
    vt.camera(camera)
    vt.step(0)
    kit.run(vt, 0.5, { move = function(time) hero.position = { 2 * time, 0, 0 } end })
    close(vt.view().position, { 0, 1.7, 4 })
    kit.run(vt, 2, { move = function(time) hero.position = { 2 * time, 0, 0 } end })
    close(pixel_of(vt, hero.position + { 0, 1.7, 0 }), { 640 + 192, 360, 0 }, 1)
    kit.run(vt, 4, { move = function(time) hero.position = { 5, 0, -5 * (time - 2.5) } end })
    within(vt.view().position.z - hero.position.z, 4, 6.2)
  end)
end

test("a Confine keeps the subject in its place in the picture", function(vt)
  local hero = kit.put(vt, "player", { 0, -1.2, 0 })
  local surface = vt.Confine { max = { 1e4, -0.4, 1e4 } }
  vt.camera(vt.CursorCamera { target = hero, pivot = { 0, 0.5, 0 }, modifiers = { surface } })
  vt.direction_cursor().pitch = -1
  vt.step(0.1)
  close(vt.view().position.y, -0.4)
  close(pixel_of(vt, { 0, -0.7, 0 }), { 640, 360, 0 }, 0.5)
end)

test("a Mix of cameras round one subject shows it where they do, level, and keeps off it", function(vt)
  for _, apart in ipairs { 1, 2.2, 3 } do
    local function round(yaw) return vt.OrbitCamera { yaw = yaw, pitch = -0.3, distance = 6 } end
    vt.camera(vt.Mix { cameras = { round(0), round(apart) }, weights = { 1, 2 } })
    vt.step(0.1)
    close(pixel_of(vt, { 0, 0, 0 }), { 640, 360, 0 }, 0.5)
    close(vt.view().transform.roll, 0)
    within(vt.view().position:length(), 2.99, 6)
  end
end)

local LIMITS = {
  wall = function(_, pose) return pose.position.z < -3 and pose.position * { 1, 1, 0 } + { 0, 0, -3 } or pose.position end,
  ball = function(_, pose) return pose.position:normalized() * math.min(pose.position:length(), 3) end,
}
for name, limit in pairs(LIMITS) do
  test("a FreeCamera does not fly on behind a script's " .. name, function(vt)
    local Limit = vt.define_modifier("Limit", { update = function(self, pose) return vt.transform(limit(self, pose), pose.rotation) end })
    vt.camera(vt.FreeCamera { yaw = 0.2, modifiers = { Limit {} } })
    vt.input.push_key("w", true)
    kit.run(vt, 3)
    within(vt.camera().position:distance(vt.view().position), 0, 0.4)
    vt.input.push_key("w", false)
    vt.input.push_key("s", true)
    kit.run(vt, 0.5)
    within(vt.view().position.z, -1.5, 0)
  end)
end

test("a script's modifier that offsets or lags takes nothing from a FreeCamera", function(vt)
  local Lag = vt.define_modifier("Lag", {
    properties = { at = vt.vec3() },
    update = function(self, pose, dt)
      self.at = vt.damp(self.at, pose.position, 1, dt)
      return vt.transform(self.at + { 0, 1, 0 }, pose.rotation)
    end,
  })
  vt.camera(vt.FreeCamera { half_life = 0, modifiers = { Lag {} } })
  vt.input.push_key("w", true)
  kit.run(vt, 2)
  close(vt.camera().position, { 0, 0, -20 }, 0.01)
end)

local ELL = { { 0, 0 }, { 4000, 0 }, { 4000, 800 }, { 1400, 800 }, { 1400, 3000 }, { 0, 3000 } }

test("a 2D blend goes round the corner of a room, also when it is called back", function(vt)
  local first = vt.Camera2D { x = 3200, y = 400, bounds_polygon = ELL }
  local second = vt.Camera2D { x = 700, y = 2500, bounds_polygon = ELL }
  vt.camera(first)
  vt.step(0.1)
  local last = vt.view().position
  local function look()
    local corner = vt.view():ray(1280, 720)
    within(math.min(corner.x - 1400, corner.y - 800), -3000, 0.1)
    within(last:distance(vt.view().position), 0, 80)
    last = vt.view().position
  end
  vt.camera(second, 2)
  equal(kit.cuts(vt, 1.3, { look = look }), 0)
  vt.camera(first, 2)
  equal(kit.cuts(vt, 0.6, { look = look }), 0)
  vt.camera(second, 2)
  equal(kit.cuts(vt, 2.5, { look = look }), 0)
  close(vt.view().position, { 700, 2500, -100 }, 0.1)
end)

test("a 2D blend through a gap that is too narrow goes straight, with no leap", function(vt)
  local rooms = { { 0, 0 }, { 6000, 0 }, { 6000, 3000 }, { 4000, 3000 }, { 4000, 100 }, { 2000, 100 }, { 2000, 3000 }, { 0, 3000 } }
  vt.camera(vt.Camera2D { x = 1000, y = 2000, bounds_polygon = rooms })
  vt.step(0.1)
  vt.camera(vt.Camera2D { x = 5000, y = 2000, bounds_polygon = rooms }, { duration = 2, curve = "linear" })
  kit.run(vt, 2, { look = function(time) close(vt.view().position.x, 1000 + 2000 * (time - 0.1), 0.1) end })
end)

for _, size in ipairs { { 1366, 768 }, { 1365, 767 } } do
  test(("pixel art in a room that is smaller than a picture of %d by %d stays still"):format(size[1], size[2]), function(vt)
    vt.view():set { width = size[1], height = size[2] }
    local hero = kit.put(vt, "hero", { 50, 100, 0 })
    local controls = { vt.FollowControls { target = hero } }
    vt.camera(vt.Camera2D { pixel_art = { 256, 144 }, bounds = { 0, 0, 256, 144 }, bounds_mode = "centre", controls = controls })
    vt.step(0.1)
    local first = vt.view().position
    close(first, { 128, 72, -100 }, 0.75)
    kit.run(vt, 1, {
      move = function(time) hero.position = { 50 + 37 * time, 100 - 11 * time, 0 } end,
      look = function() close(vt.view().position, first, 0) end,
    })
  end)
end

for _, height in ipairs { 0, 20 } do
  test("over a flat map, a dolly and a pan hold the ground under the pointer; ortho_height " .. height, function(vt)
    local map = { min_point = { -50, 0, -50 }, max_point = { 50, 0, 50 } }
    vt.camera(vt.OrbitCamera { distance = 30, yaw = 0.5, pitch = -0.7, ortho_height = height })
    vt.camera():set(map)
    vt.step(0.1)
    local at = pixel_of(vt, { 5, 0, 7 })
    vt.input.push_mouse(0, 0, at.x, at.y)
    vt.input.push_wheel(6)
    kit.run(vt, 2)
    close(pixel_of(vt, { 5, 0, 7 }), at, 0.1)
    vt.input.push_key("mouse_right", true)
    vt.input.push_mouse(-100, -200, at.x - 100, at.y - 200)
    kit.run(vt, 2)
    close(pixel_of(vt, { 5, 0, 7 }), at - { 100, 200, 0 }, 0.1)
    close(vt.camera().point.y, 0, 0)
  end)
end

test("an orbit whose point is on a floor keeps its distance above it, and stops at it below", function(vt)
  vt.add_box({ -50, -1, -50 }, { 50, 0, 50 })
  local camera = vt.OrbitCamera { collide = true, pitch = -0.3, half_life = 0 }
  vt.camera(camera)
  vt.step(0.1)
  close(vt.view().position, vt.euler(0, -0.3) * vt.vec3(0, 0, 10))
  camera.pitch = 0.3
  vt.step(0.1)
  within(vt.view().position.y, 0.2, 0.22)
end)

test("an orbit that was fitted to a model stays outside it, and above the floor that it stands on", function(vt)
  vt.add_box({ -50, -1, -50 }, { 50, 0, 50 })
  vt.add_box({ -1, 0, -1 }, { 1, 2, 1 })
  local camera = vt.OrbitCamera { collide = true, half_life = 0, recover_half_life = 0 }
  vt.camera(camera)
  camera:fit_box({ -1, 0, -1 }, { 1, 2, 1 }, 0.5)
  kit.run(vt, 0.1)
  close(vt.view().position, { 0, 1, camera.distance })
  camera.distance = 0.5
  vt.step(0.1)
  close(vt.view().position, { 0, 1, 1.206 }, 0.01)
  camera:set { distance = 6, pitch = 1.2 }
  kit.run(vt, 1)
  within(vt.view().position.y, 0.2, 1)
  within(vt.view().position.z, 1.2, 6)
end)

test("a long delay shows samples that late, through a teleport, a shift and a save", function(vt)
  local ghost, twin = vt.target "ghost", vt.new()
  ghost.delay = 5
  local function play(world, seconds, offset)
    local function move(time) world.target("ghost"):sample(time, vt.vec3(time, math.sin(9 * time), 0) + offset) end
    kit.run(world, seconds, { move = move })
    local then_ = world.time() - 5
    close(world.target("ghost").position, vt.vec3(then_, math.sin(9 * then_), 0) + offset)
  end
  play(vt, 7, { 0, 0, 0 })
  ghost:teleport(ghost.position + { 0, 0, 30 })
  play(vt, 2, { 0, 0, 30 })
  vt.shift_origin { 0, 8, 0 }
  assert(twin.restore(vt.save()))
  play(vt, 2, { 0, 8, 30 })
  play(twin, 2, { 0, 0, 30 })
  kit.raises(function()
    for tick = 1, 5000 do ghost:sample(vt.time() + tick / 2000, { 0, 0, 0 }) end
  end, "4096 samples")
end)

test("a chain of providers is refused past 64 from either end, or when two are joined, and not once it is cut", function(vt)
  local chain = {}
  for i = 1, 100 do chain[i] = vt.Offset {} end
  for i = 1, 63 do chain[i].source = chain[i + 1] end
  kit.raises(function() chain[64].source = chain[65] end, "64 deep")
  for i = 99, 65, -1 do chain[i].source = chain[i + 1] end
  chain[20].source = nil
  kit.raises(function() chain[64].source = chain[65] end, "64 deep")
  chain[40].source = nil
  chain[64].source = chain[65]
  chain[100]:set { source = vt.vec3(1, 2, 3) }
  close(chain[41].transform.position, { 1, 2, 3 })
end)

test("a FrameGroup centres its group and fills its share, under a shifted lens and in either projection", function(vt)
  local group = vt.Group { members = { { target = kit.put(vt, "a", { 3, 1, -20 }), radius = 2 } } }
  for _, height in ipairs { 0, 10 } do
    for _, shift in ipairs { 0, 0.2 } do
      local framing = vt.FrameGroup { group = group, fill = 0.5 }
      vt.camera(vt.FixedCamera { ortho_height = height, shift_x = shift, shift_y = -shift / 2, modifiers = { framing } })
      vt.step(0.1)
      local x, y = vt.view():project { 3, 1, -20 }
      close({ x, y, 0 }, { 640, 360, 0 }, 0.1)
      if height > 0 then close(vt.view().ortho_height, 8) end
    end
  end
end)

test("a FlexiCam that looks high over its target keeps its boom under a low ceiling", function(vt)
  vt.add_box({ -20, 2.5, -20 }, { 20, 3, 20 })
  local player = kit.put(vt, "player", { 0, 0, 0 })
  vt.camera(vt.FlexiCam { target = player, offset = { 0, 2, 5 }, look_offset = { 0, 4, 0 }, collide = true })
  kit.run(vt, 0.5)
  close(vt.view().position, { 0, 2, 5 })
end)

test("a FrameGroup's box centres the edges of members of unlike sizes", function(vt)
  local members = {
    { target = kit.put(vt, "giant", { -4, 0, -20 }), radius = 3 },
    { target = kit.put(vt, "rat", { 4, 0, -20 }), radius = 1 },
  }
  local framing = vt.FrameGroup { group = vt.Group { members = members }, shape = "box" }
  vt.camera(vt.FixedCamera { ortho_height = 10, modifiers = { framing } })
  vt.step(0.1)
  close(vt.view():project { -7, 0, -20 } + vt.view():project { 5, 0, -20 }, 1280, 0.2)
end)
