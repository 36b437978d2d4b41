-- The timelines that bring a pod down to a planet: into a hatch, or onto open
-- ground. The two are alike until the pod is through the clouds.

local curves = require("__base__/prototypes/flights/curves")
local indexes = require("__base__/prototypes/flights/indexes")
local layers = require("__base__/prototypes/flights/layers")
local sky = require("__base__/prototypes/flights/sky")

local pod, sound = indexes.pod, indexes.sound
local descent = {}

-- The moments that both share, in ticks.
local PANELS, OPEN, ENTRY, SLOWED, CLOUDS, UPRIGHT = 50, 110, 110, 330, 385, 440

-- The pod comes in from the right if this is 1, and from the left if it is -1.
local function side_of(style)
  return style.direction[1] < 0 and 1 or -1
end

-- Curves onto a straight slope, for the heat shield to face along, and off it
-- into a vertical drop. `ending` continues the list of speeds.
local function movement(style, ending)
  local side, dx, dy = side_of(style), style.direction[1], style.direction[2]
  local path = {
    { at = { side * 81 - 15 * dx, -156 - 15 * dy }, heading = { 9 * dx, 9 * dy } },
    { at = { side * 72, -144 }, heading = { -side * 6, 8 } },
    { at = { side * 18, -72 }, heading = { -side * 9, 12 } },
    { at = { 0, -30 }, heading = { 0, 12 } },
    { at = { 0, 0 }, heading = { 0, 8 } },
  }
  local speeds = curves.join({ { 0, style.speed }, { ENTRY, "cruise" }, { SLOWED, "cruise" } }, ending)
  local tilts = { { 0, style.tilt }, { OPEN - 10, side * 0.1 }, { SLOWED - 20, side * 0.1 }, { UPRIGHT, 0 } }
  return layers.movement(path, speeds, tilts)
end

-- The world slides into view ahead of the pod and swells until it fills the view.
local function globe(side, fade_from, fade_to)
  return sky.globe(0, fade_to, curves.join(
    curves.path("shift", {
      { at = { -side * 24, 15 }, heading = { side * 5, -3 } },
      { at = { -side * 5, 9 }, heading = { side * 4, 0 } },
    }, { { 0, "cruise" }, { OPEN, 0.03 }, { fade_to, 0 } }),
    curves.eased("scale", { { 0, 0.6 }, { CLOUDS + 120, 3.4 } }),
    curves.linear("opacity", { { 0, 0 }, { 30, 1 }, { fade_from, 1 }, { fade_to, 0 } })
  ))
end

-- The flames begin as a tight violet glow, swell white-hot, and shrink to embers.
-- These keys are as podsim studio writes them: each passes through value + tangent.
local function flames()
  return {
    { timestamp = ENTRY, opacity = 0 },
    { timestamp = ENTRY + 45, opacity = 2, opacity_t = -1 },
    { timestamp = SLOWED - 45, opacity = 0, opacity_t = 1 },
    { timestamp = SLOWED, opacity = 2, opacity_t = -2 },
    { timestamp = ENTRY, tint = { 0.702, 0.502, 1, 1 } },
    { timestamp = ENTRY + 80, tint = { 1, 1, 1, 1 } },
    { timestamp = SLOWED - 75, tint = { 1, 1, 1, 1 } },
    { timestamp = SLOWED, tint = { 1, 0.349, 0.2, 1 } },
    { timestamp = ENTRY, scale = 0.7 },
    { timestamp = ENTRY + 120, scale = 3, scale_t = -1.75 },
    { timestamp = SLOWED, scale = -1.5, scale_t = 2.3 },
  }
end

-- The way from space to the ground. Air does the braking where there is any;
-- elsewhere the thruster must.
local function entry(style, has_air)
  local side = side_of(style)
  local common = {
    layers.remoteness({ { 240, 1 }, { CLOUDS + 40, 0 } }),
    layers.puff(4, -1),
    layers.puff(70, 1),
  }
  if not has_air then
    return curves.join(
      common,
      layers.burn(ENTRY, SLOWED, pod.open_glow),
      sky.stars_out(CLOUDS - 50, CLOUDS),
      { globe(side, CLOUDS, CLOUDS + 80) }
    )
  end

  local hidden, revealed = CLOUDS - sky.HIDDEN_TICKS, CLOUDS + sky.HIDDEN_TICKS
  return curves.join(common, sky.stars_out(hidden, revealed), sky.clouds(CLOUDS, -1), {
    globe(side, hidden, revealed),
    layers.attached("re-entry flames", pod.reentry, 2, ENTRY, SLOWED, flames()),
    layers.attached("re-entry light", pod.open_glow, 1, ENTRY, SLOWED, layers.fade(ENTRY, SLOWED, 45)),
    sky.tint("re-entry heat", ENTRY - 20, SLOWED, { 0.05, 0, 0.04, 0.15 }, { 0.3, 0.1, 0.02, 0.2 }),
    sky.haze({ { ENTRY + 90, 0 }, { CLOUDS, 0.6 }, { CLOUDS + 170, 0 } }),
  })
end

-- Where there is air, the passenger hears the wind until tick `calm`.
local function entry_sounds(has_air, calm)
  local common = {
    layers.play(4, sound.puff, "passenger"),
    layers.play(PANELS, sound.panels_open, "passenger"),
    layers.play(70, sound.puff, "passenger"),
  }
  if not has_air then
    return curves.join(common, layers.burn_sounds(ENTRY, SLOWED, "passenger"))
  end
  return curves.join(
    common,
    { layers.play(ENTRY + 20, sound.reentry, "passenger") },
    layers.loop(SLOWED - 80, calm, sound.wind_loop, "passenger")
  )
end

--- Brakes on the thruster, folds the panels, and sinks into a hatch.
function descent.to_hatch(style, has_air)
  local panels = { { PANELS, 0 }, { OPEN, 33 }, { 540, 33 }, { 600, 0 } }
  return {
    duration = 660,
    special_action_tick = 500,
    draw_switch_tick = 560,
    layers = curves.join(
      {
        movement(style, { { 470, 0.2 }, { 570, 0.08 }, { 660, 0.02 } }),
        layers.pose("panels", pod.opening, PANELS, 0, panels),
        layers.hatch_light(570, 660),
      },
      entry(style, has_air),
      layers.burn(460, 655, pod.opening_glow, panels)
    ),
    audio_events = curves.join(
      entry_sounds(has_air, 500),
      layers.burn_sounds(460, 655),
      { layers.play(540, sound.panels_close), layers.play(652, sound.docking) }
    ),
  }
end

-- Opens above the pod, sways, and is cut loose to drift away.
local function parachute(from, cut)
  local gone = cut + 70
  local layer = layers.keyed("parachute", pod.parachute, -2, from, gone, curves.join(
    curves.linear("frame", { { from, 0 }, { from + 36, 11 }, { cut, 11 }, { gone, 4 } }),
    curves.eased("rotation", { { from, 0.02 }, { from + 70, -0.018 }, { from + 150, 0.012 }, { cut, -0.006 }, { gone, 0.06 } }),
    curves.path("shift", {
      { at = { 0, -1.1 }, heading = { 0, -2 } },
      { at = { 4, -9 }, heading = { 2, -2 } },
    }, { { cut, 0.04 }, { gone, "cruise" } }),
    curves.linear("opacity", { { from, 0 }, { from + 4, 1 }, { gone - 30, 1 }, { gone, 0 } })
  ))
  layer.clip_with_hatches = false
  return layer
end

--- Lowers the legs and comes straight down. The last six seconds are at one steady
-- speed, so that landing physics can take over at any point in them.
function descent.to_ground(style, has_air)
  local duration, canopy, cut = 840, 430, 680
  local burn = has_air and cut + 5 or canopy
  local legs = { { 600, 0 }, { 650, 12 } }
  return {
    duration = duration,
    draw_switch_tick = 560,
    layers = curves.join(
      {
        movement(style, { { canopy, 0.24 }, { 480, 0.07 }, { duration, 0.07 } }),
        layers.pose("panels", pod.opening, PANELS, OPEN, { { PANELS, 0 }, { OPEN, 33 } }),
        layers.pose("legs", pod.landing, OPEN, 0, legs),
      },
      entry(style, has_air),
      has_air and { parachute(canopy, cut) } or {},
      layers.burn(burn, duration - 14, pod.landing_glow, legs),
      layers.billows(duration - 85, duration, 3.2, 1.05, 0.7)
    ),
    audio_events = curves.join(
      entry_sounds(has_air, burn + 20),
      has_air and { layers.play(canopy, sound.parachute) } or {},
      { layers.play(600, sound.panels_open) },
      layers.burn_sounds(burn, duration - 14),
      { layers.play(duration - 2, sound.touchdown) }
    ),
  }
end

return descent
