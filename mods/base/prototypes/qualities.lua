-- Each level gives a cargo bay more slots, a silo a quicker launch, and perishable cargo a longer life.

data:extend({
  { type = "quality", name = "normal", order = "a", level = 0, next = "fine" },
  { type = "quality", name = "fine", order = "b", level = 1, next = "superb" },
  { type = "quality", name = "superb", order = "c", level = 2, next = "flawless" },
  { type = "quality", name = "flawless", order = "d", level = 4 },
})
