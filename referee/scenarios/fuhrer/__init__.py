"""Find der Führer."""
