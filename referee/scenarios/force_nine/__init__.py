"""Force: Nine."""
