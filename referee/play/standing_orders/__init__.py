"""Standing orders: what they hold, the lines that change them, and the answers that they give."""
