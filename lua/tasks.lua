-- Timers and tasks. The bindings run each due one as a call of its own, so a fault stops only that one.
---@type vantage, table<string, function>, vantage.Internals
local vt, exports, internals = ...

local SLACK = 1e-9 -- thirty steps of 1/30 add up to a hair under 1
local MAX_CATCH_UP = 64 -- calls of one `every` in one frame
local MAX_TIMERS = 100000

---@class vantage.TimerState: vantage.Timer
---@field due number
---@field clock vantage.Clock
---@field order integer
---@field action? function
---@field period? number
---@field thread? thread
---@field view? vantage.View the view whose blend it waits for
---@field cancelled? boolean
---@field calls? integer in this frame

local Timer = {}
Timer.__index = Timer

function Timer:cancel()
  self.cancelled = true
end

local waiting = {} ---@type vantage.TimerState[]
local ready = {} ---@type vantage.TimerState[] the earliest is last
local tasks = setmetatable({}, { __mode = "k" }) ---@type table<thread, vantage.TimerState>
local seen = { game = vt.time(), real = vt.time "real" }
local made = 0

---@param timer vantage.TimerState
local function schedule(timer)
  if #waiting >= MAX_TIMERS then error(("at most %d timers and tasks wait at once"):format(MAX_TIMERS), 3) end
  made = made + 1
  timer.order = made
  waiting[#waiting + 1] = timer
  seen.game, seen.real = vt.time(), vt.time "real"
  internals.note_timers(true)
  return timer
end

---@param name string
---@param seconds any
---@param options? vantage.Clock|{ clock: vantage.Clock }
---@return vantage.Clock
local function check_delay(name, seconds, options)
  if type(seconds) ~= "number" or seconds ~= seconds or seconds < 0 then
    error(("%s: expected seconds, 0 or more, got %s"):format(name, tostring(seconds)), 3)
  end
  local clock = type(options) == "table" and options.clock or type(options) == "string" and options or "game"
  if clock ~= "game" and clock ~= "real" then error(('%s: the clock is "game" or "real"'):format(name), 3) end
  return clock
end

---@param name string
---@param action any
local function check_function(name, action)
  if type(action) ~= "function" then error(("%s: expected a function, got a %s"):format(name, type(action)), 3) end
end

function exports.after(seconds, action, options)
  local clock = check_delay("after", seconds, options)
  check_function("after", action)
  return schedule(setmetatable({ due = vt.time(clock) + seconds, clock = clock, action = action }, Timer))
end

function exports.every(seconds, action, options)
  local clock = check_delay("every", seconds, options)
  check_function("every", action)
  local timer = { due = vt.time(clock) + seconds, clock = clock, action = action, period = seconds }
  return schedule(setmetatable(timer, Timer))
end

---@param task vantage.TimerState
local function resume(task, ...)
  if internals.resume(task.thread, ...) then schedule(task) end
end

function exports.spawn(action, ...)
  check_function("spawn", action)
  local task = setmetatable({ due = vt.time(), clock = "game", thread = coroutine.create(action) }, Timer)
  tasks[task.thread] = task
  resume(task, ...)
  return task
end

---@param name string
local function running_task(name)
  return tasks[coroutine.running()] or error(name .. " works only inside vt.spawn", 3)
end

function exports.wait(seconds, options)
  local task = running_task "wait"
  local clock = check_delay("wait", seconds or 0, options)
  -- Counting from when it was due, not from when it ran, keeps a chain of waits the same at any frame rate.
  local late = clock == task.clock and (seconds or 0) > 0 and math.min(vt.time(clock) - task.due, seconds) or 0
  task.due, task.clock = vt.time(clock) - late + (seconds or 0), clock
  coroutine.yield()
end

function exports.wait_blend(view)
  local task = running_task "wait_blend"
  view = view or vt.view()
  if not view.blending then return end
  task.view = view
  coroutine.yield()
  task.view, task.due = nil, vt.time(task.clock)
end

---@param a vantage.TimerState
---@param b vantage.TimerState
local function later(a, b)
  local a_late, b_late = seen[a.clock] - a.due, seen[b.clock] - b.due
  if a_late ~= b_late then return a_late < b_late end
  return a.order > b.order
end

function exports._gather_timers()
  seen.game, seen.real = vt.time(), vt.time "real"
  local kept = 0
  for index, timer in ipairs(waiting) do
    waiting[index] = nil
    local view = timer.view
    local due = timer.due <= seen[timer.clock] + SLACK and not (vt.exists(view) and view and view.blending)
    if due and not timer.cancelled then
      timer.calls = 0
      ready[#ready + 1] = timer
    elseif not timer.cancelled then
      kept = kept + 1
      waiting[kept] = timer
    end
  end
  table.sort(ready, later)
  internals.note_timers(kept + #ready > 0)
  return #ready > 0
end

---@param timer vantage.TimerState
local function repeat_timer(timer)
  local now = seen[timer.clock]
  timer.due, timer.calls = timer.due + timer.period, timer.calls + 1
  if timer.period == 0 or timer.calls >= MAX_CATCH_UP then
    timer.due = math.max(timer.due, now)
  elseif timer.due <= now + SLACK then
    local place = #ready + 1
    while place > 1 and later(timer, ready[place - 1]) do
      place = place - 1
    end
    return table.insert(ready, place, timer)
  end
  schedule(timer)
end

function exports._run_timer()
  local timer = table.remove(ready)
  if timer and not timer.cancelled then
    if timer.thread then
      resume(timer)
    else
      timer.action()
    end
    if timer.period then repeat_timer(timer) end
  end
  return #ready > 0
end

-- Restoring a save moves the clocks. What was left of each wait stays.
function exports._rebase_timers()
  for _, timer in ipairs(waiting) do
    timer.due = timer.due + vt.time(timer.clock) - seen[timer.clock]
  end
  seen.game, seen.real = vt.time(), vt.time "real"
end
