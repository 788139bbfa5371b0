"""Ratings and "opponents wanted" for any game that members play elsewhere."""
