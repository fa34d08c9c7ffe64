#!lua flags=allow-oom
-- Moves a buyer's holds to the pseudonyms that the ledger has given their orders, and forgets their entry.
-- Safe to repeat.
-- include: bucket
-- KEYS: as for the claim script.
-- ARGV: 1 the buyer's id; then for each order its id, quantity, idempotency key, hold's name and new hold's name.
-- Replies: 1, or 0 during a rebuild, which may have read the ledger too early.
local keyed, entries, rebuys, buyer_id = KEYS[5], KEYS[6], KEYS[7], ARGV[1]
local phase = redis.call('HGET', stock, 'phase')
if phase and phase ~= 'open' then return 0 end

local erased_names = {}
for first = 2, #ARGV, 5 do
  local order_id, quantity, key, name, new_name = unpack(ARGV, first, first + 4)
  local state, held_order = parse_hold(redis.call('HGET', holds, name))
  if state then
    -- A hold names the claimant's latest order, so any other of theirs has been freed.
    local is_latest = held_order == order_id
    redis.call('HSET', holds, new_name, (is_latest and state or 'freed') .. '|' .. order_id .. '|' .. quantity)
    if is_latest then erased_names[#erased_names + 1] = name end
  end
  redis.call('ZREM', keyed, buyer_id .. '\n' .. order_id .. key)
end
for _, name in ipairs(erased_names) do
  redis.call('HDEL', holds, name)
  redis.call('HDEL', rebuys, name)
end
redis.call('HDEL', entries, buyer_id)
return 1
