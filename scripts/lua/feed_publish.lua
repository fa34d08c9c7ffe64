#!lua flags=allow-oom
-- Publishes an entry to the gateways, unless one of a higher rank is there.
-- include: clock
-- KEYS: 1 head, 2 entries, 3 ranks, 4 changes. ARGV: 1 name, 2 rank, 3 JSON.
-- Replies: 1 if the entry changed, else 0.
local head, entries, ranks, changes = unpack(KEYS)
local name, rank, json = unpack(ARGV)
if tonumber(rank) <= tonumber(redis.call('HGET', ranks, name) or -1) then return 0 end
redis.call('HSET', ranks, name, rank)
if redis.call('HGET', entries, name) == json then return 0 end

-- Versions are based on the clock, so they keep increasing even after Redis has lost its data.
local version = string.format('%.0f', math.max(now(), (redis.call('HGET', head, 'version') or 0) + 1))
redis.call('HSET', entries, name, json)
redis.call('ZADD', changes, version, name)
redis.call('HSET', head, 'version', version)
return 1
