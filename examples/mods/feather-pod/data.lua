local pod = table.deepcopy(data.raw["cargo-pod"]["cargo-pod"])
pod.name = "feather-pod"
pod.inventory_size = 6

-- This entry is all of the mod's support for Zephyr, whose descent asks each pod for index 7100.
-- Neither mod depends on the other, and where nothing asks for the entry it is never drawn.
table.insert(pod.procession_graphic_catalogue, {
  index = 7100,
  sprite = { filename = "__feather-pod__/graphics/parachute.png", width = 320, height = 320, scale = 0.5, shift = { 0, -3.1 } },
})

data:extend({ pod })
