-- Adds a gateway's counts to the funnel.
-- KEYS: 1 the funnel. ARGV: pairs of a field and the amount to add to it.
-- Replies: 1.
for i = 1, #ARGV, 2 do redis.call('HINCRBY', KEYS[1], ARGV[i], ARGV[i + 1]) end
return 1
