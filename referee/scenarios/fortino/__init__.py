"""Il Fortino."""
