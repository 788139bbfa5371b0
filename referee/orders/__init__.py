"""The notation: text to orders, and orders back to text. See docs/notation.md."""
