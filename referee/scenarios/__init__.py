"""A folder for each scenario that has rules of its own: its data, rules, notation and automatic play."""
