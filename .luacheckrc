-- Redis runs scripts on Lua 5.1, and gives them these.
std = "lua51"
read_globals = { "KEYS", "ARGV", "redis", "cjson" }

-- What the files in scripts/lua/include put in front of a script.
files["scripts/lua/*.lua"].read_globals = {
  "now", "stock", "holds", "deferred", "outbox", "is_in", "parse_hold", "free_hold", "json_text", "queue", "queue_leaving",
  "rebuys", "may_rebuy", "campaign_limits", "can_check_limits", "limit_refusal", "use_allowance",
}
