-- Draws a kind or an item from its `look`, which may hold anything or nothing.

local g = love.graphics
local look = {}

local function field(row, key) return type(row.look) == "table" and row.look[key] or nil end

---@param row table A row of the catalogue.
---@return number red, number green, number blue
function look.colour(row)
  local red, green, blue = tostring(field(row, "colour")):match("^#(%x%x)(%x%x)(%x%x)$")
  if not red then return 0.7, 0.7, 0.7 end
  return tonumber(red, 16) / 255, tonumber(green, 16) / 255, tonumber(blue, 16) / 255
end

---@param row table
---@return number cells
function look.size(row) return tonumber(field(row, "size")) or 0.8 end

-- Each is one unit across and faces east.
local shapes = {
  circle = function(mode) g.circle(mode, 0, 0, 0.5, 24) end,
  square = function(mode) g.rectangle(mode, -0.5, -0.5, 1, 1, 0.08, 0.08, 3) end,
  triangle = function(mode) g.polygon(mode, 0.65, 0, -0.45, 0.45, -0.45, -0.45) end,
  diamond = function(mode) g.polygon(mode, 0.65, 0, 0, 0.38, -0.55, 0, 0, -0.38) end,
  chest = function(mode)
    g.rectangle(mode, -0.5, -0.38, 1, 0.3)
    g.rectangle(mode, -0.5, -0.08, 1, 0.46)
  end,
  figure = function(mode)
    g.ellipse(mode, -0.05, 0, 0.26, 0.5, 20)
    g.circle(mode, 0.12, 0, 0.26, 16)
  end,
  ghost = function(mode)
    g.polygon(mode, 0, -0.42, 0, 0.42, -0.6, 0.3, -0.4, 0.12, -0.7, 0, -0.4, -0.12, -0.6, -0.3)
    g.circle(mode, 0.05, 0, 0.42, 20)
  end,
  spider = function(mode)
    for leg = -1.5, 1.5 do g.line(leg * 0.3, -0.6, -leg * 0.3, 0.6) end
    g.ellipse(mode, 0, 0, 0.42, 0.28, 16)
  end,
}

--- Draws round the origin, in cells. A shape that it does not know is a circle.
---@param row table
---@param brightness number
---@param upright boolean A thing that faces no way points up.
function look.draw(row, brightness, upright)
  local shape, size = shapes[field(row, "shape")] or shapes.circle, look.size(row)
  local red, green, blue = look.colour(row)
  g.push("all")
  g.scale(size)
  if upright and shape == shapes.triangle then g.rotate(-math.pi / 2) end
  g.setLineWidth(0.1 / math.max(size, 0.1))
  g.setColor(0.04, 0.04, 0.06)
  shape("line")
  g.setLineWidth(0.04)
  g.setColor(red * brightness, green * brightness, blue * brightness)
  shape("fill")
  g.pop()
end

return look
