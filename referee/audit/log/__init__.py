"""Writing and reading the signed log: its entries, hashes, keys and shuffles. It knows no rules."""
