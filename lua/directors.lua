-- Directors choose a view's camera. Each is a class on the public API, so its state outlives a reload.
---@type vantage, table<string, function>
local vt, exports = ...

---@param kind vantage.PropertyType
---@param doc string
---@param default? any
local function property(kind, doc, default)
  return vt.property { type = kind, doc = doc, default = default }
end

---@param doc string
---@param default number
local function seconds(doc, default)
  return vt.property { default = default, min = 0, max = 1e6, unit = "s", doc = doc }
end

--- Defines a director. `choose` returns the camera that it wants, and may return a blend.
---@param name string
---@param doc string
---@param properties table<string, any>
---@param choose fun(self: table): vantage.Provider?, any
local function director(name, doc, properties, choose)
  properties.view = vt.property { type = "object", role = "view", doc = "The view to direct; nil for the default one." }
  properties.blend = property("data", "The blend into each new choice; nil cuts. The first choice always cuts.")
  properties.min_duration = seconds("The least time that a choice stays on show.", 0)
  properties.delay = seconds("How long a new choice must stand before it is taken.", 0)
  properties.current =
    property("object", "Its choice. It acts only when this changes, so a cutscene can borrow the view.")
  properties.shown_for = property("number", "Seconds since it took that choice.")
  properties.next = property("object", "The choice that is waiting.")
  properties.waited = property("number", "Seconds for which that has waited.")
  exports[name] = vt.define_behaviour(name, {
    doc = doc,
    properties = properties,
    update = function(self, dt)
      local camera, blend = choose(self)
      local current = self.current
      self.shown_for = self.shown_for + dt
      self.waited = camera == self.next and self.waited + dt or 0
      self.next = camera
      if not camera or camera == current then return end
      if current and (self.waited < self.delay or self.shown_for < self.min_duration) then return end
      local view = self.view or vt.view()
      view:activate(camera, current and (blend or self.blend) or nil)
      self:set { current = camera, shown_for = 0 }
    end,
  })
end

---@param self table
---@param list string the property's name
---@return table[]
local function entries(self, list)
  local alive = {}
  for index, entry in ipairs(self[list] or {}) do
    if type(entry) ~= "table" or type(entry.camera) ~= "userdata" then
      error(("%s.%s: item %d needs a camera"):format(self.class, list, index), 0)
    end
    if vt.exists(entry.camera) then alive[#alive + 1] = entry end
  end
  return alive
end

--- The first entry with the highest score. One with no score is out.
---@param list table[]
---@param score fun(entry: table): number?
---@return table
local function best_of(list, score)
  local best, best_score = {}, -math.huge
  for _, entry in ipairs(list) do
    local value = score(entry)
    if value and value > best_score then
      best, best_score = entry, value
    end
  end
  return best
end

---@param value any a constant, or a function that gives one
local function evaluated(value)
  if type(value) == "userdata" then return value() end
  return value
end

director("PriorityDirector", "Shows the camera with the highest priority.", {
  cameras = property(
    "data",
    "A list of `{camera, priority = 0, when, blend}`. `priority` and `when` may be functions, and `when` a param's name."
  ),
}, function(self)
  local best = best_of(entries(self, "cameras"), function(entry)
    local when = entry.when
    if type(when) == "string" then when = vt.params[when] or false end
    if entry.when ~= nil and not evaluated(when) then return nil end
    return evaluated(entry.priority or 0)
  end)
  return best.camera, best.blend
end)

director("StateDirector", "Shows the camera of the game's state, with a blend for each pair of states.", {
  cameras = property("data", "A table from state to camera. A state that is not in it changes nothing."),
  state = property("data", "The state. It is read from `param` if that is set."),
  param = property("string", "The name of a param that holds the state."),
  blends = property(
    "data",
    "A list of `{from, to, blend}`. The first that fits wins; a missing `from` or `to` fits any state."
  ),
  shown_state = property("data", "The state whose camera is on show."),
}, function(self)
  if self.param then self.state = vt.params[self.param] end
  local state = self.state
  local camera = (self.cameras or {})[state]
  if not vt.exists(camera) then return nil end
  if camera == self.current then self.shown_state = state end
  for _, rule in ipairs(camera ~= self.current and self.blends or {}) do
    if (rule.from == nil or rule.from == self.shown_state) and (rule.to == nil or rule.to == state) then
      return camera, rule.blend or 0
    end
  end
  return camera
end)

---@param region table
---@param point vantage.Vec3
---@param margin number
local function holds(region, point, margin)
  if region.radius then return point:distance(region.centre) <= region.radius + margin end
  local below, above = region.min - point, point - region.max
  return math.max(below.x, below.y, below.z, above.x, above.y, above.z) <= margin
end

director("RegionDirector", "Shows the camera of the region that a target is in.", {
  target = property("provider", "Whose place decides; nil for the view's control."),
  regions = property(
    "data",
    "A list of `{camera, min, max}` or `{camera, centre, radius}`, each with optional `priority` and `blend`."
  ),
  origin = property("point", "What the regions are measured from. It moves with `shift_origin`."),
  default = property("object", "The camera outside every region; nil keeps the last."),
  margin = vt.property {
    default = 0.5,
    min = 0,
    max = 1e6,
    unit = "m",
    doc = "How far outside its region the target must go to leave it.",
  },
}, function(self)
  local target = self.target or (self.view or vt.view()).control
  if not target or not target.placed then return nil end
  local point, current = target.transform.position - self.origin, self.current
  local best = best_of(entries(self, "regions"), function(region)
    local staying = region.camera == current
    if not holds(region, point, staying and self.margin or 0) then return nil end
    return (region.priority or 0) + (staying and 1e-6 or 0)
  end)
  return best.camera or self.default, best.blend
end)

director(
  "ClearShotDirector",
  "Shows the first camera that has a clear view of a target, and stays on it while it does.",
  {
    target = property("provider", "What must be seen; nil for the view's control."),
    offset = vt.property { default = { 0, 1, 0 }, unit = "m", doc = "The point to see, in the target's frame." },
    cameras = property("data", "A list of `{camera, priority = 0, blend}`. It makes each `always_live`."),
    mask = vt.property { type = "integer", default = 0xffffffff, doc = "The collider layers that hide the target." },
  },
  function(self)
    local target = self.target or (self.view or vt.view()).control
    if not target or not target.placed then return nil end
    local point, current = target.transform * self.offset, self.current
    local filter = { mask = self.mask, ignore = vt.exists(target) and { target } or nil }
    local best = best_of(entries(self, "cameras"), function(entry)
      local camera = entry.camera
      camera.always_live = true
      if not camera.placed or vt.sweep(point, camera.transform.position, 0, filter) then return nil end
      return (entry.priority or 0) + (camera == current and 1e-6 or 0)
    end)
    return best.camera, best.blend
  end
)
