"""Reading scenario files and house rules from TOML."""
