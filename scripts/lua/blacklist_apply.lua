-- Updates the exact blacklist from one revision to a later one.
-- KEYS: 1 blacklist.
-- ARGV: 1 the expected revision ("" for none), 2 the new one, then pairs of a ban and its expiry ("" lifts the ban).
-- Replies: 1, or 0 if the blacklist is at another revision.
local blacklist = KEYS[1]
if (redis.call('HGET', blacklist, 'revision') or '') ~= ARGV[1] then return 0 end

for i = 3, #ARGV, 2 do
  if ARGV[i + 1] == '' then
    redis.call('HDEL', blacklist, ARGV[i])
  else
    redis.call('HSET', blacklist, ARGV[i], ARGV[i + 1])
  end
end
redis.call('HSET', blacklist, 'revision', ARGV[2])
return 1
