-- This file is inserted into the scripts that declare "include: outbox". It writes the messages that the order service
-- reads.
-- luacheck: ignore 211

local function json_text(value)
  return value and value ~= '' and cjson.encode(value) or 'null'
end

-- Appends a message to the outbox. Numbers in the fields are kept as text, because Lua would round them.
local function queue(stream, type, sale_id, buyer_id, order_id, fields, trace)
  local message = '{"type":"' .. type .. '","version":1,"saleId":"' .. sale_id .. '","buyerId":' .. json_text(buyer_id)
    .. ',"orderId":"' .. order_id .. '",' .. fields .. '}'
  if trace and trace ~= '' then
    redis.call('XADD', stream, '*', 'order', order_id, 'trace', trace, 'message', message)
  else
    redis.call('XADD', stream, '*', 'order', order_id, 'message', message)
  end
end

local function queue_leaving(stream, sale_id, buyer_id, order_id, entry, time)
  queue(stream, 'entry', sale_id, buyer_id, order_id, '"step":"' .. entry .. '","atMillis":' .. time .. ',"quantity":0')
end
