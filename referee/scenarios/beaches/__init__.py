"""Hit the Beaches: four landings under one set of rules, by Greg Guth and Mark Lomastro."""
