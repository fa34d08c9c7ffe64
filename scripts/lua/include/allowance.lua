-- This file is inserted into the scripts that declare "include: allowance". It checks a campaign's limits.
-- luacheck: ignore 211

-- A sorted set with a member for each live order of the campaign whose buyer has this home bucket. A member is the
-- buyer's id and the product's id, each after its length, then the order's id and its quantity in three digits. A
-- buyer's orders, and those of one product, are therefore ranges. The key is absent for a sale that has no campaign.
local allowances = KEYS[8]
local product_id, campaign_limits
local limits = {}
if allowances then
  product_id, campaign_limits = unpack(redis.call('HMGET', KEYS[1], 'productId', 'campaignLimits'))
  for name, limit in pairs(cjson.decode(campaign_limits or '{}')) do limits[name] = tonumber(limit) end
end

-- No limit is this high, so a buyer with this many orders is past it.
local ORDERS_READ_MAX = 1002

local function sized(text)
  return #text .. ':' .. text
end

-- The empty member is there only while the set is known to have all the orders.
local function can_check_limits()
  return next(limits) == nil or redis.call('ZSCORE', allowances, '') ~= false
end

local function orders_from(prefix)
  return redis.call('ZRANGEBYLEX', allowances, '[' .. prefix, '(' .. prefix .. '\255', 'LIMIT', 0, ORDERS_READ_MAX)
end

local function past_limit(name, members, order_id, quantity)
  local left, sales = limits[name], {}
  for _, member in ipairs(members) do
    -- The line claims again with the same order id if its first claim was lost, and that one must not count against it.
    if string.sub(member, -35, -4) ~= order_id then
      left = left - tonumber(string.sub(member, -3))
      sales[#sales + 1] = ' ' .. string.sub(member, -23, -16)
    end
  end
  if quantity <= left then return nil end
  return 'LIMIT ' .. name .. ' ' .. math.max(0, left) .. (#members < ORDERS_READ_MAX and table.concat(sales) or '')
end

local function limit_refusal(buyer_id, order_id, quantity)
  local orders = limits.maxUnitsPerBuyer and orders_from(sized(buyer_id))
  local past = orders and past_limit('maxUnitsPerBuyer', orders, order_id, quantity)
  if past or not limits.maxUnitsPerProduct then return past end
  -- Most buyers have no order at all, which saves the second read.
  if not orders or #orders > 0 then orders = orders_from(sized(buyer_id) .. sized(product_id)) end
  return past_limit('maxUnitsPerProduct', orders, order_id, quantity)
end

-- Orders are recorded even while the campaign has no limit, so that one can be set later.
local function use_allowance(buyer_id, order_id, quantity)
  if not allowances then return end
  redis.call('ZADD', allowances, 0, sized(buyer_id) .. sized(product_id) .. order_id .. string.format('%03d', quantity))
end
