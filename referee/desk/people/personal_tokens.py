"""How often a person has renewed the token of his mail outside games, which includes dice and envelopes."""

from referee.desk.context import Context
from referee.store import key_values


def _row(context: Context, address: str) -> str:
    """It names nobody, and so stays when he is forgotten: his old tokens must not come back to life."""
    return f"renewals {context.tx.keys.derive('renewals', address)[:16].hex()}"


def renewals(context: Context, address: str) -> int:
    return int(key_values.get(context.tx.session, _row(context, address)) or 0)


def renew(context: Context, address: str) -> None:
    key_values.put(context.tx.session, _row(context, address), str(renewals(context, address) + 1))
