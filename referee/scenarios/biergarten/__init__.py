"""King of the Biergarten."""
