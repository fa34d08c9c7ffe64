-- Whether the sale has started by this Redis's clock. From then on the bucket takes no entry for a draw.
-- include: clock, bucket
-- Replies: 1, or 0 also if the bucket is missing.
local starts_at = redis.call('HGET', stock, 'startsAt')
return starts_at and now() >= tonumber(starts_at) and 1 or 0
