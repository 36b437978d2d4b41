-- A scenario in Lua returns the same table that the JSON would hold.
-- This one builds a fleet whose platforms set off one after another.

local haulers = 3

local scenario = {
  format = 1,
  name = "Ice for Verda",
  duration = "1h",
  platforms = {},
  actions = {},
  stations = {
    { name = "silo", prototype = "rocket-silo", surface = "pallor", copies = 2, supply = { ice = 2500 } },
    { name = "pad", prototype = "cargo-landing-pad", surface = "verda", bays = 4,
      requests = { { item = "ice", min = 7000 } }, demand = { ice = 4000 } },
  },
}

for i = 1, haulers do
  local name = "hauler-" .. i
  table.insert(scenario.platforms, {
    name = name, at = "pallor", speed = 80, paused = true,
    schedule = {
      { at = "pallor", wait = { { type = "time", time = "70s" } } },
      { at = "verda", wait = { { type = "time", time = "30s" } } },
    },
  })
  table.insert(scenario.stations, {
    name = name .. "-hub", prototype = "space-platform-hub", surface = name, bays = 2,
    requests = { { item = "ice", min = 4000 } },
  })
  table.insert(scenario.actions, { tick = (i - 1) .. "m", set_schedule = { platform = name, paused = false } })
end

return scenario
