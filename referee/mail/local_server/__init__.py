"""The SMTP and IMAP server of `serve --local` and the demo."""
