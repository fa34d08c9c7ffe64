-- Creates a bucket of a sale that has never been loaded, with its terms and units, in one step. It takes the place of a
-- rebuild's five when a whole file of sales is loaded. It never touches a bucket that exists.
-- include: bucket
-- ARGV: 1 epoch, 2 units, 3 the version of the terms, then fields and their values.
-- Replies: 1, or 0 if the bucket exists.
if redis.call('EXISTS', stock) == 1 then return 0 end
redis.call('HSET', holds, '', '')
redis.call('HSET', stock, 'phase', 'open', 'epoch', ARGV[1], 'share', ARGV[2], 'available', ARGV[2], 'taken', 0,
  'accepted', 0, 'adjustment', 0, 'version', unpack(ARGV, 3))
return 1
