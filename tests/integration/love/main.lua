-- The players of love_test.c: love tests/integration/love SCRIPT SERVER [WORLD]
-- A script is a coroutine that is resumed once a frame. It reports on standard output.

local GAME = love.filesystem.getSource() .. "/../../../client-sim/love/"
local PATIENCE_SECONDS, SECRET = 30, "sixteen or more bytes"

io.stdout:setvbuf("line")
local gloam = require "gloam"
local scripts, script = {}, nil
local client, game = nil, {}
local events, frames = {}, 0

-- Keeps the client and each event that it hands out, whoever made it and whoever polls it.
local connect = gloam.connect
function gloam.connect(options)
  client = connect(options)
  local poll = client.poll
  function client.poll(self)
    local event = poll(self)
    events[#events + 1] = event
    return event
  end
  return client
end

local function await(what, condition)
  local began = love.timer.getTime()
  while true do
    local result = condition()
    if result then return result end
    assert(love.timer.getTime() - began < PATIENCE_SECONDS,
      ("waited in vain for %s (%s)"):format(what, client.problem or client.status))
    coroutine.yield()
  end
end

local function take_event(sort)
  for i, event in ipairs(events) do
    if event.type == sort then return table.remove(events, i) end
  end
end

local function await_event(sort)
  return await("the event " .. sort, function() return take_event(sort) end)
end

local function find(kind, is_corpse)
  for _, entity in pairs(client.entities) do
    if entity.kind.name == kind and gloam.has(entity.flags, gloam.CORPSE) == is_corpse then
      return entity
    end
  end
end

local function way_to(entity)
  local x, y = client:position(entity)
  local dx, dy = x - client.me.x, y - client.me.y
  return math.atan2(dy, dx), math.sqrt(dx * dx + dy * dy)
end

local function carried(name)
  for _, stack in ipairs(client.inventory) do
    if stack.item.name == name then return stack.count end
  end
  return 0
end

local function join(server, world)
  gloam.connect {server = server, world = world, name = "Ada", secret = SECRET}
end

-- `hands` is how the player is worked: `walk(direction or nil)` and `act(action, aim)`.
local function hunt(hands)
  await_event("joined")
  local start_x = client.me.x
  hands.walk(0)
  await("a walk east", function() return client.me.x > start_x + 2 end)
  hands.walk(nil)

  await("a kill", function()
    local deer = find("deer", false)
    if deer then
      hands.act("shoot", (way_to(deer)))
      await_event("outcome")
    end
    return find("deer", true)
  end)
  local death = await_event("death")
  assert(death.kind.name == "deer" and death.other == client.me.id, "someone else died or killed")

  local corpse = assert(client.entities[death.corpse], "the death names no corpse")
  await("a walk to the corpse", function()
    local direction, cells = way_to(corpse)
    hands.walk(cells > 0.8 and direction or nil)
    return cells <= 0.8
  end)
  local last
  await("an empty corpse", function()
    hands.act("harvest", 0)
    last = await_event("outcome")
    return carried("raw_meat") == 2 and carried("hide") == 1
  end)
  assert(last.action == "harvest" and last.outcome == "done", last.outcome)
  await("the harvest to be saved", function() return client.saved >= last.number end)
  print("saved: 2 raw_meat and 1 hide")
end

function scripts.hunt(server)
  join(server)
  hunt {
    walk = function(direction) client:steer(direction) end,
    act = function(action, aim)
      client:steer(nil, aim)
      client:act(action)
    end,
  }
end

-- The test restarts the server once this has said that it is ready.
function scripts.pause(server)
  join(server)
  await_event("joined")
  client:steer(0)
  print("ready")
  await("the pause", function() return client.paused_at and client.tick == client.paused_at end)
  local moves, tick, since = client.last_move, client.tick, client.now
  assert(not client:act("strike"), "it acted in the pause")
  await("more silence than it would bear", function() return client.now > since + 2.2 end)
  assert(client.last_move == moves and client.tick == tick, "it went on in the pause")
  print("still")
  await("more moves", function() return client.last_move > moves and client.ack_tick > tick end)
  assert(not take_event("lost"), "it rejoined")
  print("moving again")
end

function scripts.rejoin(server)
  join(server)
  await_event("joined")
  assert(client:terrain_at(0, 0).name == "wall" and client:terrain_at(2, 1).name == "floor")
  local before = client:act("strike")
  assert(await_event("outcome").number == before)
  print("ready")
  print("lost: " .. await_event("lost").text)
  await_event("joined")
  assert(not client.world.map_follows, "the map was sent again")
  assert(client:terrain_at(0, 0).name == "wall" and carried("knife") == 1)
  assert(client:act("strike") == before + 1 and await_event("outcome").number == before + 1)
  client:say("Back again, café")
  local line = await_event("chat")
  print(line.name .. " said: " .. line.text)
end

-- Each time that this says where it plays, the test ends that server.
function scripts.moving(server, token)
  gloam.connect {server = server, name = "Ada", token = token}
  local home, heard_at
  for stay = 1, 3 do
    await_event("joined")
    home = home or client.world.world
    assert(home:match("^isle%-%d$") and client.world.world == home, "it is in another copy")
    assert(stay == 1 or not client.world.map_follows, "the map was sent again")
    if heard_at then print(("out of play for %.2f s"):format(client.now - heard_at)) end
    local shot = client:act("shoot")
    assert(shot == stay, "it has another character")
    await("the shot to be saved", function() return client.saved >= shot end)
    print(("stay %d at %s"):format(stay, client.address))
    if stay < 3 then await_event("lost") end
    heard_at = client.acked_at
  end
end

-- Hears nothing while it walks into a corner, so that only prediction can say where it ends up.
function scripts.corner(server, world)
  join(server, world)
  await_event("joined")
  local host, start_y = client.host, client.me.y
  client.host = {service = function() end, flush = function() host:flush() end}
  for _, leg in ipairs {{direction = -math.pi / 2, moves = 3}, {direction = 0, moves = 7}} do
    client:steer(leg.direction)
    await("moves", function() return client.last_move >= leg.moves end)
  end
  client:steer(nil)
  local function settle()
    local began = client.now
    local last_x, last_y = client.me.x, client.me.y
    await("the smoothing", function()
      local moved = math.abs(client.me.x - last_x) + math.abs(client.me.y - last_y)
      last_x, last_y = client.me.x, client.me.y
      return client.now > began + 2 / client.world.tick_rate and moved < 1e-9
    end)
  end
  settle()
  local x, y = client.me.x, client.me.y
  client.host = host
  await("the moves to be applied", function() return #client.moves == 0 end)
  settle()
  assert(x > 1.7 and y < start_y, "it did not get round the corner")
  print(("off by %.3f cells"):format(math.abs(client.me.x - x) + math.abs(client.me.y - y)))
end

-- A stride, and then the nine fields that it stands for, arrive as if from the server.
function scripts.stride(server)
  join(server)
  await_event("joined")
  local deer, host = await("a deer", function() return find("deer", false) end), client.host
  local function tell(move)
    local tick, event = client.ack_tick + 1, {type = "receive"}
    event.data = require("MessagePack").pack {37, client.catalogue_number, tick, 0, {}, {}, {move}}
    client.host = {flush = function() end, service = function()
      local once = event
      event = nil
      return once
    end}
    client:update(0)
    client.host = host
    local leg = deer.leg
    return ("%.7f %.7f %.7f %.7f %d %d %.3f %d"):format(leg.x, leg.y, leg.vx, leg.vy,
      tick - leg.start, leg.ticks, deer.facing, deer.gait)
  end
  local short = tell {deer.id, 12, 3, -3, -1, 2, 7, 2}
  local long = tell {deer.id, 819194, 229374, -28086, -9362, 2, 7, 36124, 2}
  assert(short == long, short .. " is not " .. long)
  print("both give " .. short)
end

function scripts.refused(server, world)
  gloam.connect {server = server, world = world, name = "Ada", secret = SECRET, patience = 1}
  print("closed: " .. await_event("closed").text)
end

local function await_frames(count)
  local goal = frames + count
  await("frames", function() return frames >= goal end)
end

local function screenshot()
  local picture
  love.graphics.captureScreenshot(function(taken) picture = taken end)
  return await("a screenshot", function() return picture end)
end

local function set_key(key, is_down)
  love.event.push(is_down and "keypressed" or "keyreleased", key, key)
end

local function tap(key)
  set_key(key, true)
  set_key(key, false)
end

-- Runs the game's own main.lua, and keeps the callbacks that this file needs too.
local function start_game(words)
  local update = love.update
  dofile(GAME .. "main.lua")
  game.update, game.draw, love.update = love.update, love.draw, update
  function love.draw()
    game.draw()
    frames = frames + 1
  end
  love.load(words)
end

-- The real game, worked only through its keys and its mouse.
function scripts.game(server)
  start_game {"--server", server, "--name", "Ada"}
  local width, height = love.graphics.getDimensions()
  hunt {
    walk = function(direction)
      local dx, dy = direction and math.cos(direction) or 0, direction and math.sin(direction) or 0
      for key, share in pairs {d = dx, a = -dx, s = dy, w = -dy} do set_key(key, share > 0.4) end
    end,
    act = function(action, aim)
      if action == "harvest" then return tap("f") end
      love.event.push("mousepressed", width / 2 + 200 * math.cos(aim),
        height / 2 + 200 * math.sin(aim), 1)
    end,
  }
  tap("return")
  love.event.push("textinput", "Venison!é")
  tap("backspace")
  tap("return")
  assert(await_event("chat").text == "Venison!")
  await_frames(2)
  local red, green, blue = screenshot():getPixel(width / 2, height / 2)
  print(("the middle of the window is #%02x%02x%02x"):format(red * 255 + 0.5, green * 255 + 0.5,
    blue * 255 + 0.5))
end

local function assert_key_does(key, action, outcome)
  tap(key)
  local event = await_event("outcome")
  assert(event.action == action and event.outcome == outcome, event.action .. " " .. event.outcome)
end

function scripts.death(server, world)
  start_game {"--server", server, "--name", "Ada", "--world", world}
  await_event("joined")
  assert_key_does("space", "strike", "missed")
  assert_key_does("q", "eat", "gone")
  set_key("d", true)
  await("the door", function() return client.me.x > 2.6 end)
  assert_key_does("e", "use", "done")
  await("the room", function() return client.me.x > 5 or client.me.id == 0 end)
  set_key("d", false)
  await_event("died")
  await("no body", function() return gloam.has(client.me.flags, gloam.DEAD) end)
  await_frames(2)
  assert_key_does("space", "respawn", "done")
  await("a new body", function() return client.me.id ~= 0 end)
  print(("alive with %d health"):format(client.me.health))
end

function scripts.password(server)
  start_game {"--server", server, "--name", "Ada"}
  for _, typed in ipairs {"not the password", "mellön, friend"} do
    print("closed: " .. await_event("closed").text)
    await_frames(2)
    love.event.push("textinput", typed .. "é")
    tap("backspace")
    tap("return")
  end
  await_event("joined")
  print("in " .. client.world.world)
end

-- The test restarts the server once this has joined.
function scripts.admitted(server)
  start_game {"--server", server, "--name", "Ada"}
  await_event("joined")
  local strike = client:act("strike")
  await("the strike to be saved", function() return client.saved >= strike end)
  print("in " .. client.world.world)
  await_event("joined")
  print("back in " .. client.world.world)
end

function love.load(words)
  script = coroutine.wrap(function()
    scripts[words[1]](words[2], words[3])
    client:close()
    love.event.quit(0)
    while true do coroutine.yield() end
  end)
end

function love.update(dt)
  if game.update then
    game.update(dt)
  elseif client then
    client:update(dt)
    repeat until not client:poll()
  end
  script()
end
