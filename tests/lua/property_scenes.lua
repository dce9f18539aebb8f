-- A scene for each class, in which each of its properties can show what it does.
--
-- A scene has `use(vt, object)`, which puts the object to work and may give a function that reads more results;
-- `setups`, each of which is a function from `vt` to the settings to start from; `values`, which gives other values
-- to try where a property's type does not suggest one; and `make`, for a class that has no constructor.
local scenes = {}

local function player(vt) return vt.target "player" end
local function other(vt) return vt.target "other" end
local function fixed(vt, x) return vt.FixedCamera { position = { x, 3, 9 }, look_at = player(vt) } end
local function on_player(vt) return { target = player(vt) } end

--- A setup that films the player, with these settings too.
local function on_player_with(settings)
  return function(vt)
    local all = on_player(vt)
    for name, value in pairs(settings) do
      all[name] = value
    end
    return all
  end
end

local function with(settings)
  return function() return settings end
end

local function show(vt, camera) vt.camera(camera) end

local function camera(name, setups, values) scenes[name] = { use = show, setups = setups, values = values } end

local function keys(vt) return { { 0, vt.vec3(0, 5, 0) }, { 1, vt.vec3(9, 5, 0) }, { 2, vt.vec3(9, 5, 4) } } end
local function other_keys(vt) return { keys = { { 0, vt.vec3(1, 2, 3) } } } end

local function rail(vt, height)
  return vt.Path { points = { { -9, height, 6 }, { -3, height, 8 }, { 4, height, 5 }, { 9, height, -9 } } }
end

-- Cameras

scenes.Camera = {
  make = function(vt, settings) return vt.CursorCamera(settings) end,
  setups = {
    on_player,
    on_player_with { foresight = 0.45 },
    on_player_with { fit = "horizontal" },
    on_player_with { occluder_time = 1 },
    function(vt) return { target = player(vt), focus = other(vt) } end,
    on_player_with { half_life = 0.5 },
  },
  use = function(vt, shown)
    vt.view():set { width = 900, height = 700 }
    vt.camera(shown)
    vt.after(5, function() vt.camera(fixed(vt, 0)) end)
    vt.after(6, function() vt.camera(shown) end)
    vt.after(7, function() shown:match(vt.transform { 0, 9, 0 }) end)
  end,
  values = function(vt)
    return { modifiers = { vt.Noise { position = { 1, 1, 1 } } }, values = { glow = 1 }, ignore = { other(vt) } }
  end,
}

camera("CursorCamera", { on_player, on_player_with { half_life = 0.5, shoulder = 0.5 } })
local function locked_on_one_who_dies(vt)
  local foe = vt.Offset { source = vt.target "other" }
  vt.after(6, function() foe:destroy() end)
  return { target = player(vt), lock = foe }
end

camera("FollowCamera", { on_player, locked_on_one_who_dies }, with { rings = { { -1, 9, 1 }, { 0.5, 2, 0.7 } } })
camera("FlexiCam", { on_player })
camera("FixedCamera", { with {}, function(vt) return { look_at = player(vt) } end })
camera("FreeCamera", { with {} })
camera("OrbitCamera", { with {}, with { ortho_height = 10 } }, with { min_point = { 5, 5, 5 }, max_point = { -5, -5, -5 } })
camera("TrackingCamera", { on_player })
camera("ThirdPersonCamera", { on_player })
camera("ChaseCamera", { on_player })
camera("AnimatedCamera", { function(vt) return { keys = keys(vt) } end }, other_keys)

camera("PathCamera", {
  function(vt) return { path = rail(vt, 3), speed = 3, look_at = player(vt) } end,
  function(vt) return { path = rail(vt, 3), follow = player(vt) } end,
}, function(vt) return { path = rail(vt, 5) } end)

camera("TwoShotCamera", { function(vt) return { a = player(vt), b = vt.target "third" } end })

camera("ShotCamera", {
  function(vt) return { subject = player(vt) } end,
  function(vt) return { subject = player(vt), over = vt.target "third" } end,
})

camera("Mix", {
  function(vt) return { cameras = { vt.CursorCamera(on_player(vt)), vt.FlexiCam(on_player(vt)) } } end,
}, function(vt) return { cameras = { fixed(vt, 0) }, weights = { 1, 5 } } end)

scenes.RemoteCamera = {
  setups = { with {} },
  use = function(vt, remote)
    local sender = vt.View { camera = fixed(vt, 0) }
    vt.camera(remote)
    vt.every(0.05, function() remote:receive(sender:pack()) end)
  end,
}

-- 2D

local ROOM = { -900, -500, 900, 500 }

scenes.Camera2D = {
  setups = { with { x = 0.3 }, with { bounds = { 0, 0, 300, 200 } }, with { bounds = ROOM } },
  use = function(vt, flat)
    vt.camera(flat)
    vt.after(1, function() flat:fling(300, 100) end)
    vt.after(4, function() flat.bounds = flat.bounds and { 2000, 0, 4000, 2000 } end)
  end,
  values = function(vt)
    return {
      bounds = { 500, 500, 3000, 3000 },
      bounds_polygon = { { 500, 500 }, { 9000, 500 }, { 500, 9000 } },
      pixel_art = { 320, 180 },
      controls = { vt.KeyControls {} },
    }
  end,
}

--- It has a rival of priority 14, so that its own can matter.
local function steer(vt, control)
  local rival = vt.FollowControls { target = other(vt), priority = 14 }
  vt.camera(vt.Camera2D { zoom = 2, controls = { control, rival } })
  vt.after(1.05, function() rival.active = false end) -- it would outrank a fling
  vt.after(1.3, function() rival.active = true end)
end

scenes.Control = { make = function(vt, settings) return vt.KeyControls(settings) end, setups = { with {} }, use = steer }
scenes.DragControls = { setups = { with {} }, use = steer }
scenes.KeyControls = { setups = { with {} }, use = steer }
scenes.EdgeControls = { setups = { with {} }, use = steer }
scenes.FollowControls = {
  setups = { on_player },
  use = function(vt, control) vt.camera(vt.Camera2D { zoom = 9, controls = { control, vt.KeyControls {} } }) end,
}

-- Modifiers

local function modify(vt, modifier) vt.camera(vt.FixedCamera { position = { 2, 3, 9 }, modifiers = { modifier } }) end

local function modifier(name, setups, values) scenes[name] = { use = modify, setups = setups, values = values } end

local function group_of(vt, name) return vt.Group { members = { { target = player(vt), radius = 1 }, { target = vt.target(name) } } } end

scenes.Modifier = {
  make = function(vt, settings) return vt.Confine(settings) end,
  setups = { with { max = { 99, 1, 99 } } },
  use = function(vt, confine) vt.camera(vt.CursorCamera { target = player(vt), modifiers = { confine } }) end,
}

modifier("Compose", { on_player, on_player_with { half_life = 1 } }, with { limit = { 0.01, 0.01 } })
modifier("Confine", { with {}, with { max = { 1, 99, 99 } } }, function(vt)
  return { min = { 5, 5, 5 }, max = { 0, 0, 0 }, polygon = { { 5, 0 }, { 9, 0 }, { 9, 4 } }, volume = vt.Volume {} }
end)
modifier("Noise", { with { position = { 1, 1, 1 } }, with { preset = "calm" } })

modifier("FrameGroup", {
  function(vt) return { group = group_of(vt, "third") } end,
  function(vt) return { group = group_of(vt, "third"), mode = "zoom" } end,
  function(vt) return { group = group_of(vt, "third"), max_distance = 3 } end,
}, function(vt) return { group = group_of(vt, "other") } end)

modifier("Split", { function(vt) return { target = player(vt), other = vt.target "third" } end })

-- Providers

local function provider(name, setups, values)
  local function use(_, object)
    return function() return object.transform:unpack() end
  end
  scenes[name] = { use = use, setups = setups, values = values }
end

provider("Offset", { function(vt) return { source = player(vt) } end })
provider("Inverse", { function(vt) return { source = player(vt) } end })
provider("Product", { function(vt) return { a = player(vt), b = vt.target "third" } end })
provider("LookAt", { function(vt) return { from = player(vt), to = vt.target "third" } end })
provider("Animation", { function(vt) return { keys = keys(vt) } end }, other_keys)
provider("Group", { with {} }, function(vt) return { members = { { target = player(vt) } } } end)

scenes.Path = {
  setups = { function(vt) return { points = rail(vt, 3).points } end },
  use = function(vt, path) vt.camera(vt.PathCamera { path = path, speed = 6 }) end,
  values = function(vt) return { points = rail(vt, 5).points, rolls = { 0, 0.2, 0.4, 0 } } end,
}

scenes.Target = {
  make = function(vt, settings)
    vt.target("rider"):set(settings)
    return vt.target "rider"
  end,
  setups = { with { position = { 0, 0, 0 } }, with { delay = 0.02 } },
  use = function(vt, target)
    vt.camera(vt.FollowCamera { target = target })
    if target.delay > 0 then vt.every(0.05, function() target:sample(vt.time(), other(vt).position) end) end
  end,
}

scenes.Collider = {
  make = function(vt, settings)
    local wall = vt.add_box({ -20, 0, 1 }, { 20, 9, 2 })
    wall:set(settings)
    return wall
  end,
  setups = { with {} },
  use = function(vt) vt.camera(vt.CursorCamera { target = player(vt), collide_mask = 1 }) end,
  values = function(vt) return { body = player(vt) } end,
}

-- Views and cursors

scenes.View = {
  make = function(vt, settings)
    vt.view():set(settings)
    return vt.view()
  end,
  setups = { with {}, with { first_person = true } },
  use = function(vt, view)
    local second = vt.View { devices = { 1 } }
    view.control = view.control or player(vt)
    view.camera = view.camera or vt.CursorCamera { target = player(vt), distance = 1 }
    view.direction_cursor.recentre = true
    vt.after(3, function() vt.impulse { channel = 4 } end)
    vt.after(7, function() view:activate(fixed(vt, 2)) end)
    vt.after(4, function() view:activate(vt.FixedCamera { position = { 0, 1, -30 }, look_at = player(vt), collide = true }, 2) end)
    return function()
      return view.control_opacity, #view.occluders, #view:interests(), second.direction_cursor.yaw, view:project { 1, 2, -9 }
    end
  end,
  values = function(vt)
    return {
      camera = fixed(vt, 4),
      control = other(vt),
      cursor = vt.mouse_cursor(),
      devices = { 1 },
      always_interested = { vt.target "third" },
      modifiers = { vt.Noise { position = 1 } },
      blends = { { blend = 1 } },
    }
  end,
}

scenes.DirectionCursor = {
  make = function(vt, settings)
    vt.direction_cursor():set(settings)
    return vt.direction_cursor()
  end,
  setups = {
    with {},
    with { recentre = true },
    with { gyro_sensitivity = 1, assist_friction = 0.5 },
    function(vt) return { assist_targets = { vt.target "other", vt.target "third" }, assist_radius = 30, assist_friction = 0.5 } end,
  },
  values = function(vt) return { assist_targets = { vt.target "player" } } end,
  use = function(vt)
    vt.view().control = player(vt)
    vt.camera(vt.CursorCamera { target = player(vt), fov = 0.5 })
  end,
}

scenes.MouseCursor = {
  make = function(vt, settings)
    vt.mouse_cursor():set(settings)
    return vt.mouse_cursor()
  end,
  setups = { with {} },
  use = function(vt, pointer)
    vt.set_cursor(pointer)
    return function() return select(2, vt.view():ray(pointer.x, pointer.y)):unpack() end
  end,
}

scenes.Impulse = {
  setups = { with { duration = 2 }, function(vt) return { duration = 2, position = vt.target "third", radius = 50 } end },
  use = function(vt)
    vt.view().channel_mask = 1
    vt.camera(fixed(vt, 0))
  end,
  values = function(vt) return { view = vt.View {} } end,
}

-- Directors

local function director(name, setups, values, use)
  local function all_values(vt)
    local all = values(vt)
    all.view, all.blend, all.blend_out = vt.View {}, 1, 1
    return all
  end
  local function use_it(vt, object)
    vt.view().control = player(vt)
    vt.camera(fixed(vt, -7))
    for second = 1, 6 do
      vt.after(second, function() vt.params.mood = second % 2 == 1 and "calm" or nil end)
    end
    if use then use(vt, object) end
  end
  scenes[name] = { use = use_it, setups = setups, values = all_values }
end

local function by_priority(vt)
  return { cameras = { { camera = fixed(vt, 0) }, { camera = fixed(vt, 5), priority = 1, when = "mood" } } }
end

local function one_camera(vt) return { cameras = { { camera = fixed(vt, 8) } } } end

director("PriorityDirector", { by_priority }, one_camera)
director("Behaviour", { function(vt) return { cameras = by_priority(vt).cameras, delay = 0.495 } end }, with {})
scenes.Behaviour.make = function(vt, settings) return vt.PriorityDirector(settings) end

director("StateDirector", {
  function(vt) return { cameras = { calm = fixed(vt, 0), angry = fixed(vt, 5) } } end,
  function(vt) return { cameras = { calm = fixed(vt, 0), angry = fixed(vt, 5) }, state = "calm" } end,
}, function(vt)
  return { cameras = { angry = fixed(vt, 8) }, state = "angry", param = "mood", blends = { { blend = 1 } } }
end, function(vt, states)
  vt.after(2, function() states.state = "angry" end)
  vt.after(2.5, function() states.state = "calm" end)
end)

director("RegionDirector", {
  function(vt) return { regions = { { camera = fixed(vt, 0), centre = { 0, 0, 0 }, radius = 3 } }, default = fixed(vt, 5) } end,
}, function(vt) return { regions = {}, default = fixed(vt, 8) } end)

director("ClearShotDirector", {
  function(vt)
    local behind_the_wall = vt.FixedCamera { position = { 0, 1, -20 } }
    return { cameras = { { camera = fixed(vt, -3), priority = 1 }, { camera = behind_the_wall }, { camera = fixed(vt, 9) } } }
  end,
  function(vt) return { mask = 0, cameras = { { camera = fixed(vt, 30) }, { camera = fixed(vt, -3) } } } end,
}, one_camera)

local function talkers(vt)
  local list = {}
  for index, name in ipairs { "ann", "bob", "cat" } do
    list[index] = vt.target(name)
    list[index].position = { 1.5 * index, 0, index % 2 * 1.5 }
  end
  return list
end

local function remember(vt, settings)
  return vt.History(settings or { targets = { player(vt), other(vt), vt.target "third" } })
end

scenes.History = {
  setups = { function(vt) return { targets = { player(vt) } } end },
  values = function(vt) return { targets = { other(vt) } } end,
  use = function(_, history)
    return function() return history.oldest, tostring(history:ghost(history.targets[1]).position) end
  end,
}

local function replay_of(more)
  return function(vt)
    local settings = { history = remember(vt), subject = player(vt), max_duration = 3 }
    for name, value in pairs(more) do
      settings[name] = value
    end
    return settings
  end
end

scenes.ReplayDirector = {
  setups = { replay_of {}, replay_of { seed = 3, min_duration = 0.5 } },
  values = function(vt)
    local blend = { duration = 1 }
    return {
      history = remember(vt, { targets = { player(vt) }, seconds = 3 }),
      subject = other(vt),
      other = vt.target "third",
      spots = { { 0, 5, -6 } },
      view = vt.View {},
      after = fixed(vt, 2),
      blend = blend,
      blend_out = blend,
      collide_mask = 0,
    }
  end,
  use = function(vt, replay)
    vt.camera(fixed(vt, 0))
    vt.add_box({ -40, 0, -2.2 }, { 40, 9, -2 })
    vt.after(3.5, function() replay:play(replay.history.oldest, replay.history.newest) end)
    return function() return replay.speed end
  end,
}

scenes.ReplayCamera = {
  setups = { with {} },
  make = function(vt, settings)
    local replay = vt.ReplayDirector(replay_of {}(vt))
    replay.camera:set(settings)
    replay.camera.modifiers = { vt.Noise { rotation = 0.1 } }
    return replay
  end,
  use = scenes.ReplayDirector.use,
}

director("DialogueDirector", {
  function(vt) return { actors = talkers(vt), speaker = vt.target "ann" } end,
  function(vt)
    local actors = talkers(vt)
    local feet = actors[1].position
    vt.add_box(feet + vt.vec3(-9, 0, 0.4), feet + vt.vec3(9, 4, 0.5))
    vt.add_box(feet + vt.vec3(-9, 0, -0.5), feet + vt.vec3(9, 4, -0.4))
    return { actors = actors, speaker = actors[1] }
  end,
}, function(vt)
  local ann, bob, cat = table.unpack(talkers(vt))
  return {
    actors = { ann, cat },
    heights = { 1, 2.5 },
    speaker = bob,
    listener = cat,
    weights = { establishing = 0, two_shot = 0, over_shoulder = 0 },
  }
end, function(vt, talk)
  vt.after(2.2, function() talk.speaker = vt.target "cat" end)
  vt.after(6, function() talk.speaker = nil end)
end)

director("Sequence", {
  function(vt) return { shots = { { camera = fixed(vt, 0), duration = 1 }, { camera = fixed(vt, 5), duration = 2 } } } end,
}, function(vt)
  return { shots = { { camera = fixed(vt, 8), duration = 1 } }, after = fixed(vt, 3) }
end, function(vt, sequence)
  vt.after(1, function() sequence:play(sequence.time) end)
end)

-- Layers

scenes.Layer = {
  setups = {
    with { add = { fov = 0.2 }, when = "wide" },
    function(vt) return { add = { fov = 0.2 }, volume = vt.Volume { radius = 1, fade = 5 } } end,
    function(vt) return { camera = vt.FixedCamera { name = "shown" }, set = { position = { 1, 2, 3 } } } end,
  },
  use = function(vt)
    vt.camera(vt.find "shown" or fixed(vt, 0))
    vt.Layer { scale = { fov = 1.2 } }
    vt.after(2, function() vt.params.wide = true end)
    vt.after(5, function() vt.params.wide = false end)
  end,
  values = function(vt)
    local terms = { dutch = 0.1 }
    return {
      camera = fixed(vt, 1),
      view = vt.View {},
      set = terms,
      scale = { fov = 0.5 },
      add = terms,
      when = "never",
      volume = vt.Volume {},
    }
  end,
}

scenes.Volume = {
  setups = { with { fade = 5 } },
  use = function(vt, volume)
    return function() return volume:weight_at(player(vt).position) end
  end,
}

return scenes
