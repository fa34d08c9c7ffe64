-- Begins a rebuild by stopping claims and transfers. It creates the bucket if that is missing.
-- The holds stay for now, because queued orders are shown from them.
-- include: bucket
-- ARGV: 1 the rebuild's epoch.
-- Replies: 1, or 0 if the bucket has seen that epoch or a later one.
local epoch = ARGV[1]
if tonumber(epoch) <= tonumber(redis.call('HGET', stock, 'epoch') or 0) then return 0 end
redis.call('HSET', stock, 'phase', 'fenced', 'epoch', epoch, 'pages', 0)
return 1
