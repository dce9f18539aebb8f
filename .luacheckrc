std = "lua54"
max_line_length = 125
files["tests"] = { max_line_length = 140 }
exclude_files = { "build*" }
for _, path in ipairs { "examples/love", "bindings/love", "tests/ports/love_checks.lua" } do
  files[path] = { std = "luajit+love", globals = { "love.handlers", "love.peek" } }
end
files["lua/types"] = { unused = false, max_line_length = false }
