"""Up Front at the desk: its terms, scenarios and orders."""
