"""Fixtures that tests in every folder share."""

import logging
from contextlib import asynccontextmanager

import pytest
import simcord

from bot.storage.database import Database
from bot.storage.tables import metadata
from tests.harness import Table, make_bot, sample


@pytest.fixture
async def database(tmp_path):
    """An empty database with its tables."""
    db = Database(f"sqlite:///{tmp_path}/factotum.db")
    async with db.write() as conn:
        await conn.run_sync(metadata.create_all)
    yield db
    await db.close()


@asynccontextmanager
async def laid_table(database):
    env = simcord.Env(make_bot(database), settle_timeout=120)
    await env.start()
    table = Table(env, database)
    await env.settle()
    logging.getLogger().addHandler(table.errors)
    try:
        yield table
        table.check()
        env.raise_errors()
    finally:
        logging.getLogger().removeHandler(table.errors)
        await env.bot.app.studio.close()
        await env.shutdown()


@pytest.fixture
async def table(database):
    """A server that has no campaign yet."""
    async with laid_table(database) as table:
        yield table


@pytest.fixture
async def brine(table):
    """The table, playing Brinehollow."""
    return await table.start(sample("brinehollow"))


@pytest.fixture
async def crowns(table):
    """The table, playing Three Crowns."""
    return await table.start(sample("three-crowns"))
