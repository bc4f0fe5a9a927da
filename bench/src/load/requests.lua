-- Has wrk send the requests in a file, which are separated by form feeds, once or in a loop.
local requests, sent, loops = {}, 0, false

function init(arguments)
  local file = assert(io.open(arguments[1], "rb"))
  for request in file:read("*a"):gmatch("[^\f]+") do
    requests[#requests + 1] = request
  end
  loops = arguments[2] == "loop"
  io.stdout:setvbuf("line")
  print("started")
end

function next_in_file()
  if sent == #requests and not loops then return nil end
  sent = sent % #requests + 1
  return requests[sent]
end

local finished = false

-- wrk runs for a time, not a count, so the benchmark interrupts it when it reads this line.
function finish()
  if not finished then print("finished") end
  finished = true
  wrk.thread:stop()
  return ""
end

function request()
  return next_in_file() or finish()
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format(
    '{"answers":%d,"refusals":%d,"failures":%d,"p50Ms":%.2f,"p99Ms":%.2f}',
    summary.requests, errors.status, errors.connect + errors.read + errors.timeout,
    latency:percentile(50) / 1000, latency:percentile(99) / 1000))
end
