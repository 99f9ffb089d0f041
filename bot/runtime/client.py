"""The bot: its commands, and the background work of the process that leads."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Awaitable, Callable

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import COGS
from bot.runtime.courier import Courier
from bot.runtime.limiter import Limiter
from bot.runtime.platform import DiscordPlatform
from bot.runtime.sending import Sender
from bot.runtime.servers import Servers
from bot.services import scheduler, upkeep
from bot.services.app import App
from bot.services.studio import Studio
from bot.settings import Settings
from bot.storage import servers
from bot.storage.database import Database
from bot.storage.outbox import Lane

log = logging.getLogger(__name__)

_CLOSING_SECONDS = 5


class _Tree(app_commands.CommandTree["Factotum"]):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Only what fails before a cog is reached: a command or an option from another version of the bot."""
        log.warning("Interaction %d could not be read: %s", interaction.id, error)
        if (
            interaction.type is discord.InteractionType.application_command
            and not interaction.response.is_done()
        ):
            await interaction.response.send_message(
                "⚠️ I could not read that command; reload Discord and try again.", ephemeral=True
            )


class Factotum(commands.AutoShardedBot):
    """With `background` off nothing happens by the clock, and whoever drives the bot calls `catch_up`."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        *,
        background: bool = True,
        limiter: Limiter | None = None,
    ) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            max_ratelimit_timeout=30.0,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]
        )
        # The process with shard 0 gets the DMs, and runs the scheduler and the outbox.
        self.leads = settings.shard_ids is None or 0 in settings.shard_ids
        limiter, studio = limiter or Limiter(), Studio()
        platform = DiscordPlatform(self, limiter, studio, self._deliver)
        self.app = App(database, platform, lambda: discord.utils.utcnow(), studio=studio)
        self.courier = Courier(self.app, Sender(self, self.app, platform, limiter))
        self._servers = Servers(self, self.app, platform, limiter)
        self._background = background
        self._loops: list[asyncio.Task[None]] = []
        self._stopping = False

    async def setup_hook(self) -> None:
        for cog in (*(kind() for kind in COGS), self._servers):
            await self.add_cog(cog)
        if self.leads:
            await self._sync_commands()
        if self.leads and self._background:
            jobs = ((self._schedule, 1.0), (self.courier.tick, 0.5), (self._clean, 3600.0))
            self._loops = [asyncio.create_task(self._repeat(job, seconds)) for job, seconds in jobs]

    async def _sync_commands(self) -> None:
        payload = json.dumps(
            [command.to_dict(self.tree) for command in self.tree.get_commands()], sort_keys=True
        )
        name, digest = f"commands of {self.application_id}", hashlib.sha256(payload.encode()).hexdigest()
        async with self.app.db.read() as conn:
            if await servers.mark(conn, name) == digest:
                return
        await self.tree.sync()
        async with self.app.db.write() as conn:
            await servers.set_mark(conn, name, digest)
        log.info("The commands were synced")

    async def _deliver(self, lanes: tuple[Lane, ...], watched: Lane | None) -> bool | None:
        return await self.courier.deliver(lanes, watched) if self.leads and not self._stopping else None

    async def _schedule(self) -> None:
        while not self._stopping and await scheduler.tick(self.app):
            pass

    async def _clean(self) -> None:
        await upkeep.erase_abandoned(self.app)

    async def _repeat(self, job: Callable[[], Awaitable[object]], seconds: float) -> None:
        # No turn runs until the bot knows which servers it is still in.
        while not self._servers.reconciled:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        while True:
            try:
                await job()
            except Exception:
                log.exception("Background work failed, and will be tried again")
            await asyncio.sleep(seconds)

    async def catch_up(self) -> None:
        """Do all the background work that is due, and wait for it."""
        await self._clean()
        await self._schedule()
        while await self.courier.tick():
            await self.courier.finish()

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands."""

    async def close(self) -> None:
        """A turn that is cut short rolls back whole, and what has not been sent stays in the outbox."""
        self._stopping = True
        for loop in self._loops:
            loop.cancel()
        await asyncio.gather(*self._loops, return_exceptions=True)
        await self.courier.finish(_CLOSING_SECONDS)
        await self.app.studio.close()
        await super().close()
