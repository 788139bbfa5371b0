"""501 City-Fight-in-Four."""
