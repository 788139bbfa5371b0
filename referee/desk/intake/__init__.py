"""Who wrote a mail, and what it asks for."""
