"""Keys, tables and transactions.

To add a table, define it with a `__tablename__`, `Sealed` for what must stay hidden and `Moment` for times (see
`columns`). List it in `tables`, and write its migration (see `schema`). Backups, the copy in the mailbox and key
rotation then cover it.
"""
