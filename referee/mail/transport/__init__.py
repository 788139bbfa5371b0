"""IMAP and SMTP connections, and logging in."""
