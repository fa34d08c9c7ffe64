-- For wrk: sends the HTTP requests of the file that is its argument, in turn, and prints one line of results.
-- luacheck: globals init request done
local requests, turn = {}, 0

function init(arguments)
  local file = assert(io.open(arguments[1], 'rb'))
  for text in file:read('*a'):gmatch('.-\r\n\r\n') do requests[#requests + 1] = text end
  file:close()
end

function request()
  turn = turn % #requests + 1
  return requests[turn]
end

function done(summary, latency)
  local errors = summary.errors
  print(('result {"replies":%d,"refused":%d,"socketErrors":%d,"seconds":%f,"p99Millis":%f}'):format(
    summary.requests, errors.status, errors.connect + errors.read + errors.write + errors.timeout,
    summary.duration / 1e6, latency:percentile(99) / 1e3))
end
