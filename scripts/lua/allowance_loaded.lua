#!lua flags=allow-oom
-- Marks a campaign's set of live orders as complete, unless Redis has lost it since the loading began.
-- KEYS: 1 the set. ARGV: 1 the member that the loader added before it began.
-- Replies: 1, or 0 if that member is gone.
if redis.call('ZSCORE', KEYS[1], ARGV[1]) == false then return 0 end
redis.call('ZADD', KEYS[1], 0, '')
redis.call('ZREM', KEYS[1], ARGV[1])
return 1
