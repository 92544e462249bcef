-- gloam.lua: a client of a Gloam server, on LÖVE's own ENet. It draws nothing and keeps no globals.
-- Places are in cells, angles in radians and times in seconds. See docs/love.md.

local bit, enet = require "bit", require "enet"
local has_msgpack, msgpack = pcall(require, "MessagePack")
if not has_msgpack then
  error("Gloam needs lua-MessagePack. On Debian or Ubuntu: apt-get install lua-messagepack. " ..
    "Elsewhere, put its MessagePack.lua for Lua 5.1 beside gloam.lua.", 0)
end

local VERSION, HELLO, INPUT, SAY = 1, 1, 3, 4
local NOT_READY, SHUTDOWN, MOVED = 7, 12, 13
local FIX, TURN = 65536, 2 * math.pi
local SILENCE_SECONDS, KEEP_ALIVE_SECONDS = 2, 0.2
local CREDENTIALS_MOST_BYTES = 750 -- With the rest of a hello, that stays under 1,100.
local MOVES_REPEATED, MOVES_KEPT, ACTIONS_SENT = 8, 32, 16
local GAITS = {sneak = 0, walk = 1, sprint = 2}

---@class gloam.Options
---@field name string
---@field secret string 16 to 64 bytes. Keep it: it is the only proof that the name is yours.
---@field server? string HOST or HOST:PORT, or several with commas. By default 127.0.0.1:7777.
---@field world? string By default the server's first. With copies, the server chooses one.
---@field password? string For a server that asks for one.
---@field token? string Likewise. It is good for one client and all of its rejoins.
---@field guest? boolean The character is not stored.
---@field patience? number Seconds of trying before it gives up: see docs/love.md.

---@class gloam.Leg
---@field x number
---@field y number
---@field vx number Cells a tick.
---@field vy number
---@field start integer
---@field ticks integer 0 is until further notice.

---@alias gloam.Stack {item: table, count: integer, lent: integer} `item` is a catalogue row.

---@class gloam.Entity
---@field id integer
---@field kind table Its row of the catalogue, with `name`, `role` and `look`.
---@field state string
---@field mood string
---@field health number From 0 to 1.
---@field facing number
---@field gait integer 0 sneak, 1 walk or 2 run.
---@field flags integer See `gloam.has`.
---@field target integer
---@field name string A player's, or empty.
---@field contents? gloam.Stack[] Those of a corpse nearby.
---@field leg gloam.Leg
---@field earlier_leg? gloam.Leg

---@class gloam.Me
---@field id integer That of the player's entity, or 0 while dead.
---@field flags integer
---@field health number Points, out of `max_health`.
---@field max_health number
---@field stamina number From 0 to 1.
---@field x number Where to draw the player: predicted, and smooth from frame to frame.
---@field y number

---@class gloam.Condition
---@field hunger number From 0, well fed, to 1.
---@field gun? table The item that a shot would use.
---@field loaded integer
---@field reload_tick integer When the reload ends, or 0.
---@field respawn_tick integer When a dead player may respawn, or 0.

---@alias gloam.Event {type: string, [string]: any} docs/love.md lists them.

---@class gloam.Client
---@field status "joining"|"playing"|"rejoining"|"closed"
---@field problem? string Why it is not playing, in words for the player.
---@field reason? integer The number of the server's last refusal, as in docs/protocol.md.
---@field address string The server that it plays on, or is trying.
---@field world table The server's welcome, as sent.
---@field catalogue table As sent, but each row of `kinds` and `items` has its `index` too.
---@field entities table<integer, gloam.Entity> By id.
---@field me gloam.Me
---@field inventory gloam.Stack[]
---@field condition gloam.Condition
---@field sky {daylight: number, view_radius: number}
---@field aim number The one last steered.
---@field tick number The tick to draw, with a fraction.
---@field saved integer Every action up to this number will outlive a crash.
---@field saving boolean
---@field paused_at? integer The tick at which an operator has paused the world.
local Client = {}
Client.__index = Client

local gloam = {
  STOPS_FEET = 1, STOPS_SIGHT = 2, STOPS_SHOTS = 4, -- Flags of cells and entities.
  LOW_COVER = 8,                                    -- Of cells.
  CROUCHING = 8, CORPSE = 16,                       -- Of entities.
  DEAD = 1, HELD = 2, HIDDEN = 4, WINDED = 8,       -- Of `me`.
  DENIED = 10, NEEDS_PASSWORD = 19,                 -- Reasons for a refusal.
}

---@param flags integer
---@param flag integer
---@return boolean
function gloam.has(flags, flag) return bit.band(flags, flag) ~= 0 end
local has = gloam.has

local function digest(text)
  return love.data.encode("string", "hex", love.data.hash("sha256", text)):sub(1, 32)
end

--- 32 hex digits. Where there is no /dev/urandom they follow from the clock, and can be guessed.
---@return string
function gloam.new_secret()
  local device = io.open("/dev/urandom", "rb")
  local seed = device and device:read(32) or os.time() .. os.clock() .. tostring({})
  if device then device:close() end
  return digest(seed)
end

local function to_angle(radians) return math.floor(radians / TURN * FIX + 0.5) % FIX end

local function emit(self, event) self.events[#self.events + 1] = event end

local function send(self, message, channel)
  self.peer:send(msgpack.pack(message), channel, channel == 0 and "reliable" or "unreliable")
end

-- The connection ---------------------------------------------------------------------------------

local function hang_up(self)
  if self.peer then self.peer:disconnect_now() end
  if self.host then self.host:destroy() end
  self.host, self.peer, self.welcomed, self.paused_at = nil, nil, false, nil
end

local function give_up(self, problem)
  hang_up(self)
  self.status, self.problem = "closed", problem
  emit(self, {type = "closed", text = problem})
end

-- Moves on to the next other address: the fallbacks, those given, and where it last played.
local function take_turn(self)
  local all = {unpack(self.fallbacks)}
  for _, address in ipairs(self.given) do all[#all + 1] = address end
  all[#all + 1] = self.played_at
  for _ = 1, #all do
    self.turn = self.turn % #all + 1
    if all[self.turn] ~= self.address then
      self.address = all[self.turn]
      return
    end
  end
end

-- Short while a hand-over or a takeover may be under way, and always random, so that a server does
-- not get all of its players at once.
local function draw_wait(self)
  local tried = self.now - self.trying_since
  self.waits = self.waits + 1
  local most = math.min(self.waits / 10, tried < 3 and 0.25 or tried < 10 and 0.5 or 1)
  return most * (0.5 + love.math.random() / 2)
end

-- Each of these three chooses the next address, and returns how long to wait.

-- In a loop it pauses at every fourth redirect, and at every eighth asks some other server.
local function follow(self, redirect, was_playing)
  self.redirects, self.put_off = self.redirects + 1, 0
  if self.redirects % 8 == 0 then
    take_turn(self)
  else
    self.guide, self.address = not was_playing and self.address or nil, redirect
  end
  return self.redirects % 4 == 0 and draw_wait(self) or 0
end

-- Whoever sent it here is alive, but may be cut off from the rest, so it is asked every other time.
local function leave_silence(self)
  local silent, guide = self.address, self.guide
  self.silences, self.guide = self.silences + 1, nil
  if self.silences % 2 == 1 and guide and guide ~= silent then
    self.address = guide
  else
    take_turn(self)
  end
  return self.address == silent and draw_wait(self) or love.math.random() / 10
end

-- A server that is loading the world is the one to ask, but not for ever.
local function leave_refusal(self, reason, was_playing)
  local stays = was_playing and reason ~= SHUTDOWN and reason ~= MOVED
  if reason == NOT_READY then
    self.put_off = self.put_off + 1
    stays = self.put_off % 4 ~= 0
  end
  if not stays then take_turn(self) end
  return draw_wait(self)
end

-- With no reason, the server was silent.
local function try_again(self, problem, reason, redirect)
  hang_up(self)
  local was_playing = self.status == "playing"
  if was_playing then
    self.status, self.trying_since = "rejoining", self.now
    emit(self, {type = "lost", text = problem})
  end
  if self.now - self.trying_since >= (self.options.patience or self.world and 60 or
      self.handshake and 15 or 5) then
    return give_up(self, problem)
  end
  self.problem = problem
  if not redirect then self.redirects = 0 end
  self.dial_at = self.now + (redirect and follow(self, redirect, was_playing) or
    reason and leave_refusal(self, reason, was_playing) or leave_silence(self))
end

-- Until its lease lapses, the others go on sending clients to a dead server, so it must not cost
-- each of them long. The wait grows, in case it is only far away or busy.
local function connect_seconds(self)
  if #self.fallbacks == 0 and #self.given == 1 and self.address == self.given[1] then
    return SILENCE_SECONDS
  end
  return math.min(0.4 + 2 * (self.handshake or 0.2) + self.silences / 10, SILENCE_SECONDS)
end

local function dial(self)
  self.host = enet.host_create(nil, 1, 2)
  if not self.host then return give_up(self, "No network socket could be opened.") end
  local ok, peer = pcall(self.host.connect, self.host, self.address, 2)
  if not ok then
    local problem = ("Cannot find the server %s."):format(self.address)
    return ((self.handshake or #self.given > 1) and try_again or give_up)(self, problem)
  end
  peer:timeout(0, 30000, 30000)
  peer:ping_interval(5000)
  self.host:flush()
  self.peer, self.dialled_at, self.deadline = peer, self.now, self.now + connect_seconds(self)
end

local function say_hello(self)
  local options = self.options
  send(self, {HELLO, VERSION, {
    name = options.name, secret = options.secret, guest = options.guest, resume = self.resume,
    world = self.next_world or options.world, referral = self.referral, rejoin = self.world ~= nil,
    map_id = self.cells and self.world.map_id, password = options.password, token = options.token,
  }}, 0)
  self.handshake, self.deadline = self.now - self.dialled_at, self.now + SILENCE_SECONDS
end

-- Snapshots --------------------------------------------------------------------------------------

local function read_stacks(self, rows)
  local stacks = {}
  for i, row in ipairs(rows) do
    stacks[i] = {item = self.catalogue.items[row[1] + 1], count = row[2], lent = row[3] or 0}
  end
  return stacks
end

-- The nine fields of a move, from the eight of a stride.
local function unfold_stride(row)
  local ticks = row[7]
  local vx, vy = math.modf(row[4] * FIX / ticks), (math.modf(row[5] * FIX / ticks))
  local x, y = (row[2] + row[4] + 0.5) * FIX, (row[3] + row[5] + 0.5) * FIX
  local facing = math.atan2(row[5], row[4]) / TURN % 1 * FIX
  return {row[1], x - vx * ticks, y - vy * ticks, vx, vy, row[6], ticks, facing, row[8]}
end

local function read_move(entity, row, tick)
  if #row == 8 then row = unfold_stride(row) end
  entity.earlier_leg = entity.leg
  entity.leg = {x = row[2] / FIX, y = row[3] / FIX, vx = row[4] / FIX, vy = row[5] / FIX,
    start = tick - row[6], ticks = row[7]}
  entity.facing, entity.gait = row[8] / FIX * TURN, row[9]
end

local function read_entity(self, row, tick)
  local catalogue, entity = self.catalogue, self.entities[row[1]] or {id = row[1]}
  read_move(entity, row, tick)
  entity.kind = catalogue.kinds[row[10] + 1]
  entity.state, entity.mood = catalogue.states[row[11] + 1], catalogue.moods[row[12] + 1]
  entity.health, entity.flags, entity.target = row[13] / 255, row[14], row[15]
  entity.name, entity.contents = row[16] or "", row[17] and read_stacks(self, row[17]) or nil
  self.entities[entity.id] = entity
end

local function read_self(self, row, tick)
  self.body = {x = row[3] / FIX, y = row[4] / FIX, vx = row[5] / FIX, vy = row[6] / FIX,
    start = tick, ticks = 0}
  self.push = {x = (row[10] or 0) / FIX, y = (row[11] or 0) / FIX, ends = tick + (row[12] or 0)}
  local me = self.me or {x = self.body.x, y = self.body.y}
  me.id, me.flags, me.health, me.stamina = row[1], row[2], row[7] / FIX, row[8] / FIX
  me.max_health = self.catalogue.player.health / FIX
  self.me = me
  while self.actions[1] and self.actions[1][1] <= row[9] do table.remove(self.actions, 1) end
end

local function read_event(self, row)
  local event = {who = row[3], other = row[4], x = row[5] / FIX, y = row[6] / FIX}
  local sort, cues = row[1], self.catalogue.cues
  if sort == 0 then
    event.type, event.cue = "cue", cues[row[7] + 1]
    event.seconds, event.height = row[8] / FIX, row[9] / FIX
  elseif sort == 1 then
    event.type, event.amount = "hit", row[7] / FIX
  elseif sort == 2 then
    event.type, event.end_x, event.end_y = "shot", row[7] / FIX, row[8] / FIX
  elseif sort == 3 then
    event.type, event.kind, event.corpse = "death", self.catalogue.kinds[row[7] + 1], row[8]
  elseif sort == 4 then
    event.type, event.cue, event.loudness = "sound", cues[row[7] + 1], row[8] / FIX
  end
  if event.type then emit(self, event) end
end

local function acknowledge(self, tick, last_input)
  local gap = tick - self.ack_tick
  self.ack_bits = (self.ack_tick > 0 and gap <= 32)
    and self.ack_bits % 2 ^ (32 - gap) * 2 ^ gap + 2 ^ (gap - 1) or 0
  self.ack_tick, self.acked_at, self.owes_ack = tick, self.now, true
  while self.moves[1] and self.moves[1].number <= last_input do
    local move = table.remove(self.moves, 1)
    self.lag = self.lag + (self.now - move.made_at - self.lag) / 10
  end
end

local function find_obstacles(self)
  self.obstacles = {}
  for _, entity in pairs(self.entities) do
    if entity.flags % 8 > 0 then
      local cell = math.floor(entity.leg.y) * self.world.width + math.floor(entity.leg.x)
      self.obstacles[cell] = bit.bor(self.obstacles[cell] or 0, entity.flags % 8)
    end
  end
end

-- What the server sends, by type -----------------------------------------------------------------

local receivers = {}

receivers[32] = function(self, reason, text, retry, redirect, world, referral)
  self.reason = reason
  if not retry then return give_up(self, text) end
  redirect = redirect ~= "" and redirect or nil
  if world and world ~= "" then
    self.next_world, self.referral = world, referral
    redirect = redirect or reason == MOVED and self.address or nil
  end
  try_again(self, text, reason, redirect)
end

receivers[34] = function(self, world)
  if world.map_follows then self.cells, self.runs, self.cells_read = nil, {}, 0 end
  self.world, self.welcomed, self.catalogue_number = world, true, nil
  self.next_world, self.fallbacks, self.turn = world.world, world.fallbacks or {}, 0
  self.entities, self.obstacles, self.me = {}, {}, nil
  self.ack_tick, self.ack_bits, self.tick, self.acked_at = 0, 0, world.tick, self.now
  self.moves, self.last_move, self.early, self.move_at = {}, 0, 0, self.now
  self.actions, self.last_action = {}, world.last_action
  self.saved, self.saving, self.paused_at = world.saved_action, world.saving, nil
  self.sky = {daylight = 1, view_radius = world.view_radius / FIX}
end

receivers[35] = function(self, number, catalogue)
  for i, kind in ipairs(catalogue.kinds) do kind.index = i - 1 end
  for i, item in ipairs(catalogue.items) do item.index = i - 1 end
  self.catalogue, self.catalogue_number = catalogue, number
  self.entities, self.obstacles, self.inventory = {}, {}, {}
end

-- The map is kept as a string, a byte a cell: as a table, the largest would take 512 MiB.
receivers[36] = function(self, _, radix, runs)
  local total, run, scale = self.world.width * self.world.height, 0, 1
  for i = 1, #runs do
    local byte = runs:byte(i)
    run, scale = run + byte % 128 * scale, scale * 128
    if byte < 128 then
      local length = math.floor(run / radix) + 1
      self.cells_read = self.cells_read + length
      assert(self.cells_read <= total, "the map has too many cells")
      self.runs[#self.runs + 1] = string.char(run % radix):rep(length)
      run, scale = 0, 1
    end
  end
  if self.cells_read == total then self.cells, self.runs = table.concat(self.runs), nil end
end

receivers[37] = function(self, catalogue, tick, last_input, me, entities, moves, removed, events)
  if not self.welcomed or catalogue ~= self.catalogue_number or tick <= self.ack_tick then
    return
  end
  if me and #me > 0 then read_self(self, me, tick) end
  for _, row in ipairs(entities or {}) do read_entity(self, row, tick) end
  for _, row in ipairs(moves or {}) do
    if self.entities[row[1]] then read_move(self.entities[row[1]], row, tick) end
  end
  for _, id in ipairs(removed or {}) do self.entities[id] = nil end
  for _, row in ipairs(events or {}) do read_event(self, row) end
  find_obstacles(self)
  acknowledge(self, tick, last_input)
end

receivers[38] = function(self, _, stacks)
  self.inventory = read_stacks(self, stacks or {})
  emit(self, {type = "inventory"})
end

receivers[39] = function(self, _, number, action, outcome, other)
  emit(self, {type = "outcome", number = number, action = self.catalogue.actions[action + 1],
    outcome = self.catalogue.outcomes[outcome + 1], other = other})
end

receivers[40] = function(self, number)
  self.saved = number
  emit(self, {type = "saved", number = number})
end

receivers[41] = function(self, saving) self.saving = saving end

receivers[42] = function(self, _, by) emit(self, {type = "died", by = by}) end

receivers[43] = function(self, tick, hunger, gun, loaded, reload_ticks, respawn_ticks)
  self.condition = {hunger = hunger / FIX, gun = self.catalogue.items[gun + 1], loaded = loaded,
    reload_tick = reload_ticks > 0 and tick + reload_ticks or 0,
    respawn_tick = respawn_ticks > 0 and tick + respawn_ticks or 0}
end

receivers[44] = function(self, _, _, daylight, view_radius)
  self.sky = {daylight = daylight / FIX, view_radius = view_radius / FIX}
end

receivers[45] = function(self, sort, name, text)
  emit(self, {type = "chat", name = sort == 0 and name or nil, objective = sort == 3, text = text})
end

receivers[46] = function(self, ticks) self.early = ticks end

receivers[47] = function(self, paused, tick)
  self.paused_at, self.acked_at, self.move_at = paused and tick or nil, self.now, self.now
  for _, move in ipairs(self.moves or {}) do move.made_at = self.now end
  if not self.welcomed then self.problem = paused and "The world is paused." or nil end
  self.deadline = self.now + SILENCE_SECONDS
end

receivers[48] = function(self, fallbacks) self.fallbacks, self.turn = fallbacks or {}, 0 end

local function receive(self, data)
  local message = msgpack.unpack(data)
  local receiver = receivers[message[1]]
  if receiver then receiver(self, unpack(message, 2, table.maxn(message))) end
  if self.welcomed then self.deadline = self.now + SILENCE_SECONDS end
end

local function service(self)
  while self.host do
    -- ENet fails a call for one bad datagram or a network that is down. Silence decides.
    local ok, event = pcall(self.host.service, self.host, 0)
    if not ok or not event then return end
    if event.type == "connect" then
      say_hello(self)
    elseif event.type == "disconnect" then
      try_again(self, "The server ended the connection.", event.data)
    else
      local read, fault = pcall(receive, self, event.data)
      if not read then give_up(self, "The server's message cannot be read: " .. tostring(fault)) end
    end
  end
end

-- Moving -----------------------------------------------------------------------------------------

local function along(leg, tick)
  local gone = math.max(tick - leg.start, 0)
  if leg.ticks > 0 then gone = math.min(gone, leg.ticks) end
  return leg.x + leg.vx * gone, leg.y + leg.vy * gone
end

-- Moves along one axis. `open(a, b)` says whether feet may enter the cell at those two coordinates.
local function slide_along(open, radius, a, b, step, side_step)
  local sign, lead = step < 0 and -1 or 1, step < 0 and -radius or radius - 1 / FIX
  for row = math.floor(a + lead) + sign, math.floor(a + lead + step), sign do
    if not (open(row, math.floor(b - radius)) and open(row, math.floor(b + radius - 1 / FIX))) then
      local stop, lane = step < 0 and row + 1 + radius or row - radius, math.floor(b)
      if 2 * math.abs(side_step) > math.abs(step) or not open(row, lane) then return stop, b end
      -- Only a shoulder is caught, so the rest of the step eases the body round the corner.
      local spare = math.max(math.abs(step) - math.abs(stop - a) - math.abs(side_step), 0)
      local in_line = math.max(lane + radius, math.min(b, lane + 1 - radius))
      return stop, b + math.max(-spare, math.min(in_line - b, spare))
    end
  end
  return a + step, b
end

local function slide(self, x, y, dx, dy)
  local radius = math.min(self.catalogue.player.radius / FIX, 0.5)
  local function open(column, row) return not has(self:flags_at(column, row), gloam.STOPS_FEET) end
  x, y = slide_along(open, radius, x, y, dx, dy)
  y, x = slide_along(function(row, column) return open(column, row) end, radius, y, x, dy, dx)
  return x, y
end

-- Where the moves that the server has yet to apply will leave the player.
local function predict(self)
  local x, y = along(self.body, self.ack_tick)
  local flags = self.me.flags
  if has(flags, gloam.DEAD) or has(flags, gloam.HELD) or has(flags, gloam.HIDDEN) then
    return x, y
  end
  for i, move in ipairs(self.moves) do
    if self.ack_tick + i <= self.push.ends then
      x, y = slide(self, x, y, self.push.x, self.push.y)
    elseif move.direction >= 0 then
      local gait = has(flags, gloam.WINDED) and math.min(move.gait, GAITS.walk) or move.gait
      local speed, angle = self.catalogue.player.speeds[gait + 1] / FIX, move.direction / FIX * TURN
      x, y = slide(self, x, y, speed * math.cos(angle), speed * math.sin(angle))
    end
  end
  return x, y
end

local function make_moves(self)
  local tick_seconds, wish = 1 / self.world.tick_rate, self.wish
  self.move_at = math.max(self.move_at, self.now - 4 * tick_seconds) -- A stall is not made up for.
  while self.move_at <= self.now do
    if wish.direction >= 0 or wish.aim ~= self.last_aim or wish.gait == GAITS.sneak then
      self.last_move, self.last_aim = self.last_move + 1, wish.aim
      self.moves[#self.moves + 1] = {number = self.last_move, made_at = self.now,
        direction = wish.direction, gait = wish.gait, aim = wish.aim}
      if #self.moves > MOVES_KEPT then table.remove(self.moves, 1) end
    end
    self.move_at = self.move_at + tick_seconds * (self.early > 0 and 1.2 or 1)
    self.early = math.max(self.early - 0.2, 0)
    if self.owes_ack or self.moves[1] or self.actions[1] then self.input_at = self.now end
  end
end

local function send_input(self)
  local first, moves = math.max(#self.moves - MOVES_REPEATED, 0), {}
  for i = first + 1, #self.moves do
    local move = self.moves[i]
    moves[i - first] = {move.direction, move.gait, move.aim}
  end
  local actions = {unpack(self.actions, 1, math.min(#self.actions, ACTIONS_SENT))}
  send(self, {INPUT, self.ack_tick, self.ack_bits, self.last_move - #moves + 1, moves, actions}, 1)
  self.input_at, self.owes_ack = self.now + KEEP_ALIVE_SECONDS, false
end

local function smooth(self, dt)
  local rate, me = self.world.tick_rate, self.me
  -- The server looks at most a quarter of a second back for a shot, and the link uses some of it.
  local behind = math.min(1.5, (0.25 - math.min(self.lag, 0.5)) * rate)
  local off = self.ack_tick + (self.now - self.acked_at) * rate - behind - (self.tick + dt * rate)
  self.tick = self.tick + dt * rate + off * (math.abs(off) > rate / 2 and 1 or math.min(2 * dt, 1))

  -- The drawn player reaches the predicted place just as the next move is made.
  local x, y = predict(self)
  local jumped = math.abs(x - me.x) + math.abs(y - me.y) > 3
  local share = jumped and 1 or dt / (self.move_at - self.now + dt)
  me.x, me.y = me.x + (x - me.x) * share, me.y + (y - me.y) * share
end

-- The interface ----------------------------------------------------------------------------------

--- Starts to join. Whatever goes wrong with that comes as a `closed` event.
---@param options gloam.Options
---@return gloam.Client
function gloam.connect(options)
  assert(type(options.name) == "string" and type(options.secret or options.token) == "string",
    "gloam.connect needs a name, and a secret or a token")
  local given, readable = {}, true
  for address in ((options.server or "127.0.0.1") .. ","):gmatch(" *([^,]*),") do
    given[#given + 1] = address:find(":") and address or address .. ":7777"
    local port = tonumber(given[#given]:match("^[^:]+:(%d+)$") or 0)
    readable = readable and port >= 1 and port <= 65535
  end
  -- It stands in for the token in a rejoin, so it must be as hard to guess, on any system.
  local resume = digest(gloam.new_secret() .. (options.token or options.password or ""))
  local self = setmetatable({
    options = options, address = given[1], given = given, fallbacks = {}, resume = resume,
    turn = 0, waits = 0, silences = 0, redirects = 0, put_off = 0,
    status = "joining", now = 0, dial_at = 0, trying_since = 0, input_at = 0, lag = 0,
    events = {}, entities = {}, inventory = {}, aim = 0,
    condition = {hunger = 0, loaded = 0, reload_tick = 0, respawn_tick = 0},
  }, Client)
  self:steer()
  if not readable then
    give_up(self, ("The server must be HOST or HOST:PORT, and not '%s'."):format(options.server))
  elseif #(options.password or "") + #(options.token or "") > CREDENTIALS_MOST_BYTES then
    give_up(self, "The password and the token are too long for one datagram.")
  end
  return self
end

--- Call it every frame. It blocks only to look up a host name.
---@param dt number Seconds since the last call.
function Client:update(dt)
  if self.status == "closed" then return end
  self.now = self.now + dt
  service(self)
  if self.host and self.now > self.deadline then
    try_again(self, ("No answer from %s. Is a server running there?"):format(self.address))
  end
  if not self.host and self.status ~= "closed" and self.now >= self.dial_at then dial(self) end
  if not self.welcomed then return end
  if self.status ~= "playing" and self.cells and self.me then
    self.status, self.problem = "playing", nil
    self.played_at, self.guide = self.address, nil
    self.waits, self.silences, self.redirects, self.put_off = 0, 0, 0, 0
    emit(self, {type = "joined"})
  end
  if self.status == "playing" and self.paused_at then
    self.tick = math.min(self.tick + dt * self.world.tick_rate, self.paused_at)
    self.me.x, self.me.y = predict(self)
  elseif self.status == "playing" then
    make_moves(self)
    smooth(self, dt)
  end
  if self.now >= self.input_at then send_input(self) end
  self.host:flush()
end

--- Takes the oldest event: `for event in client.poll, client do`.
---@return gloam.Event?
function Client:poll() return table.remove(self.events, 1) end

--- Sets how the player moves until the next call.
---@param direction? number nil stands still.
---@param aim? number By default, the direction.
---@param gait? "sneak"|"walk"|"sprint"
function Client:steer(direction, aim, gait)
  self.aim = aim or direction or self.aim
  self.wish = {direction = direction and to_angle(direction) or -1, aim = to_angle(self.aim),
    gait = assert(GAITS[gait or "walk"], "the gait must be sneak, walk or sprint")}
end

--- Asks for an action, toward the aim last steered. One `outcome` event will have its number.
---@param action string One of `catalogue.actions`.
---@param details? {target: integer?, item: table?, count: integer?} The server picks the rest.
---@return integer? number nil when not playing, or paused.
function Client:act(action, details)
  if self.status ~= "playing" or self.paused_at then return nil end
  details = details or {}
  for i, name in ipairs(self.catalogue.actions) do
    if name == action then
      self.last_action, self.input_at = self.last_action + 1, self.now
      self.actions[#self.actions + 1] = {self.last_action, i - 1, self.wish.aim,
        details.target or 0, details.item and details.item.index or -1,
        math.max(math.floor(self.tick + 0.5), 0), self.last_move, details.count or 0}
      return self.last_action
    end
  end
  error(("the server has no action '%s'"):format(tostring(action)), 2)
end

---@param text string 1 to 240 bytes.
---@return boolean sent
function Client:say(text)
  if self.status ~= "playing" or #text < 1 or #text > 240 then return false end
  send(self, {SAY, text}, 0)
  return true
end

--- Where to draw an entity now.
---@param entity gloam.Entity
---@return number x, number y
function Client:position(entity)
  if self.me and entity.id == self.me.id then return self.me.x, self.me.y end
  return along(self.tick < entity.leg.start and entity.earlier_leg or entity.leg, self.tick)
end

--- A cell's row of `catalogue.terrains`, or nil off the map.
---@param column integer
---@param row integer
---@return {name: string, flags: integer}?
function Client:terrain_at(column, row)
  local world = self.world
  if self.cells and column >= 0 and row >= 0 and column < world.width and row < world.height then
    return self.catalogue.terrains[self.cells:byte(row * world.width + column + 1) + 1]
  end
end

--- What a cell stops, with the doors and props on it. Off the map, everything.
---@param column integer
---@param row integer
---@return integer
function Client:flags_at(column, row)
  local terrain = self:terrain_at(column, row)
  if not terrain then return 7 end
  return bit.bor(terrain.flags, self.obstacles[row * self.world.width + column] or 0)
end

--- Leaves. The body stays in the world for a while.
function Client:close()
  if self.status ~= "closed" then give_up(self, "You have left.") end
end

return gloam
