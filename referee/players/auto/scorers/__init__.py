"""How much each kind of order gains, a module to a topic."""
