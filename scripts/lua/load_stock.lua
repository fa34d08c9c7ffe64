-- Sets the bucket's units after a rebuild has loaded the holds, and deletes the transfer totals of earlier epochs.
-- include: bucket
-- ARGV: 1 epoch, 2 pages of holds loaded, 3 units available, 4 units in live holds, 5 the last adjustment's number.
-- Replies: 1, or 0 if the rebuild has been overtaken or a page is missing.
local epoch, pages, available, taken, adjustment = unpack(ARGV)
if not is_in('fenced', epoch) or redis.call('HGET', stock, 'pages') ~= pages then return 0 end

for _, field in ipairs(redis.call('HKEYS', stock)) do
  if string.find(field, '^sent:') or string.find(field, '^received:') then redis.call('HDEL', stock, field) end
end
redis.call('HSET', stock, 'phase', 'loaded', 'share', available + taken, 'available', available, 'taken', taken,
  'accepted', 0, 'adjustment', adjustment)
return 1
