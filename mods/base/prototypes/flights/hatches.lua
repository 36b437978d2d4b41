-- How the stations' hatches look and sound.

local location = require("__base__/prototypes/flights/indexes").location
local pictures = require("__base__/prototypes/flights/pictures")

-- The first sound loops while the hatch moves, and the second ends it.
local function motor()
  return { sound = pictures.sound("hatch-loop", 0.12), stopped_sound = pictures.sound("hatch-stop", 0.3) }
end

local function dress(hatches)
  for _, hatch in ipairs(hatches) do
    hatch.hatch_graphics = pictures.image("stations/hatch")
    hatch.illumination_graphic_index = location.first_hatch_light
    hatch.opening_sound = motor()
    hatch.closing_sound = motor()

    -- In tiles below the hatch's centre: the pod is cut off at the near rim, and
    -- sinks until its nose is past that.
    hatch.slice_height = 0.6
    hatch.sky_slice_height = -0.6
    hatch.travel_height = 2.1
    hatch.pod_shadow_offset = { 0.6, -0.6 }
  end
end

dress(data.raw["space-platform-hub"]["space-platform-hub"].cargo_station_parameters.hatch_definitions)
dress(data.raw["cargo-landing-pad"]["cargo-landing-pad"].cargo_station_parameters.hatch_definitions)
dress(data.raw["cargo-bay"]["cargo-bay"].hatch_definitions)
