-- Redis runs scripts on Lua 5.1, and gives them these.
std = "lua51"
read_globals = { "KEYS", "ARGV", "redis", "cjson" }
