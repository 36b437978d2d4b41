data:extend({
  {
    type = "utility-constants",
    name = "default",
    default_item_weight = 100 * grams,
    rocket_lift_weight = 1 * tons,
    -- How often a hub drops each kind of item in its drop slots.
    space_platform_dump_cooldown = 25 * second,
    space_platform_manual_dump_cooldown = 2 * second,
    -- The change of speed in a tick, given thrust in kN, weight in kg, width in tiles and speed in km a tick.
    space_platform_acceleration_expression = "(thrust - 800 * width * speed * (1 + abs(speed)) - 8000 * sign(speed)) / weight / 60",
    landing_area_clear_zone_radius = 6,
    landing_area_max_radius = 18,
  },
})
