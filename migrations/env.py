"""Alembic's entry point. The caller lends a connection that is already in a locked transaction."""

from typing import Literal

from alembic import context
from sqlalchemy import Connection, TypeDecorator

from bot.storage.tables import metadata


def _plain_types(kind: str, item: object, _: object) -> str | Literal[False]:
    """A draft names the stored type, so that a migration never depends on the bot's code."""
    return f"sa.{item.impl!r}" if kind == "type" and isinstance(item, TypeDecorator) else False


connection: Connection = context.config.attributes["connection"]
context.configure(connection, target_metadata=metadata, render_as_batch=True, render_item=_plain_types)
context.run_migrations()

# SQLite migrates with foreign keys off, so nothing else would notice a row that lost its parent.
if connection.dialect.name == "sqlite" and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
    raise RuntimeError("The migration left rows without their campaign.")
