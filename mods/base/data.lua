-- podsim's built-in content. It is a mod like any other, so other mods may change all of it.

require("util")

-- Units, global because mods expect to find them. Weights are in grams and times in ticks.
gram, grams = 1, 1
kg = 1000
tons = 1000 * kg
second = 60
minute = 60 * second
hour = 60 * minute

require("prototypes.constants")
require("prototypes.worlds")
require("prototypes.qualities")
require("prototypes.items")
require("prototypes.recipes")
require("prototypes.vehicles")
require("prototypes.stations")

-- What follows adds its own fields to the prototypes above.
require("prototypes.flights.init")
require("prototypes.landings")
