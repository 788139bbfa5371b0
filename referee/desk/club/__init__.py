"""The ladder, ratings and open challenges by mail."""
