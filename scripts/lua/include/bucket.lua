-- This file is inserted into the scripts that declare "include: bucket". They all take one bucket's keys, which share a
-- cluster slot.
-- Redis does not roll back a script that fails, so each script checks first and writes last.
-- luacheck: ignore 211
local stock, holds, deferred, outbox = KEYS[1], KEYS[2], KEYS[3], KEYS[4]

-- A rebuild takes a bucket through the phases fenced, loaded and open in one epoch. A missing bucket has no phase.
local function is_in(phase, epoch)
  local found = redis.call('HMGET', stock, 'phase', 'epoch')
  return found[1] == phase and found[2] == epoch
end

local function parse_hold(hold)
  return string.match(hold or '', '^(%a+)|(%w+)|(%d+)')
end

-- Frees only a live hold that names this order, so a repeated release cannot free the buyer's next order.
local function free_hold(hold_name, order_id)
  local state, held_order, quantity = parse_hold(redis.call('HGET', holds, hold_name))
  if state ~= 'live' or held_order ~= order_id then return false end
  redis.call('HSET', holds, hold_name, 'freed|' .. order_id .. '|' .. quantity)
  redis.call('HINCRBY', stock, 'taken', -quantity)
  redis.call('HINCRBY', stock, 'available', quantity)
  return true
end
