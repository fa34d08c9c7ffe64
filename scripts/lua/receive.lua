#!lua flags=allow-oom
-- Performs the second half of a transfer: adds the units that a giver has sent and this bucket has not yet received.
-- Safe to repeat from any instance.
-- include: bucket
-- ARGV: 1 epoch, 2 the giver's index, 3 the total it has sent here.
-- Replies: the units taken in.
local epoch, received, sent = ARGV[1], 'received:' .. ARGV[2], tonumber(ARGV[3])
if not is_in('open', epoch) then return 0 end

local units = sent - tonumber(redis.call('HGET', stock, received) or 0)
if units <= 0 then return 0 end
redis.call('HSET', stock, received, sent)
redis.call('HINCRBY', stock, 'available', units)
return units
