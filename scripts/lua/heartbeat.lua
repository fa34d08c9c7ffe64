#!lua flags=allow-oom
-- Records a gateway's heartbeat, and counts the live gateways.
-- include: clock
-- KEYS: 1 gateways. ARGV: 1 gateway id, 2 milliseconds for which the heartbeat holds.
-- Replies: the number of live gateways.
local gateways, time = KEYS[1], now()
redis.call('ZADD', gateways, string.format('%.0f', time + ARGV[2]), ARGV[1])
redis.call('ZREMRANGEBYSCORE', gateways, '-inf', string.format('%.0f', time))
return redis.call('ZCARD', gateways)
