data:extend({
  {
    type = "cargo-pod",
    name = "cargo-pod",
    inventory_size = 10,
    spawned_container = "cargo-pod-container",
  },
  -- What a pod leaves when it lands on open ground.
  {
    type = "temporary-container",
    name = "cargo-pod-container",
    inventory_size = 20,
    alert_after_time = 1 * minute,
    collision_box = { { -0.6, -0.6 }, { 0.6, 0.6 } },
  },
  {
    type = "rocket-silo-rocket",
    name = "rocket-silo-rocket",
    cargo_pod_entity = "cargo-pod",
    inventory_size = 20,
    rising_speed = 1 / (6 * second),
    engine_starting_speed = 1 / (4 * second),
    flying_speed = 1 / 100000,
    flying_acceleration = 0.0125,
  },
})
