-- Ride a pod down to verda, or watch from the pad.
--
--     go build -buildmode=c-shared -o libpodsim.so ../../cmd/libpodsim
--     cp ../../cmd/libpodsim/podsim.h .
--     love .
local ffi = require("ffi")
local podsim = require("podsim")
local newDrawer = require("drawer")
local newSpeaker = require("speaker")

local scenario = [[{
  "format": 1,
  "platforms": [{"name": "hauler", "at": "verda"}],
  "stations": [
    {"name": "hub", "prototype": "space-platform-hub", "surface": "hauler", "stock": {"stone": 2000}, "supply": {"stone": 600}},
    {"name": "pad", "prototype": "cargo-landing-pad", "surface": "verda", "demand": {"stone": 600}}
  ]
}]]

local content, world = ffi.new("podsim_content[1]"), ffi.new("podsim_world[1]")
local events, frame, result = ffi.new("podsim_events"), ffi.new("podsim_frame"), ffi.new("podsim_result")
local sight = ffi.new("podsim_sight", { y = -5 })
local draw, play, hub
local owed, delivered = 0, 0

local function drop(to)
  local order = '{"order": "ship", "from": %d, "to": %s, "items": [{"item": "stone", "count": 50}]}'
  podsim.apply(world[0], order:format(hub, to), result)
  sight.pod = result.pod
end

function love.load()
  podsim.content_load(nil, content)
  podsim.world_new(content[0], scenario, 1, world)
  draw, play = newDrawer(content[0]), newSpeaker(content[0])

  local answer = ffi.new("const char *[1]")
  podsim.query(world[0], '{"query": "station", "station": "hub"}', answer)
  hub = tonumber(ffi.string(answer[0]):match('"id":(%d+)'))
  drop('{"surface": "verda"}')
end

function love.keypressed(key)
  if key == "space" then
    drop('{"surface": "verda"}')
  elseif key == "g" then
    drop('{"surface": "verda", "ground": true, "position": {"x": 14, "y": 0}, "exact": true}')
  elseif key == "tab" then
    sight.pod = 0
  elseif key == "escape" then
    love.event.quit()
  end
end

function love.update(seconds)
  owed = owed + math.min(seconds, 1) * 60
  podsim.advance(world[0], math.floor(owed), events)
  owed = owed % 1
  for i = 0, tonumber(events.count) - 1 do
    local event = events.items[i]
    if ffi.string(event.kind) == "on_cargo_pod_delivered_cargo" then
      delivered = delivered + tonumber(event.cargo[0].count)
      print(("delivered %d %s"):format(tonumber(event.cargo[0].count), ffi.string(event.cargo[0].item)))
    end
  end
  sight.surface = "verda" -- A struct keeps no string alive, but this function keeps its constants.
  podsim.see(world[0], sight, owed, frame)
  play(frame)
end

function love.draw()
  draw(frame)
  love.graphics.print(("Space: ride to the pad    G: ride to the ground    Tab: watch    Delivered: %d"):format(delivered), 8, 6)
end
