"""Rule objects that many games share. Those of one scenario are in referee/scenarios."""
