-- Runs the test files that are named, from the project's root. Each test gets a fresh world.
package.path = "tests/lua/?.lua;" .. package.path
local kit = require "kit"
local vantage = require "vantage"

local passed, failed = 0, 0
for _, file in ipairs { ... } do
  kit.tests = {}
  dofile(file)
  for _, test in ipairs(kit.tests) do
    if test.name:find(os.getenv "ONLY" or "", 1, true) then
      local good, message = xpcall(test.body, debug.traceback, vantage.new { quiet = true })
      if good then
        passed = passed + 1
      else
        failed = failed + 1
      end
      if not good then print(("FAILED %s: %s\n%s\n"):format(file, test.name, message)) end
    end
  end
end
kit.clean_up()
print(("%d passed, %d failed"):format(passed, failed))
os.exit(failed == 0 and passed > 0, true) -- closing the state lets the leak checker see the worlds end
