#!lua flags=allow-oom
-- Rewrites a hold or an entry unchanged, because WAIT covers only the writes of its own connection.
-- The first line makes a replaced primary refuse it even without the hold, so that the connection leaves.
-- include: bucket
-- KEYS: 3 the entries. ARGV: 1 the hold's name, 2 order id, or nothing for an entry.
-- Replies: 1, or 0 if this node has no such hold or entry.
local hash = ARGV[2] == '' and KEYS[3] or holds
local found = redis.call('HGET', hash, ARGV[1])
if not found or (ARGV[2] ~= '' and select(2, parse_hold(found)) ~= ARGV[2]) then return 0 end
redis.call('HSET', hash, ARGV[1], found)
return 1
