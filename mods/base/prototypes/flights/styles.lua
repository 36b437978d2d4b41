-- A style is an agreement between timelines. Any departure may be followed by any
-- arrival of the same style, so all of them must meet in space in the same state:
-- closed, at the style's tilt, and moving in its direction at its speed.

local styles = {}

-- `direction` is a unit vector, y down. `tilt` is in turns, `speed` in tiles a tick.
local function style(id, direction, tilt)
  return { id = id, direction = direction, tilt = tilt, speed = 0.3 }
end

--- Planet to planet, and any route whose ends have no style in common: eastward, nose first.
styles.default = style(0, { 1, 0 }, 0.25)

--- Planet to platform: up and to the right, nose first.
styles.climb = style(1, { 0.6, -0.8 }, 0.1)

--- Platform to planet: down and to the left, heat shield first.
styles.drop = style(2, { -0.6, 0.8 }, 0.1)

--- Platform to platform: westward, nose first.
styles.transfer = style(3, { -1, 0 }, -0.25)

return styles
