-- Plays the example, which the test has renamed to game.lua, at a fixed step.
-- It saves a few of its frames, each beside podsim_paint's picture of the same.

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end

local podsim = require("podsim")
local see, world = podsim.see, nil
function podsim.see(handle, ...)
  world = handle
  see(handle, ...)
end
local played, newSource = 0, love.audio.newSource
function love.audio.newSource(...)
  played = played + 1
  return newSource(...)
end
require("game")

local function save(data, name)
  local file = assert(io.open(love.filesystem.getSource() .. "/" .. name, "wb"))
  file:write(data:encode("png"):getString())
  file:close()
end

function love.run()
  love.window.setMode(480, 270)
  love.graphics.print = function() end
  love.load()
  for tick = 15, 1500, 15 do
    love.update(0.25)
    if tick % 150 == 0 then
      love.graphics.clear(0, 0, 0, 1)
      love.draw()
      love.graphics.captureScreenshot(function(data) save(data, tick .. "-drawn.png") end)
      love.graphics.present()
      local painted = love.image.newImageData(love.graphics.getDimensions())
      podsim.paint(world, painted:getFFIPointer(), painted:getDimensions())
      save(painted, tick .. "-painted.png")
    end
  end
  love.keypressed("g")
  for _ = 1, 90 do
    love.update(1)
  end
  print("recordings played: " .. played)
  return function() return 0 end
end
