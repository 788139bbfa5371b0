"""What positions, men, cards and attacks are worth to the automatic player."""
