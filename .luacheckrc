std = "lua54"
max_line_length = 125
files["tests"] = { max_line_length = 140 }
exclude_files = { "build*" }
files["examples/love"] = { std = "luajit+love" }
files["lua/types"] = { unused = false, max_line_length = false }
