-- podsim runs no factories. Recipes give items their weights, and time the building of a rocket.

-- Turns {"wire", 2, "acid", 10} into a list of ingredients.
local function ingredients(names_and_amounts)
  local list = {}
  for i = 1, #names_and_amounts, 2 do
    local name = names_and_amounts[i]
    list[#list + 1] = { type = data.raw.fluid[name] and "fluid" or "item", name = name, amount = names_and_amounts[i + 1] }
  end
  return list
end

local function recipe(name, amount, category, seconds, inputs)
  return {
    type = "recipe",
    name = name,
    category = category,
    energy_required = seconds,
    allow_productivity = true,
    ingredients = ingredients(inputs),
    results = { { type = "item", name = name, amount = amount } },
  }
end

data:extend({
  { type = "recipe-category", name = "crafting" },
  { type = "recipe-category", name = "smelting" },
  { type = "recipe-category", name = "rocket-building" },

  recipe("iron-plate", 5, "smelting", 12, { "iron-ore", 4 }),
  recipe("alloy", 1, "smelting", 8, { "basalt", 2, "iron-plate", 1, "acid", 10 }),
  recipe("wire", 3, "crafting", 1, { "copper-plate", 1 }),
  recipe("circuit", 1, "crafting", 2, { "wire", 4, "iron-plate", 1 }),
  recipe("girder", 1, "crafting", 3, { "iron-plate", 8 }),
  recipe("hull-panel", 1, "crafting", 10, { "alloy", 2, "girder", 1 }),
  recipe("survey-probe", 1, "crafting", 30, { "hull-panel", 40, "circuit", 120 }),
  recipe("rocket-section", 1, "rocket-building", 2.5, { "hull-panel", 1, "circuit", 2, "propellant", 1 }),
})
