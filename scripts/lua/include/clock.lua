-- This file is inserted into the scripts that declare "include: clock".
-- luacheck: ignore 211

-- Returns Redis's time in epoch milliseconds, so that all service instances use the same clock.
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end
