-- Removes a buyer from a sale's line. Any later claim that the line makes for them is refused. Safe to repeat.
-- include: clock, bucket, outbox
-- KEYS: 5 the entries. ARGV: 1 sale id, 2 buyer id, 3 any order id of the sale, 4 LEFT or PASSED_OVER.
-- Replies: LEFT, HELD (the buyer has a live order), NOT_OPEN.
local entries, sale_id, buyer_id, order_id, entry = KEYS[5], ARGV[1], ARGV[2], ARGV[3], ARGV[4]

if redis.call('HGET', stock, 'phase') ~= 'open' then return 'NOT_OPEN' end
if entry == 'LEFT' and parse_hold(redis.call('HGET', holds, buyer_id)) == 'live' then return 'HELD' end

if redis.call('HGET', entries, buyer_id) ~= entry then
  queue_leaving(outbox, sale_id, buyer_id, order_id, entry, now())
  redis.call('HSET', entries, buyer_id, entry)
end
return 'LEFT'
