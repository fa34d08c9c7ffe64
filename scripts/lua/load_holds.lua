-- Replaces the holds with the ledger's after a rebuild has fenced the bucket. Pages are accepted only in order.
-- include: bucket, rebuy
-- KEYS: as for the claim script.
-- ARGV: 1 epoch, 2 the page's number from 0, then pairs of a hold's name and its value.
-- Replies: 1, or 0 if the rebuild has been overtaken or a page is missing.
local epoch, page = ARGV[1], ARGV[2]
if not is_in('fenced', epoch) or redis.call('HGET', stock, 'pages') ~= page then return 0 end

if page == '0' then redis.call('UNLINK', holds, rebuys) end
redis.call('HSET', holds, '', '')
for name = 3, #ARGV, 2 do
  -- The orders come oldest first, so a hold that is already there is an earlier order of the same claimant.
  if redis.call('HSET', holds, ARGV[name], ARGV[name + 1]) == 0 then redis.call('HINCRBY', rebuys, ARGV[name], 1) end
end
redis.call('HINCRBY', stock, 'pages', 1)
return 1
