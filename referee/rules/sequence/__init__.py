"""Set-up, the turn, reinforcements and victory (3, 4, 16, 35)."""
