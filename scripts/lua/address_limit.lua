-- An address's token bucket, shared by the gateways. It keeps one number: when the bucket will be full again.
-- include: clock
-- KEYS: 1 the address's counter. ARGV: 1 claims a second, which is also the burst.
-- Replies: 1 if the claim may pass, else 0.
local counter, time = KEYS[1], now()
local full_at = math.max(tonumber(redis.call('GET', counter) or 0), time) + 1000 / ARGV[1]
-- Half a millisecond forgives the rounding of rates that do not divide a second.
if full_at - time > 1000.5 then return 0 end
redis.call('SET', counter, string.format('%.3f', full_at), 'PX', 1001)
return 1
