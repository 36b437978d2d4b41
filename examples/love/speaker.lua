-- Returns a function that makes a player for the sounds of a content's frames.
local ffi = require("ffi")
local podsim = require("podsim")

return function(content)
  local recordings, loops = {}, {}

  local function recording(file)
    if recordings[file] == nil then
      local audio = ffi.new("podsim_audio")
      local ok, problem = pcall(podsim.content_audio, content, file, audio)
      if ok then
        local data = love.sound.newSoundData(tonumber(audio.frames), audio.rate, 16, audio.channels)
        ffi.copy(data:getFFIPointer(), audio.samples, data:getSize())
        recordings[file] = love.audio.newSource(data)
      else
        print(problem)
        recordings[file] = false
      end
    end
    return recordings[file]
  end

  return function(frame)
    for i = 0, tonumber(frame.sound_count) - 1 do
      local sound = frame.sounds[i]
      local loop = tonumber(sound.loop)
      if sound.action == podsim.SOUND_STOP then
        if loops[loop] then
          loops[loop]:stop()
        end
        loops[loop] = nil
      elseif recording(sound.file) then
        local source = recording(sound.file):clone()
        source:setVolume(sound.volume)
        source:setPitch(sound.speed)
        if sound.action == podsim.SOUND_START then
          source:setLooping(true)
          loops[loop] = source
        end
        source:play()
      end
    end
  end
end
