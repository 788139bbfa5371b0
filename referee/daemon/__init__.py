"""Everything between the mail server and the desk.

    mailbox -> fetcher -> inbox table -> worker -> desk -> outbox table -> sender -> SMTP

Each arrow into a table is one transaction, so the process may be killed at any moment. Every process runs
a worker, with the automatic player's jobs beside it; one of them, the leader, also runs the fetcher, the sender,
the scheduler, and the saver that keeps a copy of the state in the mailbox (see `backup`).
"""
