-- Loads libpodsim through LuaJIT's FFI. The library and podsim.h must lie beside
-- main.lua. A call that fails raises its message as an error.
local ffi = require("ffi")

local header = assert(love.filesystem.read("podsim.h"))
ffi.cdef((header:gsub("#ifdef __cplusplus.-#endif", ""):gsub("\n#[^\n]*", "")))

local names = { Windows = "podsim.dll", OSX = "libpodsim.dylib" }
local library = ffi.load(love.filesystem.getSource() .. "/" .. (names[ffi.os] or "libpodsim.so"))
assert(library.podsim_version() >= library.PODSIM_VERSION, "libpodsim is older than podsim.h")

-- podsim.see(...) calls podsim_see, and podsim.DRAW_COVER is PODSIM_DRAW_COVER.
return setmetatable({}, {
  __index = function(podsim, name)
    if name == name:upper() then
      podsim[name] = library["PODSIM_" .. name]
    else
      local call = library["podsim_" .. name]
      podsim[name] = function(...)
        if call(...) ~= library.PODSIM_OK then
          error(ffi.string(library.podsim_last_error()), 2)
        end
      end
    end
    return podsim[name]
  end,
})
