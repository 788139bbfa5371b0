"""The encrypted copy of the state that the referee keeps in a folder of its own mailbox.

The copy is a chain of records: a snapshot, then the rows that changed, each record naming the one before it.
A record is stored as one or more pieces, and a piece is one mail.

recovery_key   the key, as the host writes it down
files          the state folder's own files
records        what a record holds, and a store filled from records
pieces         a record as encrypted mails
chain          which pieces make the newest whole copy
folder         the IMAP folder
gate           what the sender and the fetcher wait for
saver          the daemon's part that keeps the copy up to date
rivals         noticing another referee on the same mailbox
restore        `referee restore --from-mailbox`
catch_up       the first start after any restore
lost_mail      finding the mail that an inexact restore knows nothing of
"""
