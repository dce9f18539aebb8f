-- What each stage of a frame hands on to the next.
local kit = require "kit"
local test, close, equal, within = kit.test, kit.close, kit.equal, kit.within
local CLEAR = 0.206 -- the default radius, and the skin

local function nudge(vt, by, stage)
  local Nudge = vt.define_modifier("Nudge", {
    properties = { stage = stage },
    update = function(_, pose) return vt.transform(pose.position + by, pose.rotation) end,
  })
  return Nudge {}
end

test("an early modifier's move is boomed, and a late one's is swept", function(first)
  for stage, want in pairs { early = { 2 - CLEAR, 1.7, 2 - CLEAR }, late = { 2 - CLEAR, 1.7, 4 } } do
    local vt = first.new()
    vt.add_box({ 2, -9, -9 }, { 3, 9, 9 })
    kit.put(vt, "player", { 0, 0, 0 })
    vt.camera().modifiers = { nudge(vt, { 4, 0, 0 }, stage) }
    kit.run(vt, 0.1)
    close(vt.view().position, want, 0.002)
  end
end)

test("Compose keeps its target in place after a pull-in and after a late modifier", function(vt)
  local enemy = kit.put(vt, "enemy", { 2, 2.5, -3 })
  vt.add_box({ -9, -9, 1 }, { 9, 9, 2 })
  kit.put(vt, "player", { 0, 0, 0 })
  local compose = vt.Compose { target = enemy, screen = { 0.25, 0.4 } }
  for _, modifiers in ipairs { { compose }, { compose, nudge(vt, { -1, 1, 0 }, "late") } } do
    vt.camera().modifiers = modifiers
    kit.run(vt, 0.1)
    local x, y = vt.view():project(enemy.position)
    close({ x, y, vt.view().transform.right.y }, { 320, 288, 0 }, 0.1)
    within(vt.view().position.z, 0, 1 - CLEAR + 1e-3)
  end
end)

test("FrameGroup widens the lens when a wall stops its dolly, and the near plane stays clear", function(first)
  for _, stage in ipairs { "early", "late" } do
    local vt = first.new()
    vt.add_box({ -99, -99, 6 }, { 99, 99, 7 })
    local group = vt.Group { members = { { target = vt.vec3(0, 0, 0), radius = 5 } } }
    local framing = vt.FrameGroup { group = group, fill = 1, stage = stage }
    vt.camera(vt.FixedCamera { position = { 0, 0, 5.5 }, modifiers = { framing } })
    kit.run(vt, 0.1)
    local view = vt.view()
    close(view.position, { 0, 0, 6 - CLEAR }, 0.003)
    close(view.fov, 2 * math.asin(5 / view.position.z))
    local half = math.tan(view.fov / 2)
    close(view.near_clip * math.sqrt(1 + half ^ 2 * (1 + (16 / 9) ^ 2)), 0.2)
  end
end)

test("Confine holds after a late modifier", function(vt)
  vt.camera(vt.FreeCamera { modifiers = { vt.Confine { max = { 9, 1, 9 } }, nudge(vt, { 2, 3, 0 }, "late") } })
  vt.step(0)
  close(vt.view().position, { 2, 1, 0 })
end)

test("a FlexiCam's boom starts over its target, and it still faces what it looks at", function(vt)
  vt.add_box({ -9, -9, 2 }, { 9, 9, 3 })
  vt.add_box({ -9, -9, -3 }, { 9, 9, -2 })
  vt.camera(vt.FlexiCam { target = kit.put(vt, "car", { 0, 0, 0 }), offset = { 0, 6, 5 }, look_offset = { 0, 1, -8 } })
  vt.step(0)
  close(vt.view().position, { 0, 3 - CLEAR, 2 - CLEAR })
  close({ vt.view():project { 0, 1, -8 } }, { 640, 360, vt.view().position:distance { 0, 1, -8 } }, 0.05)
end)

test("a modifier whose target has gone holds its effect, until the target is set to nil", function(vt)
  local enemy = kit.put(vt, "enemy", { 5, 0, -5 })
  local Toward = vt.define_modifier("Toward", {
    properties = { target = vt.provider },
    update = function(self, pose) return vt.transform(pose.position + { 0, self.target.position.x, 0 }, pose.rotation) end,
  })
  local compose, toward = vt.Compose { target = enemy }, Toward { target = enemy }
  vt.camera(vt.FreeCamera { modifiers = { compose, toward } })
  kit.run(vt, 0.1)
  enemy:destroy()
  vt.camera().position = { 0.1, 0, 0 }
  equal(kit.cuts(vt, 1), 0)
  close({ vt.view().transform.yaw, vt.view().position.x, vt.view().position.y }, { -math.pi / 4, 0.1, 5 })
  compose.target, toward.target = nil, nil
  vt.step(0)
  close({ vt.view().transform.yaw, vt.view().position.y, 0 }, { 0, 0, 0 })
end)

test("shake is swept", function(vt)
  vt.add_box({ -9, 2, -9 }, { 9, 3, 9 })
  kit.put(vt, "player", { 0, 0, 0 })
  local function highest()
    local top = 0
    kit.run(vt, 2, { look = function() top = math.max(top, vt.view().position.y) end })
    return top
  end
  vt.impulse { strength = { 0, 2, 0 } }
  close(highest(), 2 - CLEAR)
  vt.camera().modifiers = { vt.Noise { position = { 0, 2, 0 }, frequency = 5 } }
  close(highest(), 2 - CLEAR)
end)

test("a Camera2D holds its bounds and its grid on the shaken picture", function(vt)
  vt.camera(vt.Camera2D { x = 640, y = 900, bounds = { 0, 0, 5000, 5000 }, pixel_snap = true })
  vt.impulse { strength = { -9.3, 4.4, 0 } }
  local furthest = 0
  kit.run(vt, 0.3, {
    look = function()
      local eye = vt.view().position
      within(eye.x, 640, 650)
      equal(eye.y, math.floor(eye.y))
      furthest = math.max(furthest, math.abs(eye.y - 900))
    end,
  })
  within(furthest, 2, 5)
end)

test("a class in Lua sets the subject, shake and any lens value, and has the last word", function(vt)
  local kept
  local Rig = vt.define_camera("Rig", {
    update = function(_, _, _, shot)
      shot.subject, shot.shake, shot.far_clip, kept = { 1, 2, 3 }, { 0.5, 0, 0 }, 77, shot
      return vt.vec3(0, 0, 0.25)
    end,
    on_publish = function(_, pose, alone) return vt.transform { 0, alone and 1 or 2, 0 } * pose end,
  })
  local Macro = vt.define_modifier("Macro", {
    update = function(_, pose, _, _, _, shot)
      shot.near_clip, shot.shake_turn = shot.far_clip / 100, { 0, shot.subject.x / 10, 0 }
      return pose
    end,
  })
  vt.camera(Rig { modifiers = { Macro {} } })
  vt.step(0)
  local view = vt.view()
  close(vt.camera().subject, { 1, 2, 3 })
  close(view.steady.position, { 0, 0, 0.25 })
  close(view.position, { 0.5, 1, 0.25 })
  close({ view.near_clip, view.far_clip, view.transform.yaw }, { 0.77, 77, 0.1 })
  kit.raises(function() return kept.fov end, "only during the update")
end)

test("a class in Lua takes a match as its own, and runs on a Sequence's time", function(vt)
  local Rig = vt.define_camera("Rig", {
    properties = { place = vt.property { type = "point" }, time = 0 },
    update = function(self) return self.place + { self.time, 0, 0 } end,
    on_match = function(self, pose) self.place = pose.position end,
    on_seek = function(self, time) self.time = time end,
  })
  local rig = Rig {}
  rig:match { 0, 4, 0 }
  vt.Sequence({ shots = { { camera = vt.FreeCamera {}, duration = 2 }, { camera = rig, duration = 9 } } }):play(5)
  rig:snap()
  kit.run(vt, 1)
  close(vt.view().position, { 4, 4, 0 })
end)

test("a view that shows a view has its lens", function(vt)
  vt.camera(vt.FreeCamera { near_clip = 0.7 })
  local copy = vt.View { camera = vt.view() }
  kit.run(vt, 0.1)
  close(copy.near_clip, 0.7)
end)

for _, ride in ipairs { { 0, 0, -9 }, { 0, 0, -90 }, { 0, -12, 0 } } do
  for _, way in ipairs { "blend", "match" } do
    test(("a %s stays inside a cabin that moves at %d, %d, %d"):format(way, table.unpack(ride)), function(vt)
      local walls = { vt.add_box({ -9, -1, 1.5 }, { 9, 5, 1.6 }), vt.add_box({ -9, 2.2, -9 }, { 9, 2.3, 9 }) }
      local player, origin = vt.target "player", nil
      local function move(time)
        origin = vt.vec3(ride) * time
        player.position = origin + { 0, 0, 0.2 * math.sin(3 * time) }
        for _, wall in ipairs(walls) do
          wall.transform = vt.transform(origin)
        end
      end
      vt.direction_cursor().pitch = -0.3
      kit.run(vt, 0.5, { move = move, fps = 30 })
      local camera = vt.CursorCamera { target = player, shoulder = 2 }
      if way == "match" then camera:match(vt.view()) end
      vt.camera(camera, way == "blend" and 1 or nil)
      local function look()
        local eye = vt.view().position - origin
        within(eye.z, 0.5, 1.3)
        within(eye.y, 1.7, 2)
      end
      equal(kit.cuts(vt, 2, { move = move, fps = 30, look = look }), 0)
    end)
  end
end

test("the boom eases out at recover_half_life, and a save keeps its place", function(vt)
  local wall = vt.add_box({ -9, -9, 1 + CLEAR }, { 9, 9, 2 })
  kit.put(vt, "player", { 0, 0, 0 })
  vt.camera().recover_half_life = 0.5
  kit.run(vt, 0.1)
  wall:destroy()
  kit.run(vt, 0.5)
  close(vt.camera().boom_length, 4 - 3 / 2)
  local save = vt.save()
  kit.run(vt, 3)
  assert(vt.restore(save))
  kit.run(vt, 0.5)
  close(vt.camera().boom_length, 4 - 3 / 4)
end)

test("a match from rest halves its gap in settle_half_life", function(vt)
  vt.camera(vt.FreeCamera { fov = 1 })
  kit.run(vt, 0.1)
  local camera = vt.FixedCamera { position = { 8, 0, 0 }, fov = 0.5, settle_half_life = 0.5 }
  camera:match(vt.view())
  vt.camera(camera)
  kit.run(vt, 0.5)
  close({ vt.view().position.x, vt.view().fov, 0 }, { 4, 0.75, 0 })
end)

for curve, weight in pairs { linear = 0.25, smooth = 5 / 32, ease_in = 1 / 16, ease_out = 7 / 16, smoother = 53 / 512 } do
  test("a quarter of the way through a " .. curve .. " blend, every channel has its weight", function(vt)
    vt.camera(vt.FreeCamera { fov = 1, near_clip = 1, far_clip = 100, ortho_height = 10 })
    vt.step(0)
    local goal = { position = { 1, 0, 0 }, yaw = 1, fov = 2, near_clip = 2, far_clip = 101, ortho_height = 11 }
    vt.camera(vt.FreeCamera(goal), { duration = 4, curve = curve })
    kit.run(vt, 1)
    local view = vt.view()
    for _, got in ipairs {
      view.position.x,
      view.transform.yaw,
      view.fov - 1,
      view.near_clip - 1,
      view.far_clip - 100,
      view.ortho_height - 10,
    } do
      close(got, weight, 1e-4)
    end
  end)
end

test("a group's teleport leaves out a member with no weight", function(vt)
  local hero, idle = kit.put(vt, "hero", { 0, 0, 0 }), kit.put(vt, "idle", { 5, 0, 0 })
  local group = vt.Group { members = { { target = hero }, { target = idle, weight = 0 } } }
  vt.camera(vt.FlexiCam { target = group, half_life = 1 })
  kit.run(vt, 0.1)
  local before = vt.view().position
  hero:teleport { 100, 0, 0 }
  vt.step(0.01)
  kit.close(vt.view().position, before + { 100, 0, 0 })
end)
