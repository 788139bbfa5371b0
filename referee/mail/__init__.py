"""Mail itself: reading and writing it, IMAP and SMTP, and the embedded server."""
