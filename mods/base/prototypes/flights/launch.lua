-- The timeline of a rocket launch: lift-off, the clouds, and the pod's release in space.

local curves = require("__base__/prototypes/flights/curves")
local indexes = require("__base__/prototypes/flights/indexes")
local layers = require("__base__/prototypes/flights/layers")
local sky = require("__base__/prototypes/flights/sky")

local pod, sound = indexes.pod, indexes.sound

-- The moments of the flight, in ticks.
local LIFT_OFF, CLOUDS, CUT_OFF, RELEASE, BURN, DURATION = 50, 420, 650, 700, 790, 1080

-- The rocket's pictures are centred this many tiles below the pod, and on the
-- silo the pod stands this high.
local ROCKET_DROP, STANDING_HEIGHT = 4.5, 7.6

-- One picture of the rocket. It rides with the pod until RELEASE, then falls behind.
local function stage(name, index, order, to, frames)
  local fall = curves.path("shift", {
    { at = { 0, ROCKET_DROP }, heading = { 0, 12 } },
    { at = { 7, 48 }, heading = { 4, 12 } },
  }, { { RELEASE, 0.012 }, { BURN, 0.025 }, { 1000, "cruise" } })
  local tumble = curves.eased("rotation", { { BURN - 30, 0 }, { DURATION, 0.16 } })

  local layer = layers.attached(name, index, order, 0, to, curves.join(fall, tumble, frames))
  layer.clip_with_hatches = false
  return layer
end

local function rocket(has_air)
  local gone = 1000
  local leaving = curves.linear("opacity", { { gone - 40, 1 }, { gone, 0 } })
  local opening = curves.linear("frame", { { RELEASE - 40, 0 }, { RELEASE, 19 } })
  local firing = layers.fade(10, CUT_OFF, 25)

  local claws_back = stage("back claws", pod.claws_back, -2, gone, curves.join(leaving, opening))
  local claws_front = stage("front claws", pod.claws_front, 3, gone, curves.join(leaving, opening))
  claws_back.animation_driven_by_curve = true
  claws_front.animation_driven_by_curve = true

  local parts = {
    stage("rocket flame", pod.rocket_flame, -4, CUT_OFF, firing),
    stage("rocket", pod.rocket, -3, gone, leaving),
    claws_back,
    claws_front,
    stage("rocket flame light", pod.rocket_glow, 4, CUT_OFF, firing),
    stage("rocket glare", pod.rocket_glare, 5, CUT_OFF, firing),
    stage("pod blast", pod.blast_front, 4, BURN + 50, layers.fade(BURN, BURN + 50, 12)),
  }
  if has_air then
    parts[#parts + 1] = stage("smoke trail", pod.rocket_smoke, -5, 560, layers.fade(110, 560, 80))
  end
  return parts
end

-- The world shrinks away behind the pod. Under clouds it can appear quickly, unseen.
local function globe(appear_from, appear_to)
  local gone = DURATION - 20
  return sky.globe(appear_from, gone, curves.join(
    curves.path("shift", {
      { at = { 0, 14 }, heading = { -2, 0 } },
      { at = { -10, 9 }, heading = { -4, 0 } },
      { at = { -30, 16 }, heading = { -5, 3 } },
    }, { { appear_from, 0.02 }, { BURN + 60, 0.03 }, { gone, "cruise" } }),
    curves.eased("scale", { { appear_from - 250, 3.4 }, { BURN + 160, 0.6 } }),
    curves.linear("opacity", { { appear_from, 0 }, { appear_to, 1 }, { gone - 40, 1 }, { gone, 0 } })
  ))
end

-- The way from the ground to space.
local function ascent(has_air)
  if not has_air then
    return curves.join(sky.stars_in(CLOUDS - 40, CLOUDS + 60), { globe(CLOUDS - 110, CLOUDS - 20) })
  end
  local hidden, revealed = CLOUDS - sky.HIDDEN_TICKS, CLOUDS + sky.HIDDEN_TICKS
  return curves.join(sky.clouds(CLOUDS, 1), sky.stars_in(hidden, revealed), {
    globe(hidden, revealed),
    sky.haze({ { 170, 0 }, { CLOUDS + 40, 0.6 }, { RELEASE, 0 } }),
    sky.tint("thinning air", CLOUDS, RELEASE + 60, { 0, 0.01, 0.06, 0.45 }, { 0.06, 0.08, 0.1, 0 }),
  })
end

--- Returns a launch that ends in `style`, from a world with or without air.
return function(style, has_air)
  local dx, dy = style.direction[1], style.direction[2]
  local path = {
    { at = { 0, -STANDING_HEIGHT }, heading = { 0, -15 } },
    { at = { 0, -60 }, heading = { 0, -35 } },
    { at = { 150 * dx, -190 + 90 * dy }, heading = { 80 * dx, 80 * dy } },
  }
  local speeds = {
    { 0, 0 }, { LIFT_OFF, 0 }, { 200, 0.12 }, { CLOUDS, "cruise" }, { CUT_OFF, "cruise" },
    { BURN, 0.24 }, { DURATION, style.speed },
  }
  local tilts = { { 0, 0 }, { 290, 0 }, { RELEASE, style.tilt * 0.7 }, { 880, style.tilt * 0.7 }, { 1060, style.tilt } }
  local roll = { { BURN + 60, 0 }, { 1040, 58 } }

  return {
    duration = DURATION,
    special_action_tick = RELEASE,
    draw_switch_tick = 170,
    layers = curves.join(
      {
        layers.movement(path, speeds, tilts),
        layers.remoteness({ { 300, 0 }, { 520, 1 } }),
        layers.pose("roll", pod.spin_closed, BURN + 60, 1040, roll),
      },
      rocket(has_air),
      layers.billows(15, 260, has_air and 11 or 7, has_air and 2.2 or 1.1),
      layers.burn(BURN, 1020, pod.spin_closed_glow, roll),
      ascent(has_air)
    ),
    audio_events = curves.join(
      { layers.play(0, sound.ignition) },
      layers.loop(40, CUT_OFF, sound.rocket_loop),
      { layers.play(CUT_OFF - 10, sound.short_burst, "passenger"), layers.play(RELEASE - 40, sound.claws, "passenger") },
      layers.burn_sounds(BURN, 1020, "passenger")
    ),
  }
end
