-- How the built-in worlds look, sound and fly. Runs after the planets, the pod
-- and the stations exist, and adds its fields to them.
--
-- To learn how a flight is put together, read platform.lua (the two shortest
-- timelines), then layers.lua and curves.lua, then routes.lua. A mod may
-- require any file here that returns a table.

require("__base__/prototypes/flights/pod-catalogue")
require("__base__/prototypes/flights/location-catalogues")
require("__base__/prototypes/flights/hatches")
require("__base__/prototypes/flights/routes")
