-- Follows requests.lua: each order that is booked is then paid for at the sandbox's cashier.
local follow_ups, first, last = {}, 1, 0
local credentials = {}

-- Plain searches, which cost the cores a fraction of what patterns do.
local function between(text, before, after)
  local _, start = text:find(before, 1, true)
  return start and text:sub(start + 1, text:find(after, start + 1, true) - 1)
end

local function follow_up(request)
  last = last + 1
  follow_ups[last] = request
end

function request()
  if first <= last then
    local request = follow_ups[first]
    follow_ups[first], first = nil, first + 1
    return request
  end
  local booking = next_in_file()
  if not booking then return finish() end
  credentials[between(booking, '"passengerId":"', '"')] = "x-forwarded-for:"
    .. between(booking, "x-forwarded-for:", "\r\n") .. "\r\nauthorization:"
    .. between(booking, "authorization:", "\r\n") .. "\r\n"
  return booking
end

local payers = {}

function response(status, headers, body)
  if status ~= 201 then return end
  local cashier = between(body, '"checkoutUrl":"', '"')
  if cashier then
    local payer = payers[between(body, '"orderId":"', '"')]
    follow_up("POST " .. cashier:match("^http://[^/]+(.*)") .. " HTTP/1.1\r\nhost: bench\r\n" .. payer:match(".-\r\n") .. "content-length: 0\r\n\r\n")
  else
    local order = between(body, '"id":"', '"')
    payers[order] = credentials[between(body, '"passenger":{"id":"', '"')]
    follow_up("POST /api/v1/orders/" .. order .. "/payments HTTP/1.1\r\nhost: bench\r\n" .. payers[order]
      .. 'content-type: application/json\r\ncontent-length: 22\r\n\r\n{"provider":"sandbox"}')
  end
end
