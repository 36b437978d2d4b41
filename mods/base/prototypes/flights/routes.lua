-- Turns the timelines into procession prototypes, and says which places offer which.
--
--   from      to        style     departure           arrival
--   planet    platform  climb     climb-launch        climb-docking
--   platform  planet    drop      drop-undocking      drop-descent
--   platform  platform  transfer  transfer-undocking  transfer-docking
--   planet    planet    default   default-launch      default-descent
--
-- A world without air has "airless-" launches and descents of the same styles.

local descent = require("__base__/prototypes/flights/descent")
local launch = require("__base__/prototypes/flights/launch")
local platform = require("__base__/prototypes/flights/platform")
local sky = require("__base__/prototypes/flights/sky")
local styles = require("__base__/prototypes/flights/styles")

-- Each star field starts a timeline where the last one left it.
for _, field in ipairs(sky.star_fields) do
  data:extend({
    {
      type = "procession-layer-inheritance-group",
      name = field.group,
      intermezzo_application = { offset = true },
      arrival_application = { offset = true, pod_offset = true },
    },
  })
end

-- Adds a procession and returns its name.
local function add(name, usage, style, timeline, ground_timeline)
  data:extend({
    {
      type = "procession",
      name = name,
      usage = usage,
      procession_style = style.id,
      timeline = timeline,
      ground_timeline = ground_timeline,
    },
  })
  return name
end

for _, name in ipairs({ "default", "climb", "drop", "transfer" }) do
  add(name .. "-coast", "intermezzo", styles[name], platform.coast(styles[name]))
end

local function add_undocking(style)
  return add(style .. "-undocking", "departure", styles[style], platform.undock(styles[style]))
end

local function add_docking(style)
  return add(style .. "-docking", "arrival", styles[style], platform.dock(styles[style]))
end

-- Adds every launch and descent for one kind of world, and returns them as a set.
local function add_planet_set(prefix, has_air)
  local function add_launch(style)
    return add(prefix .. style .. "-launch", "departure", styles[style], launch(styles[style], has_air))
  end
  local function add_descent(style)
    local to_hatch, to_ground = descent.to_hatch(styles[style], has_air), descent.to_ground(styles[style], has_air)
    return add(prefix .. style .. "-descent", "arrival", styles[style], to_hatch, to_ground)
  end
  return {
    departure = { add_launch("climb"), add_launch("default") },
    arrival = { add_descent("drop"), add_descent("default") },
  }
end

local with_air = add_planet_set("", true)
local airless = add_planet_set("airless-", false)
local in_orbit = {
  departure = { add_undocking("drop"), add_undocking("transfer") },
  arrival = { add_docking("climb"), add_docking("transfer") },
}

-- Each place gets a copy, so that a mod that changes one world changes no other.
for name, planet in pairs(data.raw.planet) do
  planet.planet_procession_set = table.deepcopy(name == "pallor" and airless or with_air)
  planet.platform_procession_set = table.deepcopy(in_orbit)
end
for _, location in pairs(data.raw["space-location"] or {}) do
  location.platform_procession_set = table.deepcopy(in_orbit)
end

-- The default sets serve places that name none, and routes with no style in common.
local constants = data.raw["utility-constants"].default
constants.default_planet_procession_set = { departure = { "default-launch" }, arrival = { "default-descent" } }
constants.default_platform_procession_set = { departure = { add_undocking("default") }, arrival = { add_docking("default") } }
