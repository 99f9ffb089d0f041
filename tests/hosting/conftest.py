import pytest

from bot.storage.database import Database


@pytest.fixture
async def migrated(url):
    async with Database(url) as database:
        await database.migrate()
        yield database
