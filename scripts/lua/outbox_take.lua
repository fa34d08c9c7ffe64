#!lua flags=allow-oom
-- Leases the oldest claims of an outbox to one relay. They stay in the outbox until outbox_done deletes them.
-- The lease only avoids duplicate work: a claim that two relays send is still written once.
-- KEYS: 1 outbox, 2 its lease. ARGV: 1 relay id, 2 lease in milliseconds, 3 the maximum number of entries.
-- Replies: the entries; or BUSY alone while another relay has the lease.
local outbox, lease, relay_id = KEYS[1], KEYS[2], ARGV[1]
local holder = redis.call('GET', lease)
if holder and holder ~= relay_id then return {'BUSY'} end

local entries = redis.call('XRANGE', outbox, '-', '+', 'COUNT', ARGV[3])
if #entries > 0 then redis.call('SET', lease, relay_id, 'PX', ARGV[2]) end
return entries
