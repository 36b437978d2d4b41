-- How the stations' hatches look and sound.

local location = require("__base__/prototypes/flights/indexes").location
local pictures = require("__base__/prototypes/flights/pictures")

local function dress(hatches)
  for _, hatch in ipairs(hatches) do
    hatch.hatch_graphics = pictures.image("stations/hatch")
    hatch.illumination_graphic_index = location.first_hatch_light
    hatch.opening_sound = { sound = pictures.sound("hatch", 0.4) }
    hatch.closing_sound = { sound = pictures.sound("hatch", 0.3) }

    -- In tiles below the hatch's centre: the pod is cut off at the near rim, and
    -- sinks until its nose is past that.
    hatch.slice_height = 0.6
    hatch.sky_slice_height = -0.6
    hatch.travel_height = 2.1
    hatch.pod_shadow_offset = { 0.9, 0.5 }
  end
end

dress(data.raw["space-platform-hub"]["space-platform-hub"].cargo_station_parameters.hatch_definitions)
dress(data.raw["cargo-landing-pad"]["cargo-landing-pad"].cargo_station_parameters.hatch_definitions)
dress(data.raw["cargo-bay"]["cargo-bay"].hatch_definitions)
