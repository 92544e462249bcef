-- Draws the world round the player: terrain, entities, what just happened, and the dark.

local gloam, look = require "gloam", require "look"
local g, has = love.graphics, gloam.has

local CELLS_HIGH, MOST_COLUMNS = 20, 96
local GROUND = {floor = {0.27, 0.35, 0.25}, wall = {0.47, 0.46, 0.47}, water = {0.16, 0.31, 0.48}}
local EYES = {calm = {0.95, 0.95, 0.85}, suspicious = {1, 0.8, 0.1}, hostile = {1, 0.15, 0.1}}
local EFFECT_SECONDS = {shot = 0.15, swing = 0.2, hit = 0.8, sound = 1.2, cue = 0.6}

local Scene = {}
Scene.__index = Scene

---@param client gloam.Client
function Scene.new(client)
  local shade = love.image.newImageData(MOST_COLUMNS, CELLS_HIGH + 4)
  return setmetatable({client = client, effects = {}, shade = shade,
    shade_image = g.newImage(shade), font = g.newFont(12)}, Scene)
end

---@param event gloam.Event
function Scene:notice(event)
  local me = self.client.me
  if me and event.action == "strike" and (event.outcome == "done" or event.outcome == "missed") then
    event = {type = "swing", x = me.x, y = me.y, aim = self.client.aim}
  end
  if me and event.type == "cue" and event.who == me.id then return end
  if EFFECT_SECONDS[event.type] then self.effects[event] = 0 end
end

function Scene:update(dt)
  for event, age in pairs(self.effects) do
    age = age + dt / EFFECT_SECONDS[event.type]
    self.effects[event] = age < 1 and age or nil
  end
end

-- Under `visibility: sight` the server sends a little of what is round a corner.
function Scene:sees(x, y)
  local client, me = self.client, self.client.me
  if client.world.visibility ~= "sight" then return true end
  local steps = math.ceil(math.max(math.abs(x - me.x), math.abs(y - me.y)) * 3)
  for step = 1, steps - 1 do
    local column = math.floor(me.x + (x - me.x) * step / steps)
    local row = math.floor(me.y + (y - me.y) * step / steps)
    if column == math.floor(x) and row == math.floor(y) then break end
    if has(client:flags_at(column, row), gloam.STOPS_SIGHT) then return false end
  end
  return true
end

-- A wall or a door shows if its near face does.
function Scene:sees_cell(x, y)
  local me = self.client.me
  return self:sees(math.max(x - 0.49, math.min(me.x, x + 0.49)),
    math.max(y - 0.49, math.min(me.y, y + 0.49)))
end

local function draw_cell(terrain, column, row, below)
  local colour = GROUND[terrain.name] or has(terrain.flags, gloam.STOPS_SIGHT) and GROUND.wall
    or GROUND.floor
  local grain = 0.9 + 0.14 * love.math.noise(column * 0.17, row * 0.17)
    + 0.05 * love.math.noise(column * 7.3, row * 7.3)
  g.setColor(colour[1] * grain, colour[2] * grain, colour[3] * grain)
  g.rectangle("fill", column, row, 1, 1)
  if has(terrain.flags, gloam.STOPS_SIGHT) and below ~= terrain then
    g.setColor(0, 0, 0, 0.3)
    g.rectangle("fill", column, row + 0.7, 1, 0.3)
  elseif has(terrain.flags, gloam.STOPS_FEET) and colour == GROUND.floor then
    g.setColor(0.43, 0.42, 0.33)
    g.rectangle("fill", column + 0.08, row + 0.08, 0.84, 0.84, 0.25, 0.25, 4)
  end
end

function Scene:draw_entity(entity, x, y)
  local role = self.client.catalogue.roles[entity.kind.role + 1]
  local is_body, size = role == "player" or role == "creature", look.size(entity.kind)
  local is_dead = is_body and has(entity.flags, gloam.CORPSE)
  g.push()
  g.translate(x, y)
  if is_body and not is_dead and entity.health < 1 then
    g.setColor(0, 0, 0, 0.6)
    g.rectangle("fill", -0.4, -size / 2 - 0.3, 0.8, 0.1)
    g.setColor(0.9, 0.3, 0.25)
    g.rectangle("fill", -0.4, -size / 2 - 0.3, 0.8 * entity.health, 0.1)
  end
  if is_dead then
    g.setColor(0.4, 0.05, 0.05, 0.8)
    g.ellipse("fill", 0.1, 0.1, size * 0.7, size * 0.5, 16)
  end
  if role == "door" then
    g.rotate(entity.facing)
    if not has(entity.flags, gloam.STOPS_FEET) then
      g.translate(0, -0.4)
      g.rotate(math.pi / 2)
    end
    g.scale(0.3, 1)
  end
  if has(entity.flags, gloam.CROUCHING) then g.scale(0.8) end
  if is_body then g.rotate(entity.id == self.client.me.id and self.client.aim or entity.facing) end
  look.draw(entity.kind, is_dead and 0.55 or 1, not is_body)
  if is_body and not is_dead then
    g.setColor(EYES[entity.mood] or EYES.calm)
    g.circle("fill", size * 0.25, -size * 0.13, 0.06, 8)
    g.circle("fill", size * 0.25, size * 0.13, 0.06, 8)
  end
  g.pop()
end

-- Text is drawn in pixels, since a font scaled to cells would blur.
function Scene:label(text, x, y, grows_up)
  g.push()
  local left, top = g.transformPoint(x, y)
  if grows_up then top = top - #select(2, self.font:getWrap(text, 300)) * self.font:getHeight() end
  g.origin()
  g.printf(text, self.font, math.floor(left) - 150, math.floor(top), 300, "center")
  g.pop()
end

-- Corpses lie under the living. Ids settle the rest, so that nothing flickers.
local function drawn_before(a, b)
  local a_lies, b_lies = has(a.flags, gloam.CORPSE), has(b.flags, gloam.CORPSE)
  if a_lies ~= b_lies then return a_lies end
  return a.id < b.id
end

function Scene:draw_entities()
  local client, shown = self.client, {}
  for _, entity in pairs(client.entities) do
    if self:sees_cell(client:position(entity)) then shown[#shown + 1] = entity end
  end
  table.sort(shown, drawn_before)
  for _, entity in ipairs(shown) do
    local x, y = client:position(entity)
    self:draw_entity(entity, x, y)
    if entity.id ~= client.me.id and (entity.name ~= "" or (x - client.me.x) ^ 2
      + (y - client.me.y) ^ 2 < 9) then
      local text = entity.name ~= "" and entity.name or entity.kind.name
      for _, stack in ipairs(entity.contents or {}) do
        text = ("%s\n%d %s"):format(text, stack.count, stack.item.name)
      end
      g.setColor(1, 1, 1, 0.85)
      local above = y < client.me.y -- On the far side, so as not to cover the player.
      self:label((text:gsub("_", " ")), x, y + (above and -0.7 or 0.55), above)
    end
  end
end

-- One texel a cell, stretched smoothly, gives soft shadows for little work.
function Scene:draw_dark(left, top, columns)
  local me, sky = self.client.me, self.client.sky
  self.shade:mapPixel(function(i, j)
    local x, y = left + i + 0.5, top + j + 0.5
    local far = math.min(math.sqrt((x - me.x) ^ 2 + (y - me.y) ^ 2) / sky.view_radius, 1)
    local dark = math.max(far ^ 6 * 0.7, (1 - sky.daylight) * (0.1 + 0.7 * far))
    return 0.02, 0.03, 0.08, self:sees_cell(x, y) and dark or 0.85
  end, 0, 0, columns, CELLS_HIGH + 4)
  self.shade_image:replacePixels(self.shade)
  g.setColor(1, 1, 1)
  g.draw(self.shade_image, left, top)
end

function Scene:draw_effect(event, age)
  g.setColor(1, 0.92, 0.7, 1 - age)
  if event.type == "shot" then
    g.line(event.x, event.y, event.end_x, event.end_y)
  elseif event.type == "swing" then
    g.arc("line", "open", event.x, event.y, 1, event.aim - 1, event.aim - 0.6 + 1.6 * age, 12)
  elseif event.type == "hit" then
    g.setColor(1, 0.4, 0.35, 1 - age)
    self:label(("-%.0f"):format(event.amount), event.x, event.y - 1 - age)
  elseif event.type == "sound" or self:sees(event.x, event.y) then
    g.setColor(1, 1, 1, 0.4 * (1 - age))
    g.circle("line", event.x, event.y, 0.4 + age, 24)
    self:label((event.cue:gsub("_", " ")), event.x, event.y - 1.2)
  end
end

function Scene:draw()
  local client, width, height = self.client, g.getDimensions()
  local scale = math.max(height / CELLS_HIGH, width / (MOST_COLUMNS - 4))
  local columns = math.min(math.ceil(width / scale) + 4, MOST_COLUMNS)
  local left = math.floor(client.me.x - width / scale / 2) - 1
  local top = math.floor(client.me.y - CELLS_HIGH / 2) - 1
  g.push("all")
  g.translate(width / 2, height / 2)
  g.scale(scale)
  g.translate(-client.me.x, -client.me.y)
  g.setLineStyle("rough")
  g.setLineWidth(0.07)
  for row = top, top + CELLS_HIGH + 2 do
    for column = left, left + columns - 1 do
      local terrain = client:terrain_at(column, row)
      if terrain then draw_cell(terrain, column, row, client:terrain_at(column, row + 1)) end
    end
  end
  self:draw_entities()
  self:draw_dark(left, top, columns)
  for event, age in pairs(self.effects) do self:draw_effect(event, age) end
  g.pop()
end

return Scene
