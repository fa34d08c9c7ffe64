-- Grants buyers units from their home bucket, and queues each claim for the ledger. Safe to repeat.
-- include: clock, bucket, outbox, rebuy, allowance
-- KEYS: 5 the keyed claims, 6 the entries, 7 the rebuys, 8 the allowances if the sale has a campaign.
-- ARGV: 1 sale id, 2 deadline, 3 how many claims the backlog has room for, 4 "TURN" if the line claims for the buyers;
-- then for each claim its buyer id, order id, quantity, reference, idempotency key (empty unless the sale allows
-- one order for each key), the highest price that the buyer accepts (empty for any), the scope that gives the buyer
-- early access (empty for none), and its traceparent (empty unless it is sampled).
-- Replies, one for each claim: GRANTED; HELD and the order's id; TOO_MANY and the limit; SHORT and the units here;
--   PRICE_CHANGED and the price; LIMIT, its name, the units that it still allows and the sales that count against it;
--   ENTRY_REQUIRED, LEFT, SALE_NOT_FOUND, NOT_STARTED, PAUSED, ENDED, LATE, BACKLOG_FULL, NOT_OPEN.
local sale_id, deadline, room, is_turn = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4] == 'TURN'
local keyed, entries = KEYS[5], KEYS[6]

local phase, epoch, switch, draft, starts_at, ends_at, price, max_quantity, early_access, available, waitlist, line =
  unpack(redis.call('HMGET', stock, 'phase', 'epoch', 'switch', 'draft', 'startsAt', 'endsAt', 'price', 'maxQuantity',
    'earlyAccess', 'available', 'waitlist', 'line'))
local is_open = phase == 'open' and redis.call('HEXISTS', holds, '') == 1 and can_check_limits()
local time, taken = now(), 0

local function start_for(scope)
  return scope ~= '' and early_access and cjson.decode(early_access)[scope] or tonumber(starts_at)
end

local function refusal(buyer_id, order_id, quantity, max_price, scope)
  if draft == 'true' then return 'SALE_NOT_FOUND' end
  if quantity > tonumber(max_quantity) then return 'TOO_MANY ' .. max_quantity end
  if switch == 'ENDED' or time >= tonumber(ends_at) then return 'ENDED' end
  if switch == 'PAUSED' then return 'PAUSED' end
  if time < start_for(scope) then return 'NOT_STARTED' end
  if time > deadline then return 'LATE' end
  if max_price and tonumber(price) > max_price then return 'PRICE_CHANGED ' .. price end
  local past = limit_refusal(buyer_id, order_id, quantity)
  if past then return past end
  if line == 'waiting' and not is_turn then return 'ENTRY_REQUIRED' end
  if available - taken < quantity then return 'SHORT ' .. (available - taken) end
  if room <= 0 then return 'BACKLOG_FULL' end
end

local function claim(buyer_id, order_id, quantity, reference, key, max_price, scope, trace)
  local hold_name = key == '' and buyer_id or key .. '\n' .. buyer_id

  -- The hold is checked before the sale's state, so that the retry of a granted claim is never refused.
  local state, held_order = parse_hold(redis.call('HGET', holds, hold_name))
  if held_order == order_id then return 'GRANTED' end
  if state == 'live' or (state and not may_rebuy(hold_name)) then return 'HELD ' .. held_order end

  local entry = is_turn and redis.call('HGET', entries, buyer_id)
  if entry == 'LEFT' or entry == 'PASSED_OVER' then
    -- The ledger still lists this buyer as waiting. The message is sent again, because a lost one would block the line
    -- for ever.
    queue_leaving(outbox, sale_id, buyer_id, order_id, entry, time)
    return 'LEFT'
  end

  local refused = refusal(buyer_id, order_id, tonumber(quantity), tonumber(max_price), scope)
  if refused then return refused end

  -- The outbox append comes first, because it is the only write that can fail on a key that was not read above.
  queue(outbox, 'claim', sale_id, buyer_id, order_id, '"quantity":' .. quantity .. ',"price":' .. price
    .. ',"reference":' .. json_text(reference) .. ',"epoch":' .. epoch .. ',"claimKey":' .. json_text(key)
    .. ',"replaces":' .. json_text(held_order) .. (campaign_limits and ',"campaignLimits":' .. campaign_limits or ''),
    trace)
  use_allowance(buyer_id, order_id, quantity)
  if state then redis.call('HINCRBY', rebuys, hold_name, 1) end
  if key ~= '' then redis.call('ZADD', keyed, 0, buyer_id .. '\n' .. order_id .. key) end
  if is_turn or (waitlist == 'true' and redis.call('HEXISTS', entries, buyer_id) == 1) then
    redis.call('HSET', entries, buyer_id, 'WON|' .. order_id)
  end
  redis.call('HSET', holds, hold_name, table.concat({'live', order_id, quantity, price, reference}, '|'))
  taken, room = taken + quantity, room - 1
  return 'GRANTED'
end

local replies = {}
for first = 5, #ARGV, 8 do
  replies[#replies + 1] = is_open and claim(unpack(ARGV, first, first + 7)) or 'NOT_OPEN'
end
if taken > 0 then
  redis.call('HINCRBY', stock, 'available', -taken)
  redis.call('HINCRBY', stock, 'taken', taken)
  redis.call('HINCRBY', stock, 'accepted', taken)
end
return replies
