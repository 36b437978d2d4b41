-- An item with no weight of its own gets one from its recipe: see `podsim weights`.

local function item(name, stack_size, fields)
  fields = fields or {}
  fields.type = fields.type or "item"
  fields.name = name
  fields.stack_size = stack_size
  fields.default_import_location = fields.default_import_location or "verda"
  return fields
end

data:extend({
  -- Verda
  item("stone", 50, { weight = 2.5 * kg }),
  item("iron-ore", 50, { weight = 2.5 * kg }),
  item("iron-plate", 100),
  item("copper-plate", 100, { weight = 1.25 * kg }),
  item("wire", 200),
  item("circuit", 200),
  item("girder", 50),
  item("propellant", 20, { weight = 8 * kg }),
  item("hull-panel", 50),
  item("grain", 100, { weight = 1 * kg, spoil_ticks = 2 * hour, spoil_result = "compost" }),
  item("compost", 200, { weight = 500 * grams }),

  -- Cinder
  item("basalt", 50, { weight = 4 * kg, default_import_location = "cinder" }),
  item("sulfur", 100, { weight = 1 * kg, default_import_location = "cinder" }),
  item("alloy", 50, { default_import_location = "cinder" }),

  -- Maris
  item("kelp", 100, { weight = 1 * kg, spoil_ticks = 20 * minute, spoil_result = "compost", default_import_location = "maris" }),
  item("brine-salt", 100, { weight = 2 * kg, default_import_location = "maris" }),
  -- Leaves nothing behind when it spoils.
  item("live-culture", 20, { weight = 5 * kg, spoil_ticks = 6 * minute, default_import_location = "maris" }),

  -- Pallor
  item("ice", 50, { weight = 1 * kg, default_import_location = "pallor" }),
  item("regolith", 100, { weight = 2 * kg, default_import_location = "pallor" }),

  -- Too heavy for any rocket: it has to be made where it is needed.
  item("reactor-core", 1, { weight = 2.4 * tons }),

  -- A probe stays in orbit, and its findings come back to the pad of the world that launched it.
  item("survey-probe", 1, {
    weight = 400 * kg,
    send_to_orbit_mode = "automated",
    rocket_launch_products = { { type = "item", name = "survey-data", amount = 600 } },
  }),
  item("survey-data", 200, { weight = 500 * grams }),

  -- Platforms
  item("deck-plate", 100, { weight = 12.5 * kg, space_platform_request_priority = true }),
  item("cargo-bay", 10, { weight = 125 * kg, space_platform_request_priority = true }),
  item("platform-kit", 1, {
    type = "space-platform-starter-pack",
    weight = 1 * tons,
    surface = "space-platform",
    initial_items = { { type = "item", name = "deck-plate", amount = 24 } },
    trigger = {
      {
        type = "direct",
        action_delivery = {
          type = "instant",
          source_effects = { { type = "create-entity", entity_name = "space-platform-hub" } },
        },
      },
    },
  }),
  item("rocket-section", 1, { hidden = true }),
})

data:extend({ { type = "fluid", name = "acid" } })
