-- Timelines in space: leaving a platform, coasting, and docking at a platform.

local curves = require("__base__/prototypes/flights/curves")
local indexes = require("__base__/prototypes/flights/indexes")
local layers = require("__base__/prototypes/flights/layers")
local sky = require("__base__/prototypes/flights/sky")

local pod, sound = indexes.pod, indexes.sound
local platform = {}

--- Rises out of a hatch, turns, and burns away in the style's direction.
function platform.undock(style)
  local dx, dy = style.direction[1], style.direction[2]
  local side = dx > 0 and 1 or -1
  local path = {
    { at = { 0, 0 }, heading = { 0, -22 } },
    { at = { side * 44, -32 + 10 * dy }, heading = { 22 * dx, 22 * dy } },
  }
  local speeds = { { 0, 0.02 }, { 80, 0.13 }, { 150, 0.13 }, { 250, "cruise" }, { 360, style.speed } }
  local tilts = { { 0, 0 }, { 85, 0 }, { 165, side * 0.2 }, { 250, side * 0.2 }, { 355, style.tilt } }

  return {
    duration = 360,
    draw_switch_tick = 130,
    layers = curves.join(
      {
        layers.movement(path, speeds, tilts),
        layers.remoteness({ { 170, 0 }, { 280, 1 } }),
        layers.hatch_light(0, 80),
        layers.puff(85, side),
        layers.puff(140, -side),
        layers.puff(255, style.tilt - side * 0.2),
        layers.pose("roll", pod.spin_closed, 250, 355, { { 250, 0 }, { 355, 58 } }),
      },
      layers.burn(0, 80, pod.closed_glow),
      layers.burn(160, 250, pod.closed_glow),
      sky.stars_in(170, 300)
    ),
    audio_events = curves.join(
      layers.burn_sounds(0, 80),
      { layers.play(85, sound.puff), layers.play(140, sound.puff) },
      layers.burn_sounds(160, 250),
      { layers.play(255, sound.puff, "passenger") }
    ),
  }
end

--- Drifts between surfaces, and loops for as long as no hatch is free. It may be
-- cut short on any tick, so the pod holds its pose.
function platform.coast(style)
  local duration = 120
  local blink = curves.join(layers.fade(4, 20, 5), curves.constant("shift", { 0, -1.25 }))

  return {
    duration = duration,
    intermezzo_min_duration = 20,
    intermezzo_max_duration = 40,
    layers = curves.join(
      {
        { type = "pod-movement", name = "movement", frames = { { timestamp = 0, offset = { 0, 0 }, tilt = style.tilt } } },
        {
          type = "pod-distance-traveled",
          name = "distance",
          frames = curves.linear("distance", { { 0, 0 }, { duration, style.speed * duration } }),
        },
        layers.remoteness({ { 0, 1 } }),
        layers.attached("beacon", pod.beacon, 2, 4, 20, blink),
      },
      sky.stars_passing(style.direction)
    ),
    audio_events = { layers.play(4, sound.beacon, "passenger") },
  }
end

--- Turns about, brakes above the platform, and sinks into a hatch.
function platform.dock(style)
  local dx, dy = style.direction[1], style.direction[2]
  local side = dx > 0 and 1 or -1
  local path = {
    { at = { -side * 42, -26 - 16 * dy }, heading = { 24 * dx, 24 * dy } },
    { at = { 0, 0 }, heading = { 0, 34 } },
  }
  local speeds = { { 0, style.speed }, { 90, "cruise" }, { 190, 0.1 }, { 250, 0.08 }, { 330, 0.02 } }
  local tilts = { { 0, style.tilt }, { 85, -side * 0.2 }, { 150, -side * 0.2 }, { 225, 0 } }

  return {
    duration = 330,
    special_action_tick = 190,
    draw_switch_tick = 200,
    layers = curves.join(
      {
        layers.movement(path, speeds, tilts),
        layers.remoteness({ { 40, 1 }, { 140, 0 } }),
        layers.puff(2, -side),
        layers.puff(58, side),
        layers.puff(165, side),
        layers.hatch_light(240, 330),
      },
      layers.burn(85, 165, pod.closed_glow),
      layers.burn(235, 325, pod.closed_glow),
      sky.stars_out(20, 130)
    ),
    audio_events = curves.join(
      { layers.play(2, sound.puff, "passenger"), layers.play(58, sound.puff, "passenger") },
      layers.burn_sounds(85, 165),
      { layers.play(165, sound.puff) },
      layers.burn_sounds(235, 325),
      { layers.play(322, sound.docking) }
    ),
  }
end

return platform
