-- Writes a hold again as it is, because WAIT covers only the writes of its own connection.
-- include: bucket
-- ARGV: 1 the hold's name, 2 order id.
-- Replies: 1, or 0 if this node has no such hold.
local hold = redis.call('HGET', holds, ARGV[1])
local _, held_order = parse_hold(hold)
if held_order ~= ARGV[2] then return 0 end
redis.call('HSET', holds, ARGV[1], hold)
return 1
