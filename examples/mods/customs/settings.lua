local function percentage(name, default)
  return {
    type = "int-setting", name = name, setting_type = "runtime-global",
    default_value = default, minimum_value = 0, maximum_value = 100,
  }
end

data:extend({ percentage("customs-duty", 5), percentage("customs-inspections", 10) })
