---@meta
-- What the bindings hand to the other files of this folder, after the module and the table of exports.

---@class vantage.Internals
---@field note_timers fun(any_waiting: boolean) While none waits, the bindings skip them.
---@field resume fun(task: thread, ...: any): boolean? True if it yielded.
---@field loading fun(): boolean Whether the top level or `init` is running.
