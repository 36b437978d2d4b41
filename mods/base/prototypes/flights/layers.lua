-- Layers and sounds of the pod itself, shared by the timelines.

local curves = require("__base__/prototypes/flights/curves")
local indexes = require("__base__/prototypes/flights/indexes")

local pod, sound = indexes.pod, indexes.sound
local layers = {}

-- How long a flame takes to light and to die.
local IGNITION_TICKS = 10

--- Names a graphic or a sound in the pod's catalogue.
function layers.from_pod(index)
  return { type = "pod-catalogue", catalogue_id = index }
end

--- Names a graphic in the catalogue of the location that the pod is at.
function layers.from_location(index)
  return { type = "location-catalogue", catalogue_id = index }
end

--- Flies the pod along a path (see curves.path), easing through `tilts` in turns.
function layers.movement(path, speeds, tilts)
  return {
    type = "pod-movement",
    name = "movement",
    frames = curves.join(curves.path("offset", path, speeds), curves.eased("tilt", tilts)),
  }
end

--- Says how far into space the pod is. `points` are {tick, 0 on a surface to 1 in
-- space}. In space the colours cool, the world falls silent, and only the
-- passenger sees the pod.
function layers.remoteness(points)
  local frames = {}
  for i, point in ipairs(points) do
    local remote = point[2]
    frames[i] = {
      timestamp = point[1],
      outside_opacity = 1 - remote,
      lut_blend = remote,
      environment_volume = 1 - remote,
      environment_muffle_intensity = remote,
    }
  end
  return { type = "pod-opacity", name = "remoteness", lut = "__base__/graphics/sky/space-lut.png", frames = frames }
end

--- Replaces the pod's picture from tick `from` to tick `to` (0 for the end).
-- `points` are {tick, frame}.
function layers.pose(name, index, from, to, points)
  return {
    type = "pod-animation",
    name = name,
    graphic = layers.from_pod(index),
    start_time = from,
    end_time = to,
    frames = curves.linear("frame", points),
  }
end

--- Fixes a graphic to the pod, behind it if `order` is negative.
function layers.attached(name, index, order, from, to, frames)
  return {
    type = "single-graphic",
    name = name,
    graphic = layers.from_pod(index),
    is_passenger_only = false,
    render_layer = "air-object",
    secondary_draw_order = order,
    start_time = from,
    end_time = to,
    frames = frames,
  }
end

--- Like `attached`, but `frames` steps the animation instead of the clock.
function layers.keyed(name, index, order, from, to, frames)
  local layer = layers.attached(name, index, order, from, to, frames)
  layer.animation_driven_by_curve = true
  return layer
end

--- Keys that fade in after `from` and out before `to`, over `ticks` each.
function layers.fade(from, to, ticks, peak)
  peak = peak or 1
  return curves.linear("opacity", { { from, 0 }, { from + ticks, peak }, { to - ticks, peak }, { to, 0 } })
end

--- Fires the thruster. `glow` is the light that matches the pod's pose, and
-- `pose` repeats that pose's {tick, frame} points if it is animated.
function layers.burn(from, to, glow, pose)
  local lit, dying = from + IGNITION_TICKS, to - IGNITION_TICKS
  local light = curves.join(layers.fade(from, to, IGNITION_TICKS), curves.linear("frame", pose or {}))
  return {
    layers.keyed("ignition", pod.ignition, -1, from, lit, curves.linear("frame", { { from, 0 }, { lit, 9 } })),
    layers.attached("flame", pod.flame, -1, lit, dying, {}),
    layers.keyed("cut-off", pod.ignition, -1, dying, to, curves.linear("frame", { { dying, 9 }, { to, 0 } })),
    layers.keyed("flame light", glow, 1, from, to, light),
  }
end

--- Puffs gas from the nose to turn the pod: clockwise if `turn` is positive.
function layers.puff(tick, turn)
  local last = tick + 24
  return layers.keyed("steering puff", pod.puff, -1, tick, last, {
    { timestamp = tick, frame = 0, shift = { 0, -0.7 }, rotation = turn > 0 and 0 or 0.5 },
    { timestamp = last, frame = 19 },
  })
end

--- Rolls smoke or dust `reach` tiles outward from the ground beneath the pod.
function layers.billows(from, to, reach, size, opacity)
  local billows, count = {}, 6
  for i = 1, count do
    local side, row = i % 2 == 0 and 1 or -1, math.ceil(i / 2)
    local start = from + 7 * (i - 1)
    local path = {
      { at = { side * 0.4, 1.4 }, heading = { side * reach / 3, 0 } },
      { at = { side * reach * (1.2 - 0.25 * row), 1.4 + reach * (0.2 * row - 0.6) }, heading = { side, -0.3 } },
    }
    billows[i] = {
      type = "single-graphic",
      name = "billow",
      graphic = layers.from_pod(pod.billow),
      is_passenger_only = false,
      relative_to = "ground-origin",
      rotates_with_pod = false,
      shift_rotates_with_pod = false,
      clip_with_hatches = false,
      animation_driven_by_curve = true,
      render_layer = row == 3 and "light-effect" or "smoke",
      secondary_draw_order = -30,
      start_time = start,
      end_time = to,
      frames = curves.join(
        curves.path("shift", path, { { start, "cruise" }, { to, 0 } }),
        curves.linear("scale", { { start, size * 0.4 }, { to, size } }),
        curves.linear("rotation", { { start, 0.03 * side * row }, { to, 0.08 * side * row } }),
        curves.linear("frame", { { start, 0 }, { to, 15 } }),
        layers.fade(start, to, 12, opacity)
      ),
    }
  end
  return billows
end

--- Lights the hatch that the pod uses. Each hatch names its own light.
function layers.hatch_light(from, to)
  return {
    type = "single-graphic",
    name = "hatch light",
    graphic = { type = "hatch-location-catalogue-index" },
    is_passenger_only = false,
    relative_to = "ground-origin",
    rotates_with_pod = false,
    shift_rotates_with_pod = false,
    clip_with_hatches = false,
    render_layer = "cargo-hatch",
    secondary_draw_order = 1,
    start_time = from,
    end_time = to,
    frames = layers.fade(from, to, math.floor((to - from) / 4)),
  }
end

--- Plays a sound once. `usage` is "both" unless given.
function layers.play(tick, index, usage)
  return { type = "play-sound", timestamp = tick, usage = usage or "both", audio = layers.from_pod(index) }
end

--- Loops a sound between two ticks. The sound's index doubles as the loop's id.
function layers.loop(from, to, index, usage)
  usage = usage or "both"
  return {
    { type = "start-looped-sound", timestamp = from, usage = usage, loop_id = index, audio = layers.from_pod(index) },
    { type = "stop-looped-sound", timestamp = to, usage = usage, loop_id = index },
  }
end

--- The sounds of `burn`.
function layers.burn_sounds(from, to, usage)
  return curves.join(
    { layers.play(from, sound.bursts[from % #sound.bursts + 1], usage) },
    layers.loop(from + IGNITION_TICKS, to, sound.thruster_loop, usage)
  )
end

return layers
