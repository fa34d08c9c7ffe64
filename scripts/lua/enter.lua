-- Puts buyers in a sale's line, and queues each entry for the ledger. Safe to repeat.
-- include: clock, bucket, outbox, rebuy, allowance
-- KEYS and ARGV: as for the claim script. The order id is the one that the entry's order will have.
-- Replies, one for each entry: ENTERED; WON or HELD, and the order's id; TOO_MANY and the limit; NO_LINE;
--   LINE_EMPTY, until the line script has been run; SALE_NOT_FOUND, NOT_STARTED, PAUSED, ENDED, LATE, BACKLOG_FULL,
--   NOT_OPEN; PRICE_CHANGED and LIMIT, as from the claim script.
local sale_id, deadline, room = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local entries = KEYS[6]

local phase, switch, draft, waitlist, awaits_draw, line, opens_at, starts_at, ends_at, max_quantity,
  price = unpack(redis.call('HMGET', stock, 'phase', 'switch', 'draft', 'waitlist', 'awaitsDraw', 'line',
    'entriesOpenAt', 'startsAt', 'endsAt', 'maxQuantity', 'price'))
local is_open = phase == 'open' and redis.call('HEXISTS', holds, '') == 1 and can_check_limits()
local time, joined = now(), 0

local function refusal(buyer_id, order_id, quantity, max_price)
  if draft == 'true' then return 'SALE_NOT_FOUND' end
  if waitlist ~= 'true' then return 'NO_LINE' end
  if quantity > tonumber(max_quantity) then return 'TOO_MANY ' .. max_quantity end
  if switch == 'ENDED' or time >= tonumber(ends_at) then return 'ENDED' end
  if switch == 'PAUSED' then return 'PAUSED' end
  if time < tonumber(opens_at) then return 'NOT_STARTED' end
  if time > deadline then return 'LATE' end
  if max_price and tonumber(price) > max_price then return 'PRICE_CHANGED ' .. price end
  local past = limit_refusal(buyer_id, order_id, quantity)
  if past then return past end
  if line ~= 'waiting' then return 'LINE_EMPTY' end
  if room <= 0 then return 'BACKLOG_FULL' end
end

local function enter(buyer_id, order_id, quantity, reference, _, max_price, _, trace)
  local state, held_order = parse_hold(redis.call('HGET', holds, buyer_id))
  local entry = redis.call('HGET', entries, buyer_id)
  if state == 'live' or (state and not may_rebuy(buyer_id)) then
    return (entry == 'WON|' .. held_order and 'WON ' or 'HELD ') .. held_order
  end
  if entry == 'WAITING' and switch ~= 'ENDED' and time < tonumber(ends_at) then return 'ENTERED' end

  local refused = refusal(buyer_id, order_id, tonumber(quantity), tonumber(max_price))
  if refused then return refused end

  local step = awaits_draw == 'true' and time < tonumber(starts_at) and 'ENTERED_DRAW' or 'JOINED'
  queue(outbox, 'entry', sale_id, buyer_id, order_id, '"step":"' .. step .. '","atMillis":' .. time
    .. ',"quantity":' .. quantity .. ',"reference":' .. json_text(reference)
    .. ',"maxPrice":' .. (max_price == '' and 'null' or max_price), trace)
  redis.call('HSET', entries, buyer_id, 'WAITING')
  joined, room = joined + 1, room - 1
  return 'ENTERED'
end

local replies = {}
for first = 5, #ARGV, 8 do
  replies[#replies + 1] = is_open and enter(unpack(ARGV, first, first + 7)) or 'NOT_OPEN'
end
if joined > 0 then redis.call('HINCRBY', stock, 'joined', joined) end
return replies
