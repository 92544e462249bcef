-- The game's own settings, and no window unless the test asks for one.
local game = love.filesystem.getSource() .. "/../../../client-sim/love/"
package.path = game .. "?.lua;" .. package.path
dofile(game .. "conf.lua")

local configure_game = love.conf
function love.conf(t)
  configure_game(t)
  if os.getenv("GLOAM_TEST_WINDOW") == "1" then return end
  t.modules.window, t.modules.graphics = false, false
end

function love.errorhandler(fault)
  io.stderr:write(debug.traceback("Lua error: " .. tostring(fault), 2), "\n")
  os.exit(1)
end
