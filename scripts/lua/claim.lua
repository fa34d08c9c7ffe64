-- Grants a buyer units from their home bucket, and queues the claim for the ledger. Safe to repeat.
-- include: clock, bucket
-- ARGV: 1 sale id, 2 buyer id, 3 order id, 4 quantity, 5 reference, 6 deadline, 7 "1" if the backlog has room,
--   8 the claim's key, if a buyer may have an order for each. KEYS: 5 the keyed claims, likewise.
-- Replies: GRANTED; HELD and the order's id; TOO_MANY and the limit; SHORT and the units here;
--   SALE_NOT_FOUND, NOT_STARTED, PAUSED, ENDED, LATE, BACKLOG_FULL, NOT_OPEN.
local sale_id, buyer_id, order_id, quantity, reference = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4]), ARGV[5]
local deadline, has_room, key = tonumber(ARGV[6]), ARGV[7] == '1', ARGV[8] or ''
local hold_name = key == '' and buyer_id or key .. '\n' .. buyer_id

local phase, epoch, switch, draft, starts_at, ends_at, price, max_quantity, allow_rebuy, available = unpack(
  redis.call('HMGET', stock, 'phase', 'epoch', 'switch', 'draft', 'startsAt', 'endsAt', 'price', 'maxQuantity',
    'allowRebuy', 'available'))
local holds_marker, hold = unpack(redis.call('HMGET', holds, '', hold_name))
if phase ~= 'open' or not holds_marker then return {'NOT_OPEN'} end

-- The hold comes before the state: a claim that was granted must never be told that it was not.
local state, held_order = parse_hold(hold)
if held_order == order_id then return {'GRANTED'} end
if state == 'live' or (state and allow_rebuy ~= 'true') then return {'HELD', held_order} end

if draft == 'true' then return {'SALE_NOT_FOUND'} end
if quantity > tonumber(max_quantity) then return {'TOO_MANY', max_quantity} end

local time = now()
if switch == 'ENDED' or time >= tonumber(ends_at) then return {'ENDED'} end
if switch == 'PAUSED' then return {'PAUSED'} end
if time < tonumber(starts_at) then return {'NOT_STARTED'} end
if time > deadline then return {'LATE'} end
if tonumber(available) < quantity then return {'SHORT', available} end
if not has_room then return {'BACKLOG_FULL'} end

-- The append goes first, as the one write that can fail on a key that was not read above.
redis.call('XADD', outbox, '*', 'sale', sale_id, 'buyer', buyer_id, 'order', order_id, 'quantity', quantity,
  'price', price, 'reference', reference, 'epoch', epoch, 'key', key, 'replaces', held_order or '')
if key ~= '' then redis.call('ZADD', KEYS[5], 0, buyer_id .. '\n' .. order_id .. key) end
redis.call('HSET', holds, hold_name, table.concat({'live', order_id, quantity, price, reference}, '|'))
redis.call('HINCRBY', stock, 'available', -quantity)
redis.call('HINCRBY', stock, 'taken', quantity)
redis.call('HINCRBY', stock, 'accepted', quantity)
return {'GRANTED'}
