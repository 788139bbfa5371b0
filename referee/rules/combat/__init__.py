"""Fire, ordnance, snipers, infiltration, close combat and casualties (6, 9, 14, 19 to 21, 25 to 27, 40)."""
