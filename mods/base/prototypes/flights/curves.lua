-- Builders for the keys of a layer's `frames`.
--
-- A scalar curve is a quadratic Bezier between each two keys. It passes through
-- value + tangent at a key, and its control point is the mean of the two values.
-- That is awkward to write by hand, so these builders take the points to pass
-- through and work out the values and tangents.

local curves = {}

--- Joins lists into one: keys into `frames`, or layers into `layers`.
function curves.join(...)
  local all = {}
  for _, list in ipairs({ ... }) do
    for _, item in ipairs(list) do
      all[#all + 1] = item
    end
  end
  return all
end

--- Moves a channel in straight lines through points, each {tick, value}.
function curves.linear(channel, points)
  local keys = {}
  for i, point in ipairs(points) do
    keys[i] = { timestamp = point[1], [channel] = point[2] }
  end
  return keys
end

--- Holds a channel at one value.
function curves.constant(channel, value)
  return curves.linear(channel, { { 0, value } })
end

-- Rounds to a binary fraction, so that value + tangent is exact and a rate ends
-- on 1 rather than next to it.
local function snap(x)
  local steps = 1073741824
  return math.floor(x * steps + 0.5) / steps
end

-- Turns knots, each {tick, through, control}, into keys. A knot's control point
-- belongs to the segment that ends there.
local function spline(channel, knots)
  local keys, value = {}, nil
  for i, knot in ipairs(knots) do
    local through = snap(knot.through)
    value = value and 2 * snap(knot.control) - value or through
    keys[i] = { timestamp = knot.tick, [channel] = value, [channel .. "_t"] = through - value }
  end
  return keys
end

--- Moves a scalar channel through points, each {tick, value}, coming to rest at each.
function curves.eased(channel, points)
  local knots = { { tick = points[1][1], through = points[1][2] } }
  for i = 2, #points do
    local from, to = points[i - 1], points[i]
    if from[2] ~= to[2] then
      local halfway = math.floor((from[1] + to[1]) / 2)
      knots[#knots + 1] = { tick = halfway, through = (from[2] + to[2]) / 2, control = from[2] }
    end
    knots[#knots + 1] = { tick = to[1], through = to[2], control = to[2] }
  end
  return spline(channel, knots)
end

-- The length of a path in tiles, measured along short chords.
local function length_of(path)
  local chords, length = 32, 0
  for i = 2, #path do
    local from, to = path[i - 1], path[i]
    local function along(axis, u)
      local a, d = from.at[axis], to.at[axis]
      local b, c = a + from.heading[axis], d - to.heading[axis]
      local v = 1 - u
      return v * v * v * a + 3 * v * v * u * b + 3 * v * u * u * c + u * u * u * d
    end
    for chord = 1, chords do
      local dx = along(1, chord / chords) - along(1, (chord - 1) / chords)
      local dy = along(2, chord / chords) - along(2, (chord - 1) / chords)
      length = length + math.sqrt(dx * dx + dy * dy)
    end
  end
  return length
end

-- The distance covered by each point of `speeds`, at a given cruising speed.
local function travel(speeds, cruise)
  local knots, distance, last = {}, 0, nil
  for i, point in ipairs(speeds) do
    local tick, speed = point[1], point[2] == "cruise" and cruise or point[2]
    local control = distance
    if last then
      control = distance + last.speed * (tick - last.tick) / 2
      distance = control + speed * (tick - last.tick) / 2
    end
    last = { tick = tick, speed = speed, through = distance, control = control }
    knots[i] = last
  end
  return knots, distance
end

--- Moves a vector channel along a path.
--
-- `path` lists waypoints {at = {x, y}, heading = {dx, dy}}; a longer heading
-- makes a wider turn. `speeds` lists {tick, tiles a tick}, and the speed changes
-- evenly from each to the next. At least one speed must be "cruise", which stands
-- for whatever speed reaches the end of the path on the last tick.
function curves.path(channel, path, speeds)
  local length = length_of(path)
  local _, without_cruise = travel(speeds, 0)
  local _, with_cruise = travel(speeds, 1)
  assert(with_cruise > without_cruise, 'one of the speeds must be "cruise"')
  assert(length >= without_cruise, "the path is too short for these speeds")

  local knots = travel(speeds, (length - without_cruise) / (with_cruise - without_cruise))
  for _, knot in ipairs(knots) do
    knot.through, knot.control = knot.through / length, knot.control / length
  end

  -- A waypoint's timestamp only orders it. The rate says when it is reached.
  local first, last = speeds[1][1], speeds[#speeds][1]
  local keys = {}
  for i, waypoint in ipairs(path) do
    keys[i] = {
      timestamp = first + math.floor((last - first) * (i - 1) / (#path - 1)),
      [channel] = waypoint.at,
      [channel .. "_t"] = waypoint.heading,
    }
  end
  return curves.join(keys, spline(channel .. "_rate", knots))
end

return curves
