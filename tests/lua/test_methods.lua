-- What all methods share: their listing, their checks, blends, and the rule for reloads.
local kit = require "kit"
local test, close, equal, raises = kit.test, kit.close, kit.equal, kit.raises

local function named(list, name)
  for _, item in ipairs(list) do
    if item.name == name then return item end
  end
end

test("a class lists its own and its bases' methods, with their arguments, options and results", function(vt)
  local fit = named(vt.methods "OrbitCamera", "fit_box")
  equal(#fit.arguments, 3)
  equal(("%s %s %s"):format(fit.arguments[1].name, fit.arguments[1].type, fit.arguments[1].optional), "min point false")
  equal(("%s %s %s"):format(fit.arguments[3].name, fit.arguments[3].type, fit.arguments[3].optional), "padding number true")
  assert(named(vt.methods(vt.FreeCamera {}), "match") and named(vt.methods "KeyControls", "is_down"))
  assert(not named(vt.methods "FreeCamera", "fit_box") and not named(vt.methods "Target", "is_down"))
  equal(named(named(vt.methods "View", "activate").arguments[2].options, "curve").default, "smooth")
  equal(named(vt.methods "View", "ray").results[2].name, "direction")
  raises(function() vt.methods "Veiw" end, "'View'")
end)

test("every method refuses a wrong first argument by name, and an object of another class", function(vt)
  local objects = { vt.view(), vt.target "player", vt.direction_cursor(), vt.OrbitCamera {}, vt.Camera2D {}, vt.Sequence {}, vt.Path {} }
  for _, object in ipairs(objects) do
    for _, method in ipairs((vt.methods(object))) do
      local first = method.arguments[1]
      if first and not first.bytes and first.type ~= "object" then
        local half_life = method.name == "ease" and 1 or nil
        raises(function() object[method.name](object, true, half_life) end, object.class .. "." .. method.name, first.name)
      end
      if not named(vt.methods "Noise", method.name) and not method.receives then
        raises(function() object[method.name](vt.Noise {}) end, method.name, "got a Noise")
      end
    end
  end
end)

test("arguments may be what Lua's own functions take", function(vt)
  local flat, hero = vt.Camera2D {}, vt.target "player"
  flat:move_by("3", 4, "more")
  close({ flat.x, flat.y, 0 }, { 3, 4, 0 })
  hero:teleport(setmetatable({ name = "door" }, { __index = { x = 1, y = 2, z = 3 } }))
  close(hero.position, { 1, 2, 3 })
  vt.view():activate({ 4, 5, 6 }, false)
  vt.step(0)
  close(vt.view().position, { 4, 5, 6 })
  vt.add_box({ 0, 0, -9 }, { 9, 9, -8 }).layer = 4
  equal(select("#", vt.view():aim { mask = ~4 }), 1)
  equal(select("#", vt.view():aim { mask = ~2 }), 3)
  raises(function() flat:zoom_by(1, 5) end, "sy")
end)

test("views, directors and Sequences refuse the same blends", function(vt)
  local camera = vt.FreeCamera {}
  for word, blend in pairs {
    ["end at 1"] = { curve = function(t) return t / 2 end },
    ["-10 to 10"] = { curve = function(t) return t == 0.5 and 11 or t end },
    ["start at 0"] = { curve = { 0.5, 1 } },
    ["samples"] = { curve = { 1 } },
    ["'duration'"] = { duraton = 1 },
    ["max_speed"] = { max_speed = -1 },
    ["duration"] = -1,
  } do
    raises(function() vt.camera(camera, blend) end, "blend", word)
    raises(function() vt.PriorityDirector { blend = blend } end, "blend", word)
    raises(function() vt.StateDirector { blends = { { blend = blend } } } end, "blend", word)
    raises(function() vt.Sequence { shots = { { camera = camera, duration = 1, blend = blend } } } end, "blend", word)
    raises(function() vt.Sequence { blend_out = blend } end, "blend_out", word)
  end
end)

test("a curve may be a list of weights, for a view or a director", function(first)
  for _, is_directed in ipairs { false, true } do
    local vt, blend = first.new(), { duration = 1, curve = { 0, 0.8, 1 } }
    local near, far = vt.FixedCamera {}, vt.FixedCamera { position = { 10, 0, 0 } }
    local director = is_directed and vt.StateDirector { cameras = { near, far }, state = 1, blend = blend }
    vt.camera(near)
    vt.step(0)
    if director then director.state = 2 else vt.camera(far, blend) end
    vt.step(0)
    vt.step(0.25)
    close(vt.view().position, { 4, 0, 0 })
  end
end)

local function reloaded(vt, script, text)
  kit.script(text .. " return {}")
  assert(script:reload())
  vt.step(0)
end

test("a reload runs a call at the top level again only if it was edited", function(vt)
  local MAP = 'local map = vt.Camera2D { name = "map" } '
  local script = assert(vt.load(kit.script(MAP .. "map:move_by(100, 0) map:move_by(100, 0) return {}")))
  local map = vt.find "map"
  reloaded(vt, script, MAP .. "map:move_by(100, 0) map:move_by(100, 0)")
  equal(map.x, 200)
  reloaded(vt, script, MAP .. "map:move_by(7, 0) map:move_by(100, 0) map:move_by(100, 0) map:move_by(100, 0)")
  equal(map.x, 307)

  kit.script(MAP .. "map:move_by(7, 0) map:move_by(1000, 0) error 'broken'")
  assert(not script:reload())
  reloaded(vt, script, MAP .. "map:move_by(7, 0) map:move_by(1000, 0)")
  equal(map.x, 1307)
  assert(script:restart())
  equal(vt.find("map").x, 1007)
end)

test("a restart runs every call, on the host's objects too", function(vt)
  local script = assert(vt.load(kit.script 'vt.target("player"):teleport { 5, 0, 0 } return {}'))
  kit.put(vt, "player", { 9, 0, 0 })
  assert(script:reload())
  equal(vt.target("player").position.x, 9)
  assert(script:restart())
  equal(vt.target("player").position.x, 5)
end)

test("an edited fit_box runs, an unedited one keeps the player's view, and a new object gets its calls", function(vt)
  local TEXT = 'vt.OrbitCamera { name = %q }:fit_box({ 0, 0, 0 }, { %d, 2, 2 })'
  local script = assert(vt.load(kit.script(TEXT:format("orbit", 2) .. " return {}")))
  vt.find("orbit").point = { 9, 9, 9 }
  reloaded(vt, script, TEXT:format("orbit", 2))
  close(vt.find("orbit").point, { 9, 9, 9 })
  reloaded(vt, script, TEXT:format("orbit", 6))
  close(vt.find("orbit").point, { 3, 1, 1 })
  reloaded(vt, script, TEXT:format("other", 6))
  close(vt.find("other").point, { 3, 1, 1 })
end)

test("a reload repeats `set`, and ignores even an edited match", function(vt)
  local TEXT = 'local free = vt.FreeCamera { name = "free" } free:set { speed = 3 } free:match { %d, 0, 0 } vt.camera(free)'
  local script = assert(vt.load(kit.script(TEXT:format(1) .. " return {}")))
  vt.find("free").speed = 9
  reloaded(vt, script, TEXT:format(2))
  equal(vt.find("free").speed, 3)
  close(vt.view().position, { 1, 0, 0 })
end)

test("a reload that breaks a director's curve is refused", function(vt)
  local TEXT = "vt.PriorityDirector { blend = { curve = function(t) return t * %s end } } return {}"
  local script = assert(vt.load(kit.script(TEXT:format "t")))
  kit.script(TEXT:format "2")
  kit.says(select(2, script:reload()), "blend.curve")
end)
