-- Tells a bucket whether anyone waits in the line. While someone does, it grants only the line's claims.
-- include: bucket
-- ARGV: 1 "waiting" or "empty", 2 the bucket's count of entries when the line was found empty, if it matters.
-- Replies: 1, or 0 if the bucket is missing or has had an entry since.
local phase, joined = unpack(redis.call('HMGET', stock, 'phase', 'joined'))
if not phase or (ARGV[2] and ARGV[2] ~= (joined or '0')) then return 0 end
redis.call('HSET', stock, 'line', ARGV[1])
return 1
