"""A player's mail at the table: his lines, his standing orders, and the rehearsal that checks them first."""
