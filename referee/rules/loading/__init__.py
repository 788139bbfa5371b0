"""Reading scenario files and house rules from TOML, and checking that they can be played."""
