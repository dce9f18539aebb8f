-- A cutscene. All that it shows follows from `time`, so it can be sought, and edited while it plays.
---@type vantage, table<string, function>, vantage.Internals
local vt, exports, internals = ...

---@param self table
---@return table[] shots
---@return number duration
local function shots_of(self)
  local shots, total = self.shots or {}, 0
  for index, shot in ipairs(shots) do
    if type(shot) ~= "table" or type(shot.camera) ~= "userdata" or type(shot.duration) ~= "number" then
      error(("Sequence.shots: item %d needs a camera and a duration"):format(index), 0)
    end
    shot.start, total = total, total + math.max(shot.duration, 0)
  end
  return shots, total
end

---@param self table
---@param blend any
local function finish(self, blend)
  local view, after = self.view or vt.view(), self.after or self.previous
  self:set { playing = false, shot = 0 }
  if after then view:activate(after, blend) end
  if self.on_finish then self.on_finish(self) end
end

-- An Animation or a PathCamera runs on the shot's own time.
---@param shot table
---@param elapsed number
---@param dt number
local function pose_shot(shot, elapsed, dt)
  local camera = shot.camera
  if camera.class == "Animation" then
    camera.time = elapsed * camera.speed
  elseif camera.class == "PathCamera" and not camera.follow then
    camera.travel = (elapsed - dt) * camera.speed -- it has yet to take this frame's step
  end
end

exports.Sequence = vt.define_behaviour("Sequence", {
  doc = "Shows shots one after another, and then goes back to the camera that it found.",
  properties = {
    shots = vt.property {
      type = "data",
      doc = "A list of `{camera, duration, blend, on_start}`. An Animation or a PathCamera runs on the shot's time.",
    },
    time = vt.property { default = 0, min = 0, max = 1e9, unit = "s", doc = "Where it has got to. Write it to seek." },
    speed = vt.property { default = 1, min = 0, max = 1000, doc = "How fast `time` runs; 0 pauses." },
    loop = vt.property { default = false, doc = "Starts again at the end." },
    view = vt.property { type = "object", role = "view", doc = "The view to use; nil for the default one." },
    after = vt.property {
      type = "object",
      role = "provider",
      doc = "The camera to end on; nil for the one that it found.",
    },
    blend_out = vt.property { type = "data", doc = "The blend into that camera; nil cuts." },
    on_finish = vt.property { type = "function", doc = "Called with the sequence when it ends or is skipped." },
    playing = vt.property { default = false, doc = "True from `play` until it ends." },
    shot = vt.property { type = "integer", doc = "The index of the shot on show, or 0." },
    previous = vt.property { type = "object", doc = "The camera that it found." },
    shown = vt.property { type = "object", doc = "The camera that it last activated." },
    played = vt.property { default = 0, unit = "s", doc = "`time` as it last left it, by which it tells a seek." },
  },

  play = function(self, from)
    if internals.is_reloading() then return end
    shots_of(self)
    if not self.playing then self.previous = (self.view or vt.view()).camera end
    self:set { playing = true, time = from or 0, played = 0, shot = 0 }
  end,

  skip = function(self)
    if not self.playing then return end
    self.time = select(2, shots_of(self))
    finish(self, nil)
  end,

  duration = function(self)
    return (select(2, shots_of(self)))
  end,

  update = function(self, dt)
    if not self.playing then return end
    local shots, duration = shots_of(self)
    local view, sought = self.view or vt.view(), self.time ~= self.played
    local time = self.time + dt * self.speed
    if self.loop and duration > 0 then time = time % duration end
    self:set { time = math.min(time, duration), played = math.min(time, duration) }
    if time >= duration then return finish(self, self.blend_out) end

    local index = #shots
    while shots[index].start > time do
      index = index - 1
    end
    local shot, entered = shots[index], index ~= self.shot
    if not vt.exists(shot.camera) then return end
    pose_shot(shot, time - shot.start, dt)
    if entered or shot.camera ~= self.shown then view:activate(shot.camera, not sought and shot.blend or nil) end
    if sought then view:finish_blend() end
    self:set { shot = index, shown = shot.camera }
    if entered and shot.on_start then shot.on_start(self) end
  end,
})
