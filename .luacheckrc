-- All Lua here runs in LÖVE, which is LuaJIT.
std = "luajit+love"
max_line_length = 100
exclude_files = {"build*/", "**/node_modules/"}
