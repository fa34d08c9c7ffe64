-- In a rebuild, after the fence: replaces the holds with the ledger's, a page at a time. Pages are taken only in turn.
-- include: bucket
-- ARGV: 1 epoch, 2 the page's number from 0, then holds and their names, each name first.
-- Replies: 1, or 0 if the rebuild has been overtaken or a page is missing.
local epoch, page = ARGV[1], ARGV[2]
if not is_in('fenced', epoch) or redis.call('HGET', stock, 'pages') ~= page then return 0 end

if page == '0' then redis.call('UNLINK', holds) end
redis.call('HSET', holds, '', '', unpack(ARGV, 3))
redis.call('HINCRBY', stock, 'pages', 1)
return 1
