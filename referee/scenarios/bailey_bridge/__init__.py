"""Bailey Bridge."""
