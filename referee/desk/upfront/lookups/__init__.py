"""Commands that only ask about the cards, the rules or the table. `intake/look_ups.py` runs them."""
