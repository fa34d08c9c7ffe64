-- Grants buyers units from their home bucket, and queues each claim for the ledger. Safe to repeat.
-- include: clock, bucket
-- ARGV: 1 sale id, 2 deadline, 3 how many claims the backlog has room for; then for each claim its buyer id, order id,
--   quantity, reference and key. A key is empty unless a buyer may have an order for each. KEYS: 5 the keyed claims.
-- Replies, one for each claim: GRANTED; HELD and the order's id; TOO_MANY and the limit; SHORT and the units here;
--   SALE_NOT_FOUND, NOT_STARTED, PAUSED, ENDED, LATE, BACKLOG_FULL, NOT_OPEN.
local sale_id, deadline, room = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

local phase, epoch, switch, draft, starts_at, ends_at, price, max_quantity, allow_rebuy, available = unpack(
  redis.call('HMGET', stock, 'phase', 'epoch', 'switch', 'draft', 'startsAt', 'endsAt', 'price', 'maxQuantity',
    'allowRebuy', 'available'))
local is_open = phase == 'open' and redis.call('HEXISTS', holds, '') == 1
local time, taken = now(), 0

local function refusal(quantity)
  if draft == 'true' then return 'SALE_NOT_FOUND' end
  if quantity > tonumber(max_quantity) then return 'TOO_MANY ' .. max_quantity end
  if switch == 'ENDED' or time >= tonumber(ends_at) then return 'ENDED' end
  if switch == 'PAUSED' then return 'PAUSED' end
  if time < tonumber(starts_at) then return 'NOT_STARTED' end
  if time > deadline then return 'LATE' end
  if available - taken < quantity then return 'SHORT ' .. (available - taken) end
  if room <= 0 then return 'BACKLOG_FULL' end
end

-- The message that the order service will read. Numbers stay text here, which Lua would round.
local function message(buyer_id, order_id, quantity, reference, key, replaces)
  local function text(value) return value and value ~= '' and cjson.encode(value) or 'null' end
  return '{"version":1,"orderId":"' .. order_id .. '","saleId":"' .. sale_id .. '","buyerId":' .. text(buyer_id)
    .. ',"quantity":' .. quantity .. ',"price":' .. price .. ',"reference":' .. text(reference) .. ',"epoch":' .. epoch
    .. ',"claimKey":' .. text(key) .. ',"replaces":' .. text(replaces) .. '}'
end

local function claim(buyer_id, order_id, quantity, reference, key)
  local hold_name = key == '' and buyer_id or key .. '\n' .. buyer_id

  -- The hold comes before the state: a claim that was granted must never be told that it was not.
  local state, held_order = parse_hold(redis.call('HGET', holds, hold_name))
  if held_order == order_id then return 'GRANTED' end
  if state == 'live' or (state and allow_rebuy ~= 'true') then return 'HELD ' .. held_order end

  local refused = refusal(tonumber(quantity))
  if refused then return refused end

  -- The append goes first, as the one write that can fail on a key that was not read above.
  redis.call('XADD', outbox, '*', 'order', order_id,
    'claim', message(buyer_id, order_id, quantity, reference, key, held_order))
  if key ~= '' then redis.call('ZADD', KEYS[5], 0, buyer_id .. '\n' .. order_id .. key) end
  redis.call('HSET', holds, hold_name, table.concat({'live', order_id, quantity, price, reference}, '|'))
  taken, room = taken + quantity, room - 1
  return 'GRANTED'
end

local replies = {}
for first = 4, #ARGV, 5 do
  replies[#replies + 1] = is_open and claim(unpack(ARGV, first, first + 4)) or 'NOT_OPEN'
end
if taken > 0 then
  redis.call('HINCRBY', stock, 'available', -taken)
  redis.call('HINCRBY', stock, 'taken', taken)
  redis.call('HINCRBY', stock, 'accepted', taken)
end
return replies
