-- Runs the claim script for several sales of one campaign, whose buckets share a slot. A wave's claims are spread over
-- so many sales that each would otherwise need a call of its own.
-- KEYS: the claim script's eight for each sale. ARGV: for each sale, the number of its arguments and then those.
-- Replies: those of the claim script, in one list.
local function claim_in_sale(KEYS, ARGV) -- luacheck: ignore 212 431
  -- inline: claim
end

local all_replies, first = {}, 1
for key = 1, #KEYS, 8 do
  local last = first + ARGV[first]
  for _, reply in ipairs(claim_in_sale({unpack(KEYS, key, key + 7)}, {unpack(ARGV, first + 1, last)})) do
    all_replies[#all_replies + 1] = reply
  end
  first = last + 1
end
return all_replies
