-- Draws what lies over the world: bars, the inventory, chat, the keys, and why play has stopped.

local gloam, look = require "gloam", require "look"
local g = love.graphics

local KEYS = "WASD move   Shift sprint   Ctrl sneak   Click shoot   Space strike   R reload   " ..
  "E use   F harvest   Q eat   C craft   Enter chat"
local LINES_SHOWN, LINE_SECONDS = 6, 10
local REFUSALS = {too_far = "too far away", gone = "nothing in reach", no_need = "no need",
  lacking = "you lack the ingredients", no_station = "not here", unusable = "nothing suitable",
  done = false, missed = false, too_soon = false}

local Hud = {}
Hud.__index = Hud

local function spaced(name) return (name:gsub("_", " ")) end

---@param client gloam.Client
function Hud.new(client)
  return setmetatable({client = client, lines = {}, objective = "", font = g.newFont(13),
    large_font = g.newFont(26)}, Hud)
end

function Hud:add_line(text)
  if self.lines[1] and self.lines[1].text == text then table.remove(self.lines, 1) end
  table.insert(self.lines, 1, {text = text, at = love.timer.getTime()})
  self.lines[LINES_SHOWN + 1] = nil
end

---@param event gloam.Event
function Hud:notice(event)
  if event.type == "chat" and event.objective then
    self.objective = event.text
  elseif event.type == "chat" then
    self:add_line(event.name and event.name .. ": " .. event.text or event.text)
  elseif event.type == "outcome" and REFUSALS[event.outcome] ~= false then
    local why = REFUSALS[event.outcome] or spaced(event.outcome)
    if event.action == "eat" and event.outcome == "gone" then why = "you have no food" end
    self:add_line(("Cannot %s: %s."):format(event.action, why))
  elseif event.type == "joined" then
    self:add_line(("You are %s, in %s."):format(self.client.world.name, self.client.world.world))
  end
end

local function panel(x, y, width, height)
  g.setColor(0.03, 0.04, 0.07, 0.72)
  g.rectangle("fill", x, y, width, height, 5)
  g.setColor(0.94, 0.94, 0.9)
end

local function bar(row, name, share, red, green, blue)
  local y = 12 + 24 * row
  panel(12, y, 190, 20)
  g.setColor(red, green, blue)
  g.rectangle("fill", 15, y + 3, 184 * math.max(math.min(share, 1), 0), 14)
  g.setColor(1, 1, 1)
  g.print(name, 20, y + 2)
end

function Hud:draw_vitals()
  local client, me, condition = self.client, self.client.me, self.client.condition
  bar(0, ("Health %d"):format(math.ceil(me.health)), me.health / me.max_health, 0.7, 0.2, 0.2)
  bar(1, "Stamina", me.stamina, 0.2, 0.45, 0.65)
  if client.world.hunger then bar(2, "Food", 1 - condition.hunger, 0.65, 0.45, 0.15) end
end

function Hud:draw_inventory(width)
  local client, condition = self.client, self.client.condition
  if #client.inventory > 0 then panel(width - 192, 12, 180, 20 * #client.inventory + 10) end
  for i, stack in ipairs(client.inventory) do
    local y, amount = 20 * i - 1, tostring(stack.count)
    if stack.item == condition.gun then
      amount = condition.reload_tick > client.tick and "reloading" or condition.loaded .. " loaded"
    end
    g.setColor(look.colour(stack.item))
    g.circle("fill", width - 178, y + 8, 5)
    g.setColor(0.94, 0.94, 0.9)
    g.print(spaced(stack.item.name), width - 166, y)
    g.printf(amount, width - 192, y, 170, "right")
  end
end

function Hud:draw_chat(width, height)
  local y = height - 32
  local function line(text)
    local text_width, rows = self.font:getWrap(text, width / 2)
    y = y - #rows * self.font:getHeight() - 8
    panel(12, y, text_width + 16, #rows * self.font:getHeight() + 6)
    g.printf(text, 20, y + 3, width / 2)
  end
  if self.typing then line("Say: " .. self.typing .. "_") end
  for _, said in ipairs(self.lines) do
    if self.typing or love.timer.getTime() - said.at < LINE_SECONDS then line(said.text) end
  end
end

--- A title and a line under it, when the player cannot simply play.
---@return string?, string?
function Hud:banner()
  local client = self.client
  if self.password then
    local dots = self.password:gsub("[\128-\191]", ""):gsub(".", "•")
    return "Password", ("%s Type it, and press Enter.\n%s_"):format(client.problem, dots)
  elseif client.status == "closed" then
    return client.world and "Disconnected" or "Cannot join",
      client.problem .. "\nEnter tries again, and Escape quits."
  elseif client.status ~= "playing" then
    return client.world and client.status == "rejoining" and "Rejoining..." or "Joining...",
      client.problem or client.address
  elseif gloam.has(client.me.flags, gloam.DEAD) then
    local wait = math.ceil((client.condition.respawn_tick - client.tick) / client.world.tick_rate)
    return "You died", wait > 0 and ("Respawn in %d s."):format(wait) or "Space respawns."
  elseif gloam.has(client.me.flags, gloam.HIDDEN) then
    return "Hidden", "E comes out."
  end
end

function Hud:draw()
  local client, width, height = self.client, g.getDimensions()
  g.setFont(self.font)
  if client.me then
    self:draw_vitals()
    self:draw_inventory(width)
    self:draw_chat(width, height)
    panel(-5, height - 26, width + 10, 31)
    g.printf(KEYS, 0, height - 21, width, "center")
    local line = client.paused_at and "The world is paused." or self.objective
    g.printf(client.saving and line or "The server cannot save for now.", 220, 14,
      width - 440, "center")
  end
  local title, text = self:banner()
  if title then
    local _, rows = self.font:getWrap(text, 520)
    panel(width / 2 - 280, 110, 560, 70 + #rows * self.font:getHeight())
    g.printf(title, self.large_font, 0, 122, width, "center")
    g.printf(text, width / 2 - 260, 164, 520, "center")
  end
end

return Hud
