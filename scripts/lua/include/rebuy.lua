-- This file is inserted into the scripts that declare "include: rebuy".
-- luacheck: ignore 211

-- A hash from a hold's name to the number of orders that came after its first.
local rebuys = KEYS[7]

local function may_rebuy(hold_name)
  local allow_rebuy, max_rebuys = unpack(redis.call('HMGET', KEYS[1], 'allowRebuy', 'maxRebuys'))
  local most = tonumber(max_rebuys)
  return allow_rebuy == 'true' and (not most or tonumber(redis.call('HGET', rebuys, hold_name) or 0) < most)
end
