#!lua flags=allow-oom
-- Gives a bucket the sale's terms, unless it has those of a later version. It never creates the bucket.
-- include: bucket
-- ARGV: 1 version, then fields and their values.
-- Replies: 1 if the bucket exists, else 0.
local phase, version = unpack(redis.call('HMGET', stock, 'phase', 'version'))
if not phase then return 0 end
if tonumber(ARGV[1]) > tonumber(version or 0) then redis.call('HSET', stock, 'version', unpack(ARGV)) end
return 1
