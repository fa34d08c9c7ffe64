#!lua flags=allow-oom
-- Puts a freed order's units back in the buyer's home bucket. Safe to repeat.
-- include: clock, bucket
-- ARGV: 1 the hold's name, 2 order id.
-- Replies: RELEASED, NOT_HELD, DEFERRED, ENDED, MISSING.
local hold_name, order_id = ARGV[1], ARGV[2]

local phase, switch, ends_at = unpack(redis.call('HMGET', stock, 'phase', 'switch', 'endsAt'))
-- No units are lost, because the rebuild that restores the bucket will read the ledger after this order was freed.
if not phase then return 'MISSING' end

if phase ~= 'open' then
  -- The rebuild may have read the order as live. The release is stored for the reopen script to apply, so that it does
  -- not block other releases.
  redis.call('HSET', deferred, order_id, hold_name)
  return 'DEFERRED'
end

if switch == 'ENDED' or now() >= tonumber(ends_at) then return 'ENDED' end
return free_hold(hold_name, order_id) and 'RELEASED' or 'NOT_HELD'
