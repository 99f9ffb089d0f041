"""Connections to SQLite or PostgreSQL: reads that never wait, and writes that survive a crash."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, event, func, make_url, select
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

LOCK_WAIT_SECONDS = 5
MIGRATION_LOCK = 0xFAC7_0001

# Hosts add these to their URLs for other drivers. asyncpg would pass them to a server that refuses them.
_FOREIGN_OPTIONS = ("channel_binding", "connect_timeout", "pgbouncer", "schema")
_READER: dict[str, Any] = {
    "isolation_level": "AUTOCOMMIT",
    "skip_autocommit_rollback": True,
    "pool_reset_on_return": None,
}


class UnusableDatabase(Exception):
    """A problem for the host to mend. The message is safe to print: it never quotes the URL."""


class Database:
    """One database. `engine` is the one that writes; `path` is the file, or None on PostgreSQL."""

    def __init__(self, url: str) -> None:
        self._url = _parse(url)
        self._writers: AbstractAsyncContextManager[object]
        if self._url.get_backend_name() == "sqlite":
            self.path: Path | None = Path(self._url.database or "")
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.engine = _sqlite_writer(self._url, "foreign_keys=ON")
            self._reader = _sqlite(self._url, "query_only=ON", pool_size=4, **_READER)
            self._writers = asyncio.Lock()
        else:
            self.path = None
            self.engine = _postgres(self._url)
            self._reader = _postgres(self._url, **_READER)
            self._writers = nullcontext()

    def read(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A connection outside any transaction: each statement sees what is committed by then."""
        return self._reader.connect()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """A transaction, committed to disk if the block ends well. Never open one inside another."""
        async with self._writers, self.engine.begin() as connection:
            yield connection

    async def migrate(self) -> None:
        """Bring the tables up to date, all or nothing. Of several processes, the others wait their turn."""
        # SQLite alters a table by dropping it, which with foreign keys on would empty its children.
        engine = _sqlite_writer(self._url, "foreign_keys=OFF") if self.path else _postgres(self._url)
        try:
            async with engine.begin() as connection:
                await connection.run_sync(_upgrade)
        finally:
            await engine.dispose()

    async def close(self) -> None:
        await self._reader.dispose()
        await self.engine.dispose()


def _parse(text: str) -> URL:
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        url = URL.create("unreadable")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql").difference_update_query(_FOREIGN_OPTIONS)
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return url.set(drivername="sqlite+aiosqlite", database=str(Path(url.database).expanduser()))
    raise UnusableDatabase(
        "The database URL must look like sqlite:///data/factotum.db or postgresql://user:password@host/name."
    )


def _sqlite(url: URL, pragma: str, **options: Any) -> AsyncEngine:
    engine = create_async_engine(
        url,
        hide_parameters=True,
        max_overflow=0,
        connect_args={"timeout": LOCK_WAIT_SECONDS, "isolation_level": None},
        **options,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: DBAPIConnection, _: object) -> None:
        cursor = connection.cursor()
        for setting in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON", pragma):
            cursor.execute(f"PRAGMA {setting}")
        cursor.close()

    return engine


def _sqlite_writer(url: URL, pragma: str) -> AsyncEngine:
    engine = _sqlite(url, pragma, pool_size=1)

    @event.listens_for(engine.sync_engine, "begin")
    def lock(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


def _postgres(url: URL, **options: Any) -> AsyncEngine:
    # asyncpg gets the URL whole, since it reads sslmode and its kin as libpq does.
    arguments = {
        "dsn": url.render_as_string(hide_password=False),
        "timeout": 10,
        "server_settings": {"application_name": "factotum", "lock_timeout": f"{LOCK_WAIT_SECONDS}s"},
    }
    try:
        return create_async_engine(
            "postgresql+asyncpg://", hide_parameters=True, max_overflow=0, connect_args=arguments, **options
        )
    except ModuleNotFoundError:
        raise UnusableDatabase(
            'PostgreSQL needs the postgres extra. In the checkout, run: pip install ".[postgres]"'
        ) from None


def _upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:.")
    try:
        command.upgrade(config, "head")
    except CommandError:
        raise UnusableDatabase(
            "This database belongs to a newer Factotum or to another program. Upgrade, or restore a backup."
        ) from None
