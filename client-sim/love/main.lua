-- A small game on gloam.lua: the command line, the keys and the mouse.

local USAGE = [=[
Usage: love client-sim/love [--server HOST[:PORT]] [--world NAME] [--name NAME] [--guest]

  --server   by default 127.0.0.1:7777; several of one fleet go with commas
  --world    by default the server's first; wilds is your own copy of it, and wilds-2 that one
  --name     by default your login name
  --guest    the character is not stored

It asks for a password when the server does, unless one is in GLOAM_ENTRY_PASSWORD. A token goes
in GLOAM_ENTRY_TOKEN. With _FILE after it, either names a file.]=]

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
  local host = (server or "127.0.0.1"):match("^[^:,]*"):lower():gsub("^localhost$", "127.0.0.1")
  return love.data.encode("string", "hex", love.data.hash("sha256", host .. " " .. key))
end

local function read_secret(variable)
  local value, path = os.getenv(variable) or "", os.getenv(variable .. "_FILE") or ""
  if path == "" then return value ~= "" and value or nil end
  if value ~= "" then refuse(variable .. " is set, and so is a file for it; keep one of them.") end
  local file = io.open(path, "rb")
  value = file and file:read("*l")
  if file then file:close() end
  if not value then refuse(("The file for %s cannot be read, or is empty."):format(variable)) end
  return (value:gsub("^\239\187\191", ""):gsub("\r$", ""))
end

local function wants_password()
  return client.reason == gloam.NEEDS_PASSWORD or
    client.reason == gloam.DENIED and options.password and not options.token
end

-- A token is good for one join, so a launcher may have put a fresh one in its file.
local function join()
  options.token = read_secret("GLOAM_ENTRY_TOKEN")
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

local function without_last(text) return text:sub(1, (utf8.offset(text, -1) or 1) - 1) end

local function edit_password(key)
  if key == "backspace" then
    hud.password = without_last(hud.password)
  elseif key == "return" and hud.password ~= "" then
    options.password = hud.password
    join()
  end
end

local function edit_chat(key)
  if key == "backspace" then
    hud.typing = without_last(hud.typing)
  elseif key == "return" or key == "escape" then
    if key == "return" then client:say(hud.typing) end
    hud.typing = nil
  end
end

function love.load(words)
  options = read_options(words)
  options.secret = secret_for(options.server)
  options.password = read_secret("GLOAM_ENTRY_PASSWORD")
  love.mouse.setCursor(love.mouse.getSystemCursor("crosshair"))
  join()
end

function love.update(dt)
  steer()
  client:update(dt)
  for event in client.poll, client do
    if event.type == "closed" then io.stderr:write(event.text, "\n") end
    if event.type == "closed" and wants_password() then hud.password, hud.typing = "", nil end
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
  if hud.password and key ~= "escape" then return edit_password(key) end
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
  if hud.password and #hud.password + #text <= 256 then hud.password = hud.password .. text end
  if hud.typing and #hud.typing + #text <= 240 then hud.typing = hud.typing .. text end
end

function love.mousemoved(x, y) mouse.x, mouse.y = x, y end

function love.mousepressed(x, y, button)
  love.mousemoved(x, y)
  act(button == 1 and "shoot" or "strike")
end

function love.quit() client:close() end
