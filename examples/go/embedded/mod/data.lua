data:extend({ { type = "item", name = "tea", stack_size = 20, weight = 1 * kg } })
