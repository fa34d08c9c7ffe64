-- Returns a rank for a value that is about to be measured, so that the measurement that began later wins.
-- KEYS: 1 head, so that every instance asks the same node.
-- Replies: the time in microseconds.
local time = redis.call('TIME')
return time[1] .. string.format('%06d', time[2])
