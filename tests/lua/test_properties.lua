-- Every writable property does something. Each class plays the same eight seconds in its scene, once as it is set up and
-- then with one property changed, and something that a host would see must differ. An inherited property is tried with
-- the class that declares it.
local kit = require "kit"
local scenes = require "property_scenes"
local vantage = require "vantage"

local REPORT = "it is a report, which the next step writes again"

--- Those that change nothing here, and why.
local EXCUSED = {
  ["Target.user_data"] = "only the host's sweep is given it",
  ["MouseCursor.visible"] = "only the host draws the pointer",
  ["View.explaining"] = "it must not: test_explain.lua checks that",
  ["ReplayDirector.playing"] = "it has no clip before `play`: test_replays.lua stops one and starts it again",
  ["Sequence.shot"] = REPORT,
  ["PriorityDirector.current"] = REPORT,
  ["StateDirector.current"] = REPORT,
  ["RegionDirector.current"] = REPORT,
  ["ClearShotDirector.current"] = REPORT,
}

local FPS, SECONDS = 20, 8
local KEYS = { "w", "s", "a", "d", "e", "q", "left", "right", "up", "down", "page_up", "page_down" }
local AXES = { "left_x", "left_y", "right_x", "right_y", "left_trigger", "right_trigger" }
local BUTTONS = { "mouse_left", "mouse_right", "mouse_middle" }

--- The player runs past posts and a wall, leaning; then jumps, climbs a slope and stops. Two others circle.
local function move_targets(vt, time)
  local run = math.min(time, 5)
  local jump = math.max(0, 1 - (4 * (run - 3.2)) ^ 2)
  local climb = math.max(0, run - 3.8) * 1.5
  vt.target("player").transform = vt.transform({ 3 * run - 8, jump + climb, math.sin(run) }, vt.euler(run / 3 - 1.5, 0, 0.2))
  vt.target("other").transform = vt.transform(vt.euler(time) * vt.vec3(6, 1, 0), vt.euler(time, 0.2))
  kit.put(vt, "third", vt.euler(-time / 4) * vt.vec3(2, 0, -4), 1)
end

local function build_level(vt)
  vt.add_box({ -40, -1, -40 }, { 40, -0.1, 40 })
  vt.add_box({ 0, 0, 2.2 }, { 9, 6, 2.9 }).body = vt.target "other"
  vt.add_box({ -6, 0, -12 }, { 6, 5, -11 })
  for x = -8, -2, 1.5 do
    vt.add_box({ x, 0, 2 }, { x + 0.2, 4, 2.2 })
  end
end

--- Presses each of `names` in turn, for one frame.
local function tap(vt, names, frame)
  if names[frame - 1] then vt.input.push_key(names[frame - 1], false) end
  if names[frame] then vt.input.push_key(names[frame], true) end
end

--- The player uses every device in the first two seconds, and then lets go.
local function use_devices(vt, frame)
  local input = vt.input
  tap(vt, KEYS, frame)
  tap(vt, { "left_shift", "pad_left_stick" }, frame)
  if AXES[frame - 13] then input.push_axis(AXES[frame - 13], 0) end
  if AXES[frame - 12] then input.push_axis(AXES[frame - 12], 0.6) end

  local button = BUTTONS[(frame - 17) // 3]
  if button and frame % 3 == 2 then input.push_key(button, true) end
  if button then input.push_mouse(9, 5, 300 + 9 * frame, 100 + 5 * frame) end
  if button and frame % 3 == 1 then input.push_key(button, false) end
  if frame == 29 then input.push_mouse(-90, -40, 10, 200) end
  if frame == 30 then input.push_mouse(20, 0, 400, 300, 1) end
  if frame == 32 then input.push_mouse(0, 0, 2000, 300) end
  if frame == 31 or frame == 34 then input.push_wheel(frame == 31 and 2 or -3) end
  if frame == 33 then input.push_leave() end
  if frame == 34 or frame == 36 then input.push_gyro { 0, frame == 34 and 0.1 or 0, 0 } end

  local touch = ({ [35] = "down", [36] = "move", [38] = "move", [39] = "up" })[frame]
  if touch then input.push_touch(1, touch, 15 * frame, 300) end
  if frame == 37 or frame == 39 then input.push_touch(2, frame == 37 and "down" or "up", 200, 200) end
end

local function seen(view)
  local lens = { view.near_clip, view.far_clip, view.ortho_height, view.shift_x, view.shift_y, view.focus_distance, view.f_stop }
  return table.concat(lens, " ") .. tostring(view.values.glow)
end

--- All that the host would see, or nil if the class refuses the value. `change(vt, log)` gives it.
local function play(class, setup, name, change)
  local vt, scene, log = vantage.new { quiet = true }, scenes[class], {}
  build_level(vt)
  move_targets(vt, 0)
  vt.set_time_scale(0.98) -- so that the clocks differ

  local settings = {}
  for key, value in pairs(setup(vt)) do
    settings[key] = value
  end
  local values = scene.values and scene.values(vt) or {}
  if name then settings[name] = change(vt, log, values) end
  local is_made, object = pcall(scene.make or function() return vt[class](settings) end, vt, settings)
  if not is_made then return assert(name, object) and nil end

  local read = scene.use(vt, object)
  for frame = 1, FPS * SECONDS do
    move_targets(vt, frame / FPS)
    use_devices(vt, frame)
    vt.step(1 / FPS)
    log[#log + 1] = kit.picture(vt) .. seen(vt.view())
    if read then log[#log + 1] = table.concat({ read() }, " ") end
  end
  assert(not vt.last_fault(), vt.last_fault())
  return table.concat(log, "\n")
end

local function fixed(list)
  local changes = {}
  for index, value in ipairs(list) do
    changes[index] = function() return value end
  end
  return changes
end

local function other_numbers(property)
  local default, low, high = property.default or 0, property.min or -math.huge, property.max or math.huge
  local list = {}
  for _, value in ipairs { 1.5 * default + 0.25, default / 2, 0, 0.1, -0.1, 2, 5, 12, 50 } do
    if property.type == "integer" then value = math.floor(value) end
    if value ~= default and value >= low and value <= high then list[#list + 1] = value end
  end
  return list
end

--- Functions that give values to try. One of them must change the result.
local function changes_for(class, property)
  local kind, scene = property.type, scenes[class]
  if scene.values and scene.values(vantage.new {})[property.name] ~= nil then
    return { function(_, _, values) return values[property.name] end }
  end
  if kind == "boolean" then return fixed { not property.default, property.default } end
  if kind == "number" or kind == "integer" then return fixed(other_numbers(property)) end
  if kind == "numbers" then return fixed { { 0.2, 0.3 } } end
  if kind == "vector" or kind == "point" then return fixed { { 0.4, 0.5, 0.3 }, { 4, 5, 3 } } end
  if kind == "rotation" then return fixed { vantage.euler(0.4, 0.3) } end
  if kind == "transform" then return fixed { vantage.transform({ 0.4, 0.5, 0.3 }, vantage.euler(0.4)) } end
  if kind == "provider" then return { function(vt) return vt.target "other" end } end
  if kind == "function" then
    return { function(_, log) return function() log[#log + 1] = "called" end end }
  end
  if property.choices and property.choices[1] == "none" and #property.choices > 6 then return fixed { "none" } end
  return {}
end

local function changes_something(class, name, changes, baselines)
  for _, change in ipairs(changes) do
    for index, setup in ipairs(scenes[class].setups) do
      baselines[index] = baselines[index] or play(class, setup)
      local result = play(class, setup, name, change)
      if result and result ~= baselines[index] then return true end
    end
  end
  return false
end

--- Each choice of a short list must differ from the default.
local function idle_values(class, property, baselines)
  local changes, idle = changes_for(class, property), {}
  if #changes > 0 or not property.choices then
    return changes_something(class, property.name, changes, baselines) and {} or { property.name }
  end
  for _, choice in ipairs(property.choices) do
    if choice ~= property.default and not changes_something(class, property.name, fixed { choice }, baselines) then
      idle[#idle + 1] = property.name .. " = " .. choice
    end
  end
  return idle
end

for _, class in ipairs(dofile "tools/catalogue.lua"(vantage).classes) do
  local writable = {}
  for _, property in ipairs(class.own) do
    if not property.read_only and not property.working_state then writable[#writable + 1] = property end
  end

  if #writable > 0 then
    kit.test("every property of " .. class.name .. " changes some result", function()
      assert(scenes[class.name], "property_scenes.lua has no scene for it")
      local baselines, faults = {}, {}
      kit.equal(play(class.name, scenes[class.name].setups[1]), play(class.name, scenes[class.name].setups[1]))
      for _, property in ipairs(writable) do
        local idle = table.concat(idle_values(class.name, property, baselines), ", ")
        local is_excused = EXCUSED[class.name .. "." .. property.name]
        if idle ~= "" and not is_excused then faults[#faults + 1] = idle .. " changes nothing" end
        if idle == "" and is_excused then faults[#faults + 1] = property.name .. " needs no excuse" end
      end
      assert(#faults == 0, table.concat(faults, "; "))
    end)
  end
end
