#!lua flags=allow-oom
-- Renews an outbox's lease if this node has the given entry, because WAIT covers only the writes of its own connection.
-- KEYS: 1 outbox, 2 its lease. ARGV: 1 entry id, 2 the entry's order id, 3 lease in milliseconds.
-- Replies: 1, or 0 if this node lacks the entry or the lease has expired.
local outbox, lease = KEYS[1], KEYS[2]
local entry = redis.call('XRANGE', outbox, ARGV[1], ARGV[1])[1]
-- Two primaries can give the same id to different entries, so the order id is compared too.
if not entry or entry[2][2] ~= ARGV[2] then return 0 end
return redis.call('PEXPIRE', lease, ARGV[3])
