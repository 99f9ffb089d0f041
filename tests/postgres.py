"""PostgreSQL for tests: a throwaway server on loopback, and empty databases on it.

`python -m tests.postgres COMMAND...` runs the command with such a server in FACTOTUM_TEST_POSTGRES_URL.
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Self

import asyncpg
import pytest
from sqlalchemy import make_url

VARIABLE = "FACTOTUM_TEST_POSTGRES_URL"
SERVER_URL = os.environ.get(VARIABLE)


def programs() -> Path:
    """The folder of PostgreSQL's server programs. Debian keeps them off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    if not found[0]:
        raise FileNotFoundError("PostgreSQL's server is not installed, or its initdb is not on the PATH.")
    return Path(found[0]).parent


class Server:
    """A server of its own, which a test may stop and start. It outlives its crash, but not the machine's."""

    def __enter__(self) -> Self:
        self._folder = Path(tempfile.mkdtemp(prefix="factotum-postgres-"))
        self._user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        if self._user:
            shutil.chown(self._folder, self._user)
        with closing(socket.create_server(("127.0.0.1", 0))) as probe:
            self._port = probe.getsockname()[1]
        self.url = f"postgresql://factotum@127.0.0.1:{self._port}/postgres"
        self._run(
            "initdb", "--username=factotum", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if (self._folder / "data/postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self._port} -c unix_socket_directories= -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={options}")

    def crash(self) -> None:
        """Stop with no checkpoint and no goodbye."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _run(self, program: str, *arguments: str) -> None:
        command = [programs() / program, "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)


@asynccontextmanager
async def empty_database(server_url: str | None = SERVER_URL) -> AsyncIterator[str]:
    """The URL of a new database on that server, dropped afterwards. With no server, the test is skipped."""
    if not server_url:
        pytest.skip(f"needs {VARIABLE}")
    name = f"factotum_test_{secrets.token_hex(6)}"
    await _execute(server_url, f"CREATE DATABASE {name}")
    try:
        yield make_url(server_url).set(database=name).render_as_string(hide_password=False)
    finally:
        await _execute(server_url, f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
async def postgres_url():
    async with empty_database() as made:
        yield made


@pytest.fixture(params=["sqlite", "postgres"])
def url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/data/factotum.db"
    return request.getfixturevalue("postgres_url")


async def _execute(url: str, statement: str) -> None:
    connection = await asyncpg.connect(url)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()


def pytest_terminal_summary(terminalreporter):
    if not SERVER_URL:
        terminalreporter.write_line(
            f"Skipped: all that runs on PostgreSQL, since {VARIABLE} is not set."
            " For a throwaway server: .venv/bin/python -m tests.postgres make test"
        )


if __name__ == "__main__":
    with Server() as server:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {VARIABLE: server.url}))
