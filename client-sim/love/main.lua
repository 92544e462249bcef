-- A small game on gloam.lua: the command line, the keys and the mouse.

local USAGE = [=[
Usage: love client-sim/love [--server HOST[:PORT]] [--world NAME] [--name NAME] [--guest]

  --server   by default 127.0.0.1:7777
  --world    by default the server's first
  --name     by default your login name
  --guest    the character is not stored]=]

local ACTION_OF_KEY = {space = "strike", e = "use", f = "harvest", q = "eat", c = "craft",
  r = "reload"}

local utf8 = require "utf8"
local gloam, Hud, Scene = require "gloam", require "hud", require "scene"

local options, client, scene, hud
local held, mouse = {}, {x = 0, y = 0}

local function refuse(problem)
  io.stderr:write(problem, "\n", USAGE, "\n")
  os.exit(2)
end

local function read_options(words)
  local read = {name = os.getenv("USER") or os.getenv("USERNAME") or "Player"}
  while words[1] do
    local word = table.remove(words, 1)
    if word == "--help" or word == "-h" then
      print(USAGE)
      os.exit(0)
    elseif word == "--guest" then
      read.guest = true
    elseif word == "--server" or word == "--world" or word == "--name" then
      read[word:sub(3)] = table.remove(words, 1) or refuse(word .. " needs a value.")
    else
      refuse(("Unknown option '%s'."):format(word))
    end
  end
  return read
end

-- Each server gets a secret of its own, so that none can pose as the player on another.
local function secret_for(server)
  local key = love.filesystem.read("secret")
  if not key then
    key = gloam.new_secret()
    assert(love.filesystem.write("secret", key))
  end
  local host = (server or "127.0.0.1"):match("^[^:]*"):lower():gsub("^localhost$", "127.0.0.1")
  return love.data.encode("string", "hex", love.data.hash("sha256", host .. " " .. key))
end

local function join()
  client = gloam.connect(options)
  scene, hud = Scene.new(client), Hud.new(client)
end

local function steer()
  local function axis(less, more) return (more and 1 or 0) - (less and 1 or 0) end
  local dx = axis(held.a or held.left, held.d or held.right)
  local dy = axis(held.w or held.up, held.s or held.down)
  local width, height = love.graphics.getDimensions()
  client:steer((dx ~= 0 or dy ~= 0) and math.atan2(dy, dx) or nil,
    math.atan2(mouse.y - height / 2, mouse.x - width / 2),
    held.lshift and "sprint" or held.lctrl and "sneak" or "walk")
end

local function act(action)
  if client.status ~= "playing" then return end
  steer()
  client:act(gloam.has(client.me.flags, gloam.DEAD) and "respawn" or action)
end

local function edit_chat(key)
  if key == "backspace" then
    hud.typing = hud.typing:sub(1, (utf8.offset(hud.typing, -1) or 1) - 1)
  elseif key == "return" or key == "escape" then
    if key == "return" then client:say(hud.typing) end
    hud.typing = nil
  end
end

function love.load(words)
  options = read_options(words)
  options.secret = secret_for(options.server)
  love.mouse.setCursor(love.mouse.getSystemCursor("crosshair"))
  join()
end

function love.update(dt)
  steer()
  client:update(dt)
  for event in client.poll, client do
    if event.type == "closed" then io.stderr:write(event.text, "\n") end
    scene:notice(event)
    hud:notice(event)
  end
  scene:update(dt)
end

function love.draw()
  if client.me and client.cells then scene:draw() end
  hud:draw()
end

-- By scancode, so that W, A, S and D lie in the same place on every layout.
function love.keypressed(_, key)
  if hud.typing then return edit_chat(key) end
  held[key] = true
  if key == "escape" then
    love.event.quit()
  elseif key == "return" and client.status == "closed" then
    join()
  elseif key == "return" and client.status == "playing" then
    hud.typing, held = "", {}
  elseif ACTION_OF_KEY[key] then
    act(ACTION_OF_KEY[key])
  end
end

function love.keyreleased(_, key) held[key] = nil end

function love.textinput(text)
  if hud.typing and #hud.typing + #text <= 240 then hud.typing = hud.typing .. text end
end

function love.mousemoved(x, y) mouse.x, mouse.y = x, y end

function love.mousepressed(x, y, button)
  love.mousemoved(x, y)
  act(button == 1 and "shoot" or "strike")
end

function love.quit() client:close() end
