#!lua flags=allow-oom
-- Performs the first half of a transfer: sends units to another bucket by raising the running total sent to it.
-- include: bucket
-- ARGV: 1 epoch, 2 the taker's index, 3 units wanted.
-- Replies: the total sent to the taker, or -1 if this bucket is not open in that epoch.
local epoch, sent, wanted = ARGV[1], 'sent:' .. ARGV[2], tonumber(ARGV[3])
if not is_in('open', epoch) then return -1 end

local units = math.min(wanted, tonumber(redis.call('HGET', stock, 'available')))
if units > 0 then redis.call('HINCRBY', stock, 'available', -units) end
return redis.call('HINCRBY', stock, sent, units)
