-- Puts a freed order's units back in the buyer's home bucket. Safe to repeat.
-- include: clock, bucket
-- ARGV: 1 buyer id, 2 order id.
-- Replies: RELEASED, NOT_HELD, DEFERRED, ENDED, MISSING.
local buyer_id, order_id = ARGV[1], ARGV[2]

local phase, switch, ends_at = unpack(redis.call('HMGET', stock, 'phase', 'switch', 'endsAt'))
-- Nothing is lost: the rebuild that brings the bucket back reads the ledger later than this order was freed.
if not phase then return 'MISSING' end

if phase ~= 'open' then
  -- The rebuild may have read the order as live. Reopening tries again, so no other release waits behind this one.
  redis.call('HSET', deferred, order_id, buyer_id)
  return 'DEFERRED'
end

if switch == 'ENDED' or now() >= tonumber(ends_at) then return 'ENDED' end
return free_hold(buyer_id, order_id) and 'RELEASED' or 'NOT_HELD'
