"""Keys, tables and transactions.

To add a table, define it in any module of this package, with `Sealed` for what must stay hidden and
`Moment` for times (see `columns`), then write its migration (see `schema`). Backup, restore and key
rotation find it by themselves.
"""
