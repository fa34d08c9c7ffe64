#!lua flags=allow-oom
-- Reads the entries and holds of some of a bucket's buyers atomically. It writes nothing, but it does not declare
-- no-writes, so that a demoted primary refuses it and cannot give an old answer.
-- KEYS: 1 stock, 2 holds, 3 the keyed claims, 4 the entries.
-- ARGV: 1 the maximum number of holds to return for each buyer, or 0 if the sale allows a buyer only one;
-- then for each buyer their id, and the prefix of the order ids to return.
-- Replies in JSON: the bucket's epoch, or 0 if it is not open; whether its hash of holds exists; then for each buyer a
-- list of their entry, followed by each hold's key and value. An absent value is an empty string.
local stock, holds, keyed, entries = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local most, order_id_length = tonumber(ARGV[1]), 32

local function keys_of(buyer_id, order_prefix)
  if most == 0 then return {''} end
  local keys, first = {}, buyer_id .. '\n' .. order_prefix
  -- Order ids and keys are printable ASCII, so they all sort before DEL.
  for i, claim in ipairs(redis.call('ZREVRANGEBYLEX', keyed, '[' .. first .. '\127', '[' .. first, 'LIMIT', 0, most)) do
    keys[i] = string.sub(claim, #buyer_id + 1 + order_id_length + 1)
  end
  return keys
end

local phase, epoch = unpack(redis.call('HMGET', stock, 'phase', 'epoch'))
local reply = {phase == 'open' and epoch or '0', redis.call('HEXISTS', holds, '') == 1}
for first = 2, #ARGV, 2 do
  local buyer_id = ARGV[first]
  local found = {redis.call('HGET', entries, buyer_id) or ''}
  for _, key in ipairs(keys_of(buyer_id, ARGV[first + 1])) do
    local hold = redis.call('HGET', holds, key == '' and buyer_id or key .. '\n' .. buyer_id)
    if hold then
      found[#found + 1] = key
      found[#found + 1] = hold
    end
  end
  reply[#reply + 1] = found
end
return cjson.encode(reply)
