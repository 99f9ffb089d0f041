"""A stand-in for Discord's REST API and gateway on loopback, to run the real `factotum` process against.

    async with StandIn() as discord:
        guild = discord.add_guild()  # before the bot connects or after
        table = guild.add_channel("table")
        gm = guild.add_member("gm", manager=True)
        async with BotProcess(discord, folder):  # returns once the bot answers
            reply = await discord.slash(gm, table, "campaign create", name="Brinehollow")
            await discord.press(gm, reply.message, "Add sample factions")
            await discord.slash(gm, table, "turn run")
            await until(lambda: table.messages and gm.dm.messages)

`slash`, `autocomplete`, `press`, `choose` and `submit` return an `Interaction` once its final reply is
in. Its `acknowledged_in` and `answered_in` are seconds from the gateway dispatch to the arrival of the
first response and of the final reply. `discord.requests` lists every other request with its time and
status. `discord.faults`, `discord.gateway` and the methods of guilds and channels make things go wrong.

The stand-in shares the caller's event loop, so whatever blocks that loop counts as the bot's time.
"""

from tests.standin.faults import Fault
from tests.standin.interactions import Interaction, Unanswered, Upload
from tests.standin.process import BotProcess, until
from tests.standin.server import StandIn
from tests.standin.world import Channel, Guild, Message, User

__all__ = [
    "BotProcess",
    "Channel",
    "Fault",
    "Guild",
    "Interaction",
    "Message",
    "StandIn",
    "Unanswered",
    "Upload",
    "User",
    "until",
]
