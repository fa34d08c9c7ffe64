-- Returns the feed's entries that changed after a version, oldest first.
-- KEYS: 1 head, 2 entries, 3 ranks, 4 changes. ARGV: 1 the reader's version, 2 the maximum number of entries.
-- Replies: the version to ask with next; MORE, PARTIAL or COMPLETE; then names and their JSON.
local head, entries, changes = KEYS[1], KEYS[2], KEYS[4]
local since, most = ARGV[1], tonumber(ARGV[2])
local version, closed_sales = unpack(redis.call('HMGET', head, 'version', 'closedSales'))
-- A reader whose version is ahead of the feed's has read data that Redis has since lost, so it starts again.
if tonumber(since) > tonumber(version or 0) then since = '0' end

local changed = redis.call('ZRANGEBYSCORE', changes, '(' .. since, '+inf', 'WITHSCORES', 'LIMIT', 0, most)
local reply = {changed[#changed] or since, #changed == 2 * most and 'MORE' or closed_sales and 'COMPLETE' or 'PARTIAL'}
for i = 1, #changed, 2 do
  reply[#reply + 1] = changed[i]
  reply[#reply + 1] = redis.call('HGET', entries, changed[i])
end
return reply
