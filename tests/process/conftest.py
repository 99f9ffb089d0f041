import pytest

from bot.storage.database import Database
from tests.standin import BotProcess, StandIn


@pytest.fixture
async def discord():
    async with StandIn() as standin:
        yield standin


@pytest.fixture
async def launch(discord, tmp_path):
    """Makes bot processes, not yet started, and ends whichever are left."""
    made = []

    def launch(folder="bot", **options):
        made.append(BotProcess(discord, tmp_path / folder, **options))
        return made[-1]

    yield launch
    for bot in made:
        await bot.kill()


@pytest.fixture
async def opened():
    """Opens a database for the test's own use, with its tables made."""
    made = []

    async def opened(url):
        made.append(Database(url))
        await made[-1].migrate()
        return made[-1]

    yield opened
    for database in made:
        await database.close()
