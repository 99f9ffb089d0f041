"""What the bot does about trouble and about servers: held news, being removed, and erasing."""

import logging
from collections.abc import Callable
from datetime import timedelta

from bot.services.app import App
from bot.services.change import Change
from bot.services.transaction import own_change
from bot.storage import campaigns, servers
from bot.ui.gm import home
from bot.ui.markup import esc

log = logging.getLogger(__name__)

KEPT_AFTER_REMOVAL = timedelta(days=30)


def tell_news_held(c: Change, problem: str) -> None:
    text = (
        f"📭 The news for <#{c.campaign.channel_id}> is held. {esc(problem)}\nNothing is lost: it "
        "goes out once that is mended."
    )
    c.tell_gms(home.notice(c.game, text))


def tell_news_rejected(c: Change) -> None:
    text = (
        f"⚠️ Discord rejected a post for <#{c.campaign.channel_id}>, most likely through the "
        "server's AutoMod. "
        "`/chronicle` has it, and **Correct** rewords it."
    )
    c.tell_gms(home.notice(c.game, text))


async def last_export_delivered(c: Change) -> None:
    """Erase the campaign, unless that export no longer holds all of it."""
    if c.desk.erase_at_revision == c.campaign.revision:
        await campaigns.erase(c.conn, c.campaign.id)
        log.info("Campaign %d: erased at its GM's request", c.campaign.id)
        return
    c.set_desk(erase_at_revision=None)
    text = (
        "The campaign changed before its last export reached you, so I have not erased it. "
        "`/campaign delete` starts over."
    )
    c.tell_gms(home.notice(c.game, text))


async def set_present(app: App, guild_id: int, *, present: bool) -> None:
    """The bot was removed from a server, or invited back. Its schedules stop and start with that."""
    async with app.db.read() as conn:
        found = [candidate.campaign for candidate in await campaigns.in_guild(conn, guild_id)]
    for campaign in found:
        async with own_change(app, campaign.id) as c:
            if c is not None and present != (c.campaign.left_at is None):
                c.set(left_at=None if present else c.now)
                log.info(
                    "Campaign %d: the bot is %s server %d",
                    campaign.id,
                    "back in" if present else "out of",
                    guild_id,
                )
    if not present:
        async with app.db.write() as conn:
            await servers.forget_greeting(conn, guild_id)


async def reconcile(app: App, presence: Callable[[int], bool | None]) -> None:
    """Catch up on removals and invitations missed while offline. `presence` is None for another process's
    server.
    """
    async with app.db.read() as conn:
        hosting = await servers.hosting(conn)
    for guild_id, left in hosting.items():
        if presence(guild_id) is left:
            await set_present(app, guild_id, present=left)


async def erase_abandoned(app: App) -> None:
    limit = app.now() - KEPT_AFTER_REMOVAL
    async with app.db.read() as conn:
        ids = await servers.left_before(conn, limit)
    for campaign_id in ids:
        async with own_change(app, campaign_id) as c:
            if c is not None and c.campaign.left_at and c.campaign.left_at <= limit:
                await campaigns.erase(c.conn, campaign_id)
                log.info(
                    "Campaign %d: erased, %d days after the bot's removal",
                    campaign_id,
                    KEPT_AFTER_REMOVAL.days,
                )


async def claim_greeting(app: App, guild_id: int) -> bool:
    """True once for a server, and never for one that has a campaign."""
    async with app.db.write() as conn:
        return not await campaigns.in_guild(conn, guild_id) and await servers.claim_greeting(conn, guild_id)
