-- Each world's graphics: its globe, clouds, air and ground, and the things that stand on it.

local location = require("__base__/prototypes/flights/indexes").location
local pictures = require("__base__/prototypes/flights/pictures")

local entry, image, light = pictures.entry, pictures.image, pictures.light

-- What every place has, even one with no world below it.
local function in_space()
  local catalogue = {
    entry(location.far_stars, image("sky/far-stars")),
    entry(location.near_stars, image("sky/near-stars")),
    entry(location.space_haze, image("sky/space-haze")),
    entry(location.hub, image("stations/hub")),
    entry(location.bay, image("stations/bay")),
    entry(location.hatch, image("stations/hatch")),
  }
  for index = location.first_hatch_light, location.last_hatch_light do
    catalogue[#catalogue + 1] = entry(index, light("effects/glare", { scale = 1.1, tint = { 0.7, 0.38, 0.14 } }))
  end
  return catalogue
end

local function on_world(world)
  local catalogue = in_space()
  local function add(index, picture)
    catalogue[#catalogue + 1] = entry(index, picture)
  end
  -- A cloud's mask is its depth map: the whitest parts are the first to appear.
  local function add_clouds(level, name)
    add(level.graphic, image(world .. "/" .. name))
    add(level.mask, image(world .. "/" .. name .. "-depth"))
    add(level.lightning, light("sky/lightning"))
  end

  add(location.globe, image(world .. "/globe"))
  add(location.haze, image(world .. "/haze"))
  add_clouds(location.deck, "deck")
  for i, name in ipairs({ "banks", "banks", "wisps", "wisps" }) do
    add_clouds(location.clouds[i], name)
  end

  add(location.ground, image(world .. "/ground"))
  add(location.sea, image("maris/ground"))
  for _, name in ipairs({ "silo", "pad", "container", "tug", "rock" }) do
    add(location[name], image("stations/" .. name))
  end
  for _, name in ipairs({ "swell", "foam", "cable" }) do
    add(location[name], image("effects/" .. name))
  end
  return catalogue
end

for name, planet in pairs(data.raw.planet) do
  planet.procession_graphic_catalogue = on_world(name)
end
for _, place in pairs(data.raw["space-location"] or {}) do
  place.procession_graphic_catalogue = in_space()
end
