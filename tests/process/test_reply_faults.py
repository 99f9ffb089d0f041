"""Faults on the way back to whoever gave a command."""

import asyncio

from tests.process.stage import FACTION, seat
from tests.standin import Fault, until


async def test_a_command_is_answered_despite_a_cut_connection_or_a_rejected_reply(
    discord, launch, opened, tmp_path
):
    url = f"sqlite:///{tmp_path}/factotum.db"
    s, bot = await seat(discord, await opened(url)), launch(DATABASE_URL=url)
    await bot.start()

    discord.faults.append(Fault("callback"))
    assert "Brinehollow" in (await s.do("factions")).text

    # Discord takes the deferral, and the bot never hears that it did.
    discord.faults.append(lost := Fault("callback", takes_effect=True))
    async with s.database.write():
        slow = asyncio.create_task(s.do("gm set", faction=FACTION, notes="Slow."))
        await until(lambda: not lost.times)
    reply = await slow
    assert (reply.deferred, reply.text[0], reply.message.ephemeral) == (True, "✅", True)
    assert "Interaction" not in bot.log

    discord.faults.append(Fault("callback", status=400, code=50035))
    reply = await s.do("factions")
    assert ("I could not show my answer" in reply.text, reply.message.ephemeral) == (True, True)
    assert (str(reply.id) in reply.text, f"Interaction {reply.id} has an answer" in bot.log) == (True, True)
