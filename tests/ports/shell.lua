-- Runs a command in the scratch folder, and raises an error if it fails. ROOT names the checkout.
local kit = require "kit"

local root = kit.shell("pwd"):gsub("\n", "")

local function run(command)
  local setting = "unset ONLY; export ROOT=%s WINEPREFIX=%s WINEDEBUG=-all LC_ALL=C.UTF-8 XDG_DATA_HOME=%s; cd %s; "
  local output, status = kit.shell(setting:format(kit.quote(root), kit.path "wine", kit.path "data", kit.path "") .. command)
  local failures = status == 0 and "" or output:gsub("[^\n]*\n", function(line) return line:find "^FAILED" and line or "" end)
  if status ~= 0 then error(("%s\nexit status %d:\n%s"):format(command, status, failures .. output:sub(-3000)), 2) end
  return output
end

return { run = run }
