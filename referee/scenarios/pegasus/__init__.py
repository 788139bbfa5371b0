"""Ham and Jam, the two battles of Pegasus Bridge."""
