-- Takes a token from an address's token bucket, which the gateways share. The bucket is stored as one number: the time
-- at which it will be full again.
-- include: clock
-- KEYS: 1 the address's counter. ARGV: 1 claims a second, which is also the burst.
-- Replies: 1 if the claim may pass, else 0.
local counter, time = KEYS[1], now()
local full_at = math.max(tonumber(redis.call('GET', counter) or 0), time) + 1000 / ARGV[1]
-- The extra half millisecond allows for rounding when the rate does not divide a second evenly.
if full_at - time > 1000.5 then return 0 end
redis.call('SET', counter, string.format('%.3f', full_at), 'PX', 1001)
return 1
