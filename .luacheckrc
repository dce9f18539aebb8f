std = "lua54"
max_line_length = 150
exclude_files = { "build*" }
files["examples/love"] = { std = "luajit+love" }
files["lua/types"] = { unused = false, max_line_length = false }
