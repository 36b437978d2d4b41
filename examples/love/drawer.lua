-- Returns a function that makes a drawer for a content's frames. It uses the
-- graphics card. A cover with FLAG_QUAD is tiled plainly, where podsim_paint
-- shuffles its quarters.
local ffi = require("ffi")
local podsim = require("podsim")
local graphics = love.graphics

local blends = {
  [podsim.BLEND_NORMAL] = "alpha",
  [podsim.BLEND_ADD] = "add",
  [podsim.BLEND_ADD_SOFT] = "screen",
  [podsim.BLEND_MULTIPLY] = "multiply",
  [podsim.BLEND_MULTIPLY_ALPHA] = "multiply", -- The nearest that LÖVE has.
  [podsim.BLEND_OVERWRITE] = "replace",
}

local function has(draw, flag)
  return bit.band(draw.flags, flag) ~= 0
end

local function colour(c)
  return c[0], c[1], c[2], c[3]
end

return function(content)
  local coverShader, tableShader = graphics.newShader("cover.glsl"), graphics.newShader("table.glsl")
  local gradient = graphics.newMesh({ { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } })
  local files, textures, tables, canvas = {}, {}, {}, nil

  local function pixels(file)
    if files[file] == nil then
      local image = ffi.new("podsim_image")
      local ok, problem = pcall(podsim.content_image, content, file, image)
      files[file] = ok and love.image.newImageData(image.width, image.height)
      if ok then
        ffi.copy(files[file]:getFFIPointer(), image.pixels, files[file]:getSize())
      else
        print(problem)
      end
    end
    return files[file]
  end

  -- Each region is a texture of its own, so that it can repeat and no neighbour bleeds in.
  local function texture(region, wrap)
    if region.file == 0 or not pixels(region.file) then
      return nil
    end
    local key = table.concat({ region.file, region.x, region.y, region.width, region.height }, " ")
    if not textures[key] then
      local cut = love.image.newImageData(region.width, region.height)
      cut:paste(pixels(region.file), 0, 0, region.x, region.y, region.width, region.height)
      textures[key] = graphics.newImage(cut, { mipmaps = true })
      textures[key]:setMipmapFilter("linear", 0.5)
    end
    textures[key]:setWrap(wrap)
    return textures[key]
  end

  local painters = {}

  painters[podsim.DRAW_SPRITE] = function(draw, view)
    local image = texture(draw.image, "clamp")
    if image then
      local width, height = image:getDimensions()
      graphics.replaceTransform(view.toPixels)
      graphics.draw(image, draw.x, draw.y, 2 * math.pi * draw.rotation, draw.width / width, draw.height / height, width / 2, height / 2)
    end
  end

  painters[podsim.DRAW_COVER] = function(draw, view)
    local image, mask, effect = texture(draw.image, "repeat"), texture(draw.mask, "repeat"), texture(draw.effect_image, "clamp")
    if not image then
      return
    end
    local toCopies = love.math.newTransform(draw.x, draw.y, 2 * math.pi * draw.rotation, draw.width, draw.height):inverse()
    local a, b = draw.effects[0], draw.effects[1]
    coverShader:send("toTiles", view.toPixels:inverse())
    coverShader:send("toCopies", toCopies)
    coverShader:send("picture", image)
    coverShader:send("mask", mask or image)
    coverShader:send("effectPicture", effect or image)
    coverShader:send("masked", mask ~= nil)
    coverShader:send("advanced", has(draw, podsim.FLAG_ADVANCED))
    coverShader:send("opacity", draw.opacity)
    coverShader:send("shapes", a.shape, b.shape)
    coverShader:send("areas", { a.x, a.y, a.inner, a.outer }, { b.x, b.y, b.inner, b.outer })
    graphics.setShader(coverShader)
    graphics.rectangle("fill", 0, 0, view.width, view.height)
  end

  painters[podsim.DRAW_TINT] = function(draw, view)
    for corner = 1, 4 do
      gradient:setVertexAttribute(corner, 3, colour(corner <= 2 and draw.color or draw.lower))
    end
    graphics.setColor(1, 1, 1, 1)
    graphics.draw(gradient, 0, 0, 0, view.width, view.height)
  end

  local function clip(draw, view)
    local function row(y)
      return math.floor(math.max(0, math.min(view.height, view.height / 2 + (y - view.y) * view.zoom)) + 0.5)
    end
    graphics.setScissor(0, row(draw.clip_top), view.width, math.max(0, row(draw.clip_bottom) - row(draw.clip_top)))
  end

  local function paint(frame, width, height)
    local zoom = height / frame.height
    local toPixels = love.math.newTransform(width / 2, height / 2, 0, zoom, zoom, frame.x, frame.y)
    local view = { width = width, height = height, y = frame.y, zoom = zoom, toPixels = toPixels }
    for i = 0, tonumber(frame.draw_count) - 1 do
      local draw = frame.draws[i]
      if painters[draw.kind] then
        graphics.push("all")
        graphics.setBlendMode(blends[draw.blend], "premultiplied")
        graphics.setColor(colour(draw.color))
        if has(draw, podsim.FLAG_CLIPPED) then
          clip(draw, view)
        end
        painters[draw.kind](draw, view)
        graphics.pop()
      end
    end
  end

  return function(frame)
    local width, height = graphics.getDimensions()
    if frame.lut_blend <= 0 or frame.lut == 0 or not pixels(frame.lut) then
      return paint(frame, width, height)
    end
    -- A colour table works on the finished picture.
    if not canvas or canvas:getWidth() ~= width or canvas:getHeight() ~= height then
      canvas = graphics.newCanvas(width, height)
    end
    canvas:renderTo(function()
      graphics.clear(0, 0, 0, 1)
      paint(frame, width, height)
    end)
    tables[frame.lut] = tables[frame.lut] or graphics.newImage(pixels(frame.lut))
    tableShader:send("table", tables[frame.lut])
    tableShader:send("side", tables[frame.lut]:getHeight())
    tableShader:send("share", math.min(frame.lut_blend, 1))
    graphics.setShader(tableShader)
    graphics.draw(canvas)
    graphics.setShader()
  end
end
