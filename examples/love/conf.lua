function love.conf(settings)
  settings.window.title = "Vantage in LÖVE"
  settings.modules.audio = false
end
