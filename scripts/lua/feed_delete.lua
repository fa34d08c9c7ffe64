#!lua flags=allow-oom
-- Deletes an archived sale's entries from the feed, unless the sale has been edited since. Safe to repeat.
-- KEYS: 1 head, 2 entries, 3 ranks, 4 changes.
-- ARGV: 1 the archived version, 2 the name of the sale's own entry, then its others.
-- Replies: 1 if they are gone, else 0.
local entries, ranks, changes = KEYS[2], KEYS[3], KEYS[4]
if tonumber(redis.call('HGET', ranks, ARGV[2]) or -1) > tonumber(ARGV[1]) then return 0 end
redis.call('HDEL', entries, unpack(ARGV, 2))
redis.call('HDEL', ranks, unpack(ARGV, 2))
redis.call('ZREM', changes, unpack(ARGV, 2))
return 1
