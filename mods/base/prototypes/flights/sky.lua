-- What the passenger sees around the pod: stars, clouds and the world below.
-- These layers also hide the cut when the pod moves from one surface to another.

local curves = require("__base__/prototypes/flights/curves")
local layers = require("__base__/prototypes/flights/layers")
local location = require("__base__/prototypes/flights/indexes").location

local sky = {}

-- Backdrops share the render layer just behind the pod, in this order.
local BACKDROP = "smoke"
local STARS, GLOBE, HAZE, TINT, DECK = -20, -15, -12, -10, -5

--- The two star fields. The far one is opaque. `parallax` is the share of the
-- pod's movement by which a field slides, `size` is one copy's width in pixels,
-- and `group` hands the field's position on from one timeline to the next.
sky.star_fields = {
  { name = "far stars", index = location.far_stars, group = "far-stars", parallax = 0.12, size = 1024 },
  { name = "near stars", index = location.near_stars, group = "near-stars", parallax = 0.45, size = 896 },
}

-- One cover for each star field, which `finish(cover, field)` completes.
local function stars(finish)
  local covers = {}
  for i, field in ipairs(sky.star_fields) do
    covers[i] = {
      type = "cover-graphic",
      name = field.name,
      graphic = layers.from_location(field.index),
      render_layer = BACKDROP,
      secondary_draw_order = STARS + i,
      world_size = { field.size, field.size },
      pod_movement_strength = { field.parallax, field.parallax },
    }
    finish(covers[i], field)
  end
  return covers
end

--- A departure's stars: they fade in between two ticks, and stay.
function sky.stars_in(from, to)
  return stars(function(cover, field)
    cover.reference_group = field.group
    cover.start_time = from
    cover.frames = curves.eased("opacity", { { from, 0 }, { to, 1 } })
  end)
end

--- An intermezzo's stars. The pod stands still there, so they slide against
-- `direction` by the distance that it is said to travel.
function sky.stars_passing(direction)
  return stars(function(cover, field)
    cover.inherit_from = field.group
    cover.reference_group = field.group
    cover.distance_traveled_strength = { -direction[1] * field.parallax, -direction[2] * field.parallax }
    cover.frames = {}
  end)
end

--- An arrival's stars: they carry on from the intermezzo, and fade out between two ticks.
function sky.stars_out(from, to)
  return stars(function(cover, field)
    cover.inherit_from = field.group
    cover.texture_relative_to = "spawn-origin"
    cover.end_time = to
    cover.frames = curves.eased("opacity", { { from, 1 }, { to, 0 } })
  end)
end

-- One level of cloud: a band that sweeps across the view, centred on tick `middle`.
-- It is solid within `solid` view heights of its centre line and thins out to
-- nothing at `edge`. Its mask makes it thin out in clumps.
local function cloud_band(band, middle, sweep)
  local from, to = middle - band.ticks, middle + band.ticks
  local beyond = band.edge + 0.6 -- The view reaches half a height from the pod.
  return {
    type = "cover-graphic",
    name = band.name,
    graphic = layers.from_location(band.level.graphic),
    mask_graphic = layers.from_location(band.level.mask),
    is_cloud_effect_advanced = true,
    effect = { style = "horizontal-stripe", relative_to = "pod" },
    render_layer = band.in_front and "light-effect" or BACKDROP,
    secondary_draw_order = band.order,
    world_size = { band.size, band.size },
    pod_movement_strength = { band.parallax, band.parallax },
    start_time = from,
    end_time = to,
    frames = {
      { timestamp = from, opacity = band.opacity, effect_scale_min = band.solid, effect_scale_max = band.edge },
      { timestamp = from, effect_shift = { 0, sweep * beyond }, effect_shift_rate = 0 },
      { timestamp = to, effect_shift = { 0, -sweep * beyond }, effect_shift_rate = 1 },
    },
  }
end

-- Nearer levels are larger and slide faster.
local cloud_bands = {
  {
    name = "cloud deck", level = location.deck, order = DECK,
    ticks = 125, solid = 0.95, edge = 2, opacity = 1, size = 960, parallax = 0.4,
  },
  {
    name = "cloud banks", level = location.clouds[1], order = DECK + 1,
    ticks = 160, solid = 0.7, edge = 2.3, opacity = 0.75, size = 1152, parallax = 0.7,
  },
  {
    name = "near wisps", level = location.clouds[4], order = 10, in_front = true,
    ticks = 110, solid = 0.4, edge = 1.8, opacity = 0.7, size = 1536, parallax = 1.3,
  },
}

--- The deck hides everything behind it for this many ticks either side of its middle.
sky.HIDDEN_TICKS = 20

--- Takes the pod through the clouds, which are thickest on tick `middle`.
-- `sweep` is 1 on the way up and -1 on the way down.
function sky.clouds(middle, sweep)
  local covers = {}
  for i, band in ipairs(cloud_bands) do
    covers[i] = cloud_band(band, middle, sweep)
  end
  return covers
end

--- Veils the view in the colour of the world's air. `points` are {tick, opacity}.
function sky.haze(points)
  return {
    type = "cover-graphic",
    name = "haze",
    graphic = layers.from_location(location.haze),
    render_layer = BACKDROP,
    secondary_draw_order = HAZE,
    start_time = points[1][1],
    end_time = points[#points][1],
    frames = curves.eased("opacity", points),
  }
end

--- Washes the view with a gradient of premultiplied colours, strongest halfway.
function sky.tint(name, from, to, upper, lower)
  return {
    type = "tint",
    name = name,
    render_layer = BACKDROP,
    secondary_draw_order = TINT,
    start_time = from,
    end_time = to,
    frames = curves.join(
      { { timestamp = from, tint_upper = upper, tint_lower = lower } },
      curves.eased("opacity", { { from, 0 }, { math.floor((from + to) / 2), 1 }, { to, 0 } })
    ),
  }
end

--- Shows the whole world from space. The globe differs from one location to the
-- next, so it must be gone before the pod changes surface.
function sky.globe(from, to, frames)
  return {
    type = "single-graphic",
    name = "globe",
    graphic = layers.from_location(location.globe),
    is_passenger_only = true,
    rotates_with_pod = false,
    shift_rotates_with_pod = false,
    clip_with_hatches = false,
    render_layer = BACKDROP,
    secondary_draw_order = GLOBE,
    start_time = from,
    end_time = to,
    frames = frames,
  }
end

return sky
