-- Timers and tasks. The bindings run each due one as a call of its own, so a fault stops only that one.
---@type vantage, table<string, function>, vantage.Internals
local vt, exports, internals = ...

local SLACK = 1e-9 -- thirty steps of 1/30 add up to a hair under 1
local MAX_CATCH_UP = 64 -- calls of one `every` in one frame
local MAX_TIMERS = 100000

---@class vantage.TimerState: vantage.Timer
---@field due number by the time of its queue
---@field clock vantage.Clock
---@field turn number its due time, or the time at which it joined the queue if that is later
---@field order integer
---@field place? integer in its queue
---@field action? function
---@field delay? number
---@field period? number
---@field thread? thread
---@field view? vantage.View the view whose blend it waits for
---@field cancelled? boolean
---@field frame? integer the last in which it ran
---@field calls? integer in that frame

-- A binary heap, with the earliest first. Its time is its clock's, less the jumps that restores have made.
---@class vantage.TimerQueue
---@field [integer] vantage.TimerState
---@field jumps number
---@field seen number its time in the last frame

---@type table<vantage.Clock, vantage.TimerQueue>
local queues = { game = { jumps = 0, seen = vt.time() }, real = { jumps = 0, seen = vt.time "real" } }
local game, real = queues.game, queues.real
local tasks = setmetatable({}, { __mode = "k" }) ---@type table<thread, vantage.TimerState>
local first_timers = {} ---@type vantage.TimerState[] those that the load made
local first_tasks = {} ---@type vantage.TimerState[]
local made, made_before_frame, frame = 0, 0, 0

---@param clock vantage.Clock
local function now(clock) return vt.time(clock) - queues[clock].jumps end

local function look_at_clocks()
  game.seen, real.seen = now "game", now "real"
end

---@param a vantage.TimerState
---@param b vantage.TimerState
local function sooner(a, b) return a.turn < b.turn or (a.turn == b.turn and a.order < b.order) end

-- Puts a timer into a gap in the heap, and moves it up or down to where it belongs.
---@param queue vantage.TimerQueue
---@param timer vantage.TimerState
---@param place integer
local function settle(queue, timer, place)
  while place > 1 and sooner(timer, queue[place // 2]) do
    local parent = queue[place // 2]
    queue[place], parent.place, place = parent, place, place // 2
  end
  while queue[2 * place] do
    local below = 2 * place
    if queue[below + 1] and sooner(queue[below + 1], queue[below]) then below = below + 1 end
    local child = queue[below]
    if not sooner(child, timer) then break end
    queue[place], child.place, place = child, place, below
  end
  queue[place], timer.place = timer, place
end

---@param timer vantage.TimerState
local function withdraw(timer)
  local queue, place = queues[timer.clock], timer.place
  if not place then return end
  local last = queue[#queue]
  queue[#queue], timer.place = nil, nil
  if last ~= timer then settle(queue, last, place) end
end

-- One that joins while timers run waits for the next frame, behind all that are due in this one.
---@param timer vantage.TimerState
local function schedule(timer)
  if timer.cancelled then return timer end
  if #game + #real >= MAX_TIMERS then error(("at most %d timers and tasks wait at once"):format(MAX_TIMERS), 3) end
  local queue = queues[timer.clock]
  look_at_clocks()
  made = made + 1
  timer.order, timer.turn = made, math.max(timer.due, queue.seen + SLACK)
  settle(queue, timer, #queue + 1)
  internals.note_timers(true)
  return timer
end

local Timer = {}
Timer.__index = Timer

---@param self vantage.TimerState
function Timer.cancel(self)
  self.cancelled = true
  withdraw(self)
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

---@param seconds number
---@param action function
---@param clock vantage.Clock
---@param period? number
local function new_timer(seconds, action, clock, period)
  local timer = { due = now(clock) + seconds, clock = clock, action = action, delay = seconds, period = period }
  if internals.loading() then first_timers[#first_timers + 1] = timer end
  return setmetatable(timer, Timer)
end

function exports.after(seconds, action, options)
  local clock = check_delay("after", seconds, options)
  check_function("after", action)
  return schedule(new_timer(seconds, action, clock))
end

function exports.every(seconds, action, options)
  local clock = check_delay("every", seconds, options)
  check_function("every", action)
  return schedule(new_timer(seconds, action, clock, seconds))
end

---@param task vantage.TimerState
local function resume(task, ...)
  if internals.resume(task.thread, ...) then schedule(task) end
end

function exports.spawn(action, ...)
  check_function("spawn", action)
  local task = setmetatable({ due = now "game", clock = "game", thread = coroutine.create(action) }, Timer)
  tasks[task.thread] = task
  if internals.loading() then first_tasks[#first_tasks + 1] = task end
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
  local late = clock == task.clock and (seconds or 0) > 0 and math.min(now(clock) - task.due, seconds) or 0
  task.due, task.clock = now(clock) - late + (seconds or 0), clock
  coroutine.yield()
end

function exports.wait_blend(view)
  local task = running_task "wait_blend"
  view = view or vt.view()
  if not view.blending then return end
  task.view = view
  coroutine.yield()
  task.view, task.due = nil, now(task.clock)
end

---@param queue vantage.TimerQueue
---@return vantage.TimerState?
local function first_due(queue)
  local timer = queue[1]
  if timer and timer.turn <= queue.seen + SLACK and timer.order <= made_before_frame then return timer end
end

-- Of the two clocks' timers, the one that is more overdue.
---@return vantage.TimerState?
local function next_due()
  local a, b = first_due(game), first_due(real)
  if not (a and b) then return a or b end
  local a_late, b_late = game.seen - a.due, real.seen - b.due
  return (a_late > b_late or (a_late == b_late and a.order < b.order)) and a or b
end

function exports._gather_timers()
  look_at_clocks()
  made_before_frame, frame = made, frame + 1
  internals.note_timers(#game + #real > 0)
  return next_due() ~= nil
end

---@param timer vantage.TimerState
local function repeat_timer(timer)
  local queue = queues[timer.clock]
  timer.due = timer.due + timer.period
  timer.calls, timer.frame = timer.frame == frame and timer.calls + 1 or 1, frame
  if timer.period == 0 or timer.calls >= MAX_CATCH_UP then
    timer.due = math.max(timer.due, queue.seen)
  elseif timer.due <= queue.seen + SLACK then
    timer.turn = timer.due
    return settle(queue, timer, #queue + 1)
  end
  schedule(timer)
end

function exports._run_timer()
  local timer = next_due()
  if not timer then return false end
  withdraw(timer)
  local view = timer.view
  if view and vt.exists(view) and view.blending then
    schedule(timer)
  elseif timer.thread then
    resume(timer)
  else
    timer.action()
    if timer.period and not timer.cancelled then repeat_timer(timer) end
  end
  return next_due() ~= nil
end

-- A byte for each task that the load started: "1" if it is over.
function exports._ended_tasks()
  local marks = {}
  for index, task in ipairs(first_tasks) do
    marks[index] = task.place and "0" or "1"
  end
  return table.concat(marks)
end

-- Restoring a save moves the clocks, and what was left of each wait stays. But what the load set going is
-- put where it was in the saved game, whose script had run for these times.
---@param game_age number
---@param real_age number
---@param ended string
function exports._rebase_timers(game_age, real_age, ended)
  game.jumps, real.jumps = vt.time() - game.seen, vt.time "real" - real.seen
  for _, timer in ipairs(first_timers) do
    local age, period = timer.clock == "game" and game_age or real_age, timer.period
    local left = period and period > 0 and period - (age + SLACK) % period + SLACK or timer.delay - age
    withdraw(timer)
    timer.due = now(timer.clock) + math.max(left, 0)
    if period or age == 0 or left > SLACK then schedule(timer) end
  end
  for index, task in ipairs(first_tasks) do
    if ended:sub(index, index) == "1" then task:cancel() end
  end
end
