-- Tells whether the sale has started by this node's clock. From then on, the bucket accepts no entry for a draw.
-- include: clock, bucket
-- Replies: 1 if it has started, or 0 if it has not or the bucket is missing.
local starts_at = redis.call('HGET', stock, 'startsAt')
return starts_at and now() >= tonumber(starts_at) and 1 or 0
