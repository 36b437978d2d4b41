function love.conf(t)
  t.version = "11.4"
  t.window.title = "podsim"
  t.window.width, t.window.height, t.window.resizable = 960, 540, true
  t.modules.joystick, t.modules.physics = false, false
end
