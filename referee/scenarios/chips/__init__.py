"""When the Chips are Down, by Michael P. Nagel."""
