#!lua flags=allow-oom
-- Deletes claims that Kafka has acknowledged. It deletes by id, so a delayed relay removes only what it sent.
-- KEYS: 1 outbox, 2 its lease. ARGV: 1 relay id, then entry ids.
-- Replies: the entries deleted.
local outbox, lease, relay_id = KEYS[1], KEYS[2], ARGV[1]
if redis.call('GET', lease) == relay_id then redis.call('DEL', lease) end
return redis.call('XDEL', outbox, unpack(ARGV, 2))
