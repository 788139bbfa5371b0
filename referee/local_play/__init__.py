"""`referee play`: a solo game on the table page, with the real desk behind it and no mailbox."""
