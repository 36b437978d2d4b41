-- Catalogue indexes. A timeline names a graphic or a sound by index, and the pod
-- or the location supplies it, so one timeline serves every pod and every world.
--
-- Indexes below 600 mean what they mean in Space Age. Its timelines can
-- therefore borrow our art, and a pod mod works with either.

return {
  -- Graphics that a cargo-pod supplies. A "glow" is the light that the thruster
  -- throws on the picture of the same name.
  pod = {
    closed = 0,
    shaded = 1,
    closed_glow = 2,
    open = 4,
    open_glow = 5,
    shadow = 6,
    spin_closed = 7,
    spin_closed_glow = 8,
    opening = 9,
    opening_glow = 10,
    spin_open = 11,
    spin_open_glow = 12,
    landing = 13,
    landing_glow = 14,

    rocket = 100,
    claws_front = 101,
    claws_back = 102,
    rocket_smoke = 103,
    rocket_light = 104,
    rocket_glare = 120,
    rocket_glow = 121,
    rocket_flame = 122,
    blast_back = 123,
    blast_front = 124,
    trails = { 140, 141, 142, 143, 144 },

    flame = 200,
    ignition = 201,
    reentry = 202,
    puff = 210,
    small_puff = 211,

    parachute = 600,
    billow = 601,
    beacon = 602,
  },

  -- Graphics that a planet or a space-location supplies.
  location = {
    globe = 300,
    far_stars = 301,
    near_stars = 302,

    -- An unbroken deck, and four looser levels from the thickest to the thinnest.
    deck = { graphic = 400, mask = 401, lightning = 420 },
    clouds = {
      { graphic = 402, mask = 403, lightning = 421 },
      { graphic = 404, mask = 405, lightning = 422 },
      { graphic = 406, mask = 407, lightning = 423 },
      { graphic = 408, mask = 409, lightning = 424 },
    },
    haze = 450,
    space_haze = 451,

    first_hatch_light = 500,
    last_hatch_light = 509,

    -- Scenery, which the renderer draws behind a flight.
    ground = 900,
    sea = 901,
    silo = 910,
    hub = 911,
    pad = 912,
    bay = 913,
    container = 914,
    tug = 915,
    hatch = 916,
    rock = 917,
    swell = 918,
    foam = 919,
    cable = 920,
  },

  -- Sounds that a cargo-pod supplies.
  sound = {
    reentry = 100,
    panels_open = 101,
    touchdown = 102,
    bursts = { 201, 202, 203, 204 },
    short_burst = 205,
    puff = 251,
    claws = 300,
    panels_close = 301,

    ignition = 600,
    rocket_loop = 601,
    thruster_loop = 602,
    beacon = 603,
    parachute = 604,
    docking = 605,
    wind_loop = 606,
    splash = 607,
    tug_loop = 608,
  },
}
