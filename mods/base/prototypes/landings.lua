-- Physical landings. A pod that comes down on open ground flies its last stretch for real,
-- and tugs take it to the pad. The game ignores the podsim key.

local function landing(kind, name, settings)
  local prototype = data.raw[kind][name]
  prototype.podsim = prototype.podsim or {}
  prototype.podsim.landing = settings
end

local function hills(height, scale_x, scale_y)
  return { height = height, scale_x = scale_x, scale_y = scale_y }
end

local function wave(length, amplitude, direction, phase)
  return { length = length, amplitude = amplitude, sharpness = 1, direction = direction, phase = phase }
end

local function rock(x, y, width, depth, height)
  return { x = x, y = y, width = width, depth = depth, height = height }
end

-- Gravity and air density follow each planet's surface properties unless they are given here.
landing("planet", "verda", {
  wind = { 3, 1, 0 },
  terrain = { hills = { hills(1.5, 30, 40) } },
  tugs = { per_pad = 2 },
})

landing("planet", "cinder", {
  wind = { -5, 2, 0 },
  terrain = { hills = { hills(3, 30, 40), hills(0.4, 7, 9) } },
  -- Ridges of old lava, east of where a base usually stands.
  obstacles = { rock(42, 0, 4, 36, 8), rock(34, -20, 20, 4, 7), rock(64, 26, 8, 8, 10) },
  tugs = { per_pad = 2 },
})

landing("planet", "maris", {
  wind = { 6, 0, 0 },
  terrain = { base = -60 },
  ocean = {
    density = 1025,
    waves = { wave(60, 1, 0, 0), wave(31, 0.5, 30, 1), wave(18, 0.25, -40, 2), wave(9, 0.12, 75, 3) },
  },
  station_height = 7,
  tugs = { per_pad = 3 },
})

landing("planet", "pallor", {
  terrain = { hills = { hills(2, 45, 35), hills(0.3, 6, 5) } },
  tugs = { per_pad = 1 },
})

landing("cargo-pod", "cargo-pod", {
  -- On planets from other mods, it lands by its timeline unless the planet opts in.
  everywhere = false,
  dry_mass = 2400,
  fuel = 600,
  exhaust_speed = 3000,
  inertia = { 2000, 2000, 2000 },
  drag_area = { 2, 3, 9 },
  manoeuvring = { sustained = 24000, impulse = 60000, life = 600 },
  vtol = { sustained = 45000, life = 6000 },
  hover = { preset = "off-roader" },
  hull = { size = { 2, 2, 2 }, centre_of_mass = { 0, 0, -0.6 } },
  -- Just after the arrival timeline has cut its parachute loose.
  hand_over_height = 11,
  crash_speed = 3,
  breach_speed = 15,
})
