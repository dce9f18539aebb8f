-- Runs the program under test.
local kit = require "kit"
local program = { path = assert(os.getenv "VANTAGE", "set VANTAGE to the program's path") }

function program.command(...)
  local words = { kit.quote(program.path) }
  for _, word in ipairs { ... } do
    words[#words + 1] = kit.quote(tostring(word))
  end
  local line = table.concat(words, " ")
  -- The graphics driver keeps memory to the end, and is unloaded before the leak check can name it.
  local draws = line:find "%-%-screenshot" or line:find "%-%-window" or line:find "'view'" or line:find "'survey'"
  return draws and "env ASAN_OPTIONS=detect_leaks=0 " .. line or line
end

--- Returns its output, once its exit status has been checked.
function program.exits(status, ...)
  local output, got = kit.shell(program.command(...))
  if got ~= status then error(("exit status %d, want %d:\n%s"):format(got, status, output), 2) end
  return output
end

function program.trace(...)
  local words = { ... }
  table.move({ "--trace", kit.path "trace.csv" }, 1, 2, #words + 1, words)
  local output = program.exits(0, table.unpack(words))
  return kit.read(kit.path "trace.csv"), output
end

function program.eye(trace, frame)
  local rows = trace:gmatch "\n[^,]+,([^,]+),([^,]+),([^,]+)"
  for _ = 2, frame do
    rows()
  end
  local x, y, z = rows()
  return { tonumber(x), tonumber(y), tonumber(z) }
end

function program.count(text, pattern) return select(2, text:gsub(pattern, "")) end

return program
