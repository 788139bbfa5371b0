"""The ladder, ratings and lists of members. No mail, database or clock of its own."""
