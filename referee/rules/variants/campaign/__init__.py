"""Rules that only a battle of a campaign has."""
