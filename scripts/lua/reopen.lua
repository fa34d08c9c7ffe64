-- Finishes a rebuild: applies the releases that were deferred during it, and opens the bucket for claims.
-- include: bucket
-- ARGV: 1 epoch.
-- Replies: 1, or 0 if the rebuild has been overtaken or the bucket has no terms.
if not is_in('loaded', ARGV[1]) or redis.call('HEXISTS', stock, 'version') == 0 then return 0 end

local releases = redis.call('HGETALL', deferred)
for i = 1, #releases, 2 do free_hold(releases[i + 1], releases[i]) end
redis.call('DEL', deferred)
redis.call('HSET', stock, 'phase', 'open')
return 1
