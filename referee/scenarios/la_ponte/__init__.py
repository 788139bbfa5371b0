"""La Ponte du Morte."""
