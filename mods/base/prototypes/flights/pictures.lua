-- Builds sprite, animation and sound definitions for the files of this mod.

-- The size, frame count, scale and shift of each image, written by the program that draws them.
local sheets = require("__base__/graphics/sheets")

local pictures = {}

--- Describes graphics/NAME.png. `fields` add to the definition, or override it.
function pictures.image(name, fields)
  local sheet = assert(sheets[name], "no image is called " .. name)
  local image = {
    filename = "__base__/graphics/" .. name .. ".png",
    width = sheet.width,
    height = sheet.height,
    scale = sheet.scale,
    shift = { sheet.x, sheet.y },
  }
  if sheet.frames > 1 then
    image.frame_count = sheet.frames
    image.line_length = sheet.columns
  end
  for field, value in pairs(fields or {}) do
    image[field] = value
  end
  return image
end

--- Like `image`, for light: it adds to whatever is behind it.
function pictures.light(name, fields)
  local image = pictures.image(name, fields)
  image.blend_mode = "additive"
  image.draw_as_glow = true
  return image
end

--- Makes a catalogue entry.
function pictures.entry(index, image)
  return { index = index, [image.frame_count and "animation" or "sprite"] = image }
end

--- Describes sound/NAME.wav.
function pictures.sound(name, volume)
  return { filename = "__base__/sound/" .. name .. ".wav", volume = volume }
end

return pictures
