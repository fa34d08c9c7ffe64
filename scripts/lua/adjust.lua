#!lua flags=allow-oom
-- Changes the sale's stock in its first bucket. Each numbered adjustment is applied only once.
-- include: bucket
-- ARGV: 1 epoch, 2 the adjustment's number, 3 delta.
-- Replies: APPLIED (also on a repeat), SHORT, NOT_OPEN.
local epoch, number, delta = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
if not is_in('open', epoch) then return 'NOT_OPEN' end

local last, available = unpack(redis.call('HMGET', stock, 'adjustment', 'available'))
if number <= tonumber(last) then return 'APPLIED' end
if available + delta < 0 then return 'SHORT' end
redis.call('HSET', stock, 'adjustment', number)
redis.call('HINCRBY', stock, 'share', delta)
redis.call('HINCRBY', stock, 'available', delta)
return 'APPLIED'
