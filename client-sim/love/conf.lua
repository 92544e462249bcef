function love.conf(t)
  t.identity = "gloam"
  t.window.title = "Gloam"
  t.window.width, t.window.height = 1024, 640
  t.window.minwidth, t.window.minheight = 800, 480
  t.window.resizable = true
  t.modules.audio, t.modules.sound, t.modules.joystick = false, false, false
  t.modules.physics, t.modules.video = false, false
end
