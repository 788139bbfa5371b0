"""Movement, terrain, ranges, flanks, transfers, Wire, Smoke and mines (5, 7, 8, 13, 17, 24, 36)."""
