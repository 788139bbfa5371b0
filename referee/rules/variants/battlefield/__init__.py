"""Building blocks that put something new on the table: fixed terrain, hidden groups, vehicles to man."""
