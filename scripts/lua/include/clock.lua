-- Put in front of the scripts that say "include: clock".
-- luacheck: ignore 211

-- Redis's own time in epoch milliseconds: one clock for every instance that asks.
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end
