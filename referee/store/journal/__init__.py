"""What has changed in the database since it was last copied to the mailbox. `daemon/backup` does the copying.

triggers   make the database note the key of each row that any transaction changes
changes    those notes, and how far the copy has come
rows       rows as lines of a record, and a database filled from such lines
"""
