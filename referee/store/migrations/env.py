"""Alembic's entry point. `referee.store.schema` supplies the connection."""

from typing import Literal

from alembic import context

from referee.store.table_list import METADATA

# Migrations name plain types, so that they outlive changes to ours.
PLAIN_TYPES = {
    "AutoString": "sa.String()",
    "Moment": "sa.DateTime(timezone=True)",
    "Sealed": "sa.LargeBinary()",
    "Serial": 'sa.BigInteger().with_variant(sa.Integer(), "sqlite")',
}


def render_item(kind: str, item: object, _: object) -> str | Literal[False]:
    return (kind == "type" and PLAIN_TYPES.get(type(item).__name__)) or False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=METADATA,
    render_as_batch=True,
    render_item=render_item,
)
with context.begin_transaction():
    context.run_migrations()
