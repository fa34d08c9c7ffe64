-- Replaces the holds with the ledger's after a rebuild has fenced the bucket. Pages are accepted only in order.
-- include: bucket
-- ARGV: 1 epoch, 2 the page's number from 0, then pairs of a hold's name and its value.
-- Replies: 1, or 0 if the rebuild has been overtaken or a page is missing.
local epoch, page = ARGV[1], ARGV[2]
if not is_in('fenced', epoch) or redis.call('HGET', stock, 'pages') ~= page then return 0 end

if page == '0' then redis.call('UNLINK', holds) end
redis.call('HSET', holds, '', '', unpack(ARGV, 3))
redis.call('HINCRBY', stock, 'pages', 1)
return 1
