"""One attempt at one letter, and what each of Discord's answers means for it."""

import asyncio
import logging
from datetime import timedelta

import discord

from bot.cogs import wire
from bot.runtime.limiter import Limiter
from bot.runtime.platform import NETWORK_ERRORS, DiscordPlatform
from bot.services import upkeep
from bot.services.app import App
from bot.services.transaction import own_change, revoke
from bot.storage import outbox
from bot.storage.outbox import Lane, Letter, Post
from bot.ui.messages import Message

log = logging.getLogger(__name__)

_HOUR = 3600
_RETRY_CAP = 60  # seconds: well inside the few minutes for which Discord remembers a nonce
_REQUEST_SECONDS = 30
_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE = 10003, 10008
_REJECTED = (40005, 50035, 200000, 200001)  # too large, a bad body, AutoMod: the same again would fail again
_BARRED = (40058, 50008, 50083, 160005)  # a forum, no text channel, an archived or a locked thread
_GONE = "That channel is gone; choose another with /campaign settings channel."
_NO_ACCESS = (
    "I may not post there; allow me View Channel, Send Messages and Embed Links, or choose another channel."
)


class Sender:
    def __init__(self, client: discord.Client, app: App, platform: DiscordPlatform, limiter: Limiter) -> None:
        self._client, self._app, self._platform, self._limiter = client, app, platform, limiter

    async def attempt(self, lane: Lane, letter: Letter, *, urgent: bool) -> bool | None:
        """False: the lane may go on. True: it is held. None: it must wait, and will be tried again."""
        if letter.left_at:
            return await self._put_off(lane, letter, _HOUR, held=False)
        if letter.due_at > self._app.now() and not (letter.asked and letter.held):
            async with self._app.db.write() as conn:  # newer letters wait behind this one
                await outbox.put_off(conn, lane, letter.due_at, letter.attempts, letter.held)
            return letter.held or None
        try:
            return await (self._dm if lane.user_id else self._post)(lane, letter, urgent)
        except discord.HTTPException as error:
            log.warning("Campaign %d: letter %d was refused: %s", lane.campaign_id, letter.id, error)
            return await self._refused(lane, letter, error)
        except NETWORK_ERRORS as error:
            log.warning("Campaign %d: letter %d did not get through: %s", lane.campaign_id, letter.id, error)
            return await self._retry(lane, letter)

    async def _dm(self, lane: Lane, letter: Letter, urgent: bool) -> bool | None:
        if letter.gm_id is None or letter.message is None:
            return await self._dropped(letter)
        member = await self._platform.is_member(letter.guild_id, lane.user_id, urgent=urgent)
        if member is None:
            return await self._retry(lane, letter)
        if not member:
            await revoke(self._app, *lane)
            return False
        channel_id = letter.dm_channel_id
        if channel_id is None:
            await self._limiter.wait(urgent=urgent)
            async with asyncio.timeout(_REQUEST_SECONDS):
                channel_id = (await self._client.create_dm(discord.Object(lane.user_id))).id
        if await self._send(lane, letter, channel_id, Message.restored(letter.message), urgent) is None:
            return False
        if letter.then_erase:
            async with own_change(self._app, lane.campaign_id) as c:
                if c is not None:
                    await outbox.done(c.conn, letter)
                    await upkeep.last_export_delivered(c)
            return False
        async with self._app.db.write() as conn:
            await outbox.done(conn, letter)
            if letter.dms_closed or channel_id != letter.dm_channel_id:
                await outbox.note_dms(conn, lane, channel_id, closed=False)
        return False

    async def _post(self, lane: Lane, letter: Letter, urgent: bool) -> bool | None:
        async with self._app.db.read() as conn:
            posts = [] if letter.entry is None else await outbox.posted(conn, lane.campaign_id, letter.entry)
        if letter.message is None:
            return await self._withdraw(
                lane, letter, [post for post in posts if post.part >= letter.part], urgent
            )
        message = Message.restored(letter.message)
        old = next((post for post in posts if post.part == letter.part), None)
        if old and await self._edit(old, message, lane, urgent):
            return await self._dropped(letter)
        # Without Embed Links a post could go out empty, with no error.
        if problem := self._platform.posting_problem(letter.guild_id, letter.channel_id):
            return await self._hold_news(lane, letter, problem)
        message_id = await self._send(lane, letter, letter.channel_id, message, urgent)
        async with self._app.db.write() as conn:
            await outbox.done(conn, letter)
            if letter.entry is not None and message_id is not None:
                if old:
                    await outbox.forget_posts(conn, lane.campaign_id, letter.entry, [old.part])
                await outbox.record_post(
                    conn, lane.campaign_id, letter.entry, Post(letter.part, letter.channel_id, message_id)
                )
        return False

    async def _send(
        self, lane: Lane, letter: Letter, channel_id: int, message: Message, urgent: bool
    ) -> int | None:
        """The new message's id, or None if the letter was recalled, or its reader unseated, while it
        waited.
        """
        rights = self._platform.rights(letter.guild_id, channel_id)
        drawable = message.picture if rights is None or rights.attach_files else None
        drawing = await self._app.studio.draw(drawable) if drawable else None
        await self._limiter.wait(urgent=urgent)
        async with self._app.db.read() as conn:
            if not await outbox.waits(conn, letter):
                return None
        arguments = wire.arguments(message, lane.campaign_id, drawing)
        async with asyncio.timeout(_REQUEST_SECONDS):
            sent = await self._client.get_partial_messageable(channel_id).send(
                **arguments, nonce=letter.nonce
            )
        log.info("Campaign %d: letter %d was delivered as message %d", lane.campaign_id, letter.id, sent.id)
        return sent.id

    def _message(self, post: Post) -> discord.PartialMessage:
        return self._client.get_partial_messageable(post.channel_id).get_partial_message(post.message_id)

    async def _edit(self, post: Post, message: Message, lane: Lane, urgent: bool) -> bool:
        """False if the post is gone, and must be made anew."""
        await self._limiter.wait(urgent=urgent)
        try:
            async with asyncio.timeout(_REQUEST_SECONDS):
                await self._message(post).edit(**wire.arguments(message, lane.campaign_id, editing=True))
        except discord.NotFound:
            return False
        return True

    async def _withdraw(self, lane: Lane, letter: Letter, posts: list[Post], urgent: bool) -> bool:
        for post in posts:
            await self._limiter.wait(urgent=urgent)
            try:
                async with asyncio.timeout(_REQUEST_SECONDS):
                    await self._message(post).delete()
            except discord.NotFound:
                log.info("Campaign %d: message %d was gone already", lane.campaign_id, post.message_id)
        async with self._app.db.write() as conn:
            await outbox.done(conn, letter)
            await outbox.forget_posts(
                conn, lane.campaign_id, letter.entry or 0, [post.part for post in posts]
            )
        return False

    async def _refused(self, lane: Lane, letter: Letter, error: discord.HTTPException) -> bool | None:
        if error.code == _UNKNOWN_MESSAGE:  # the nonce's first message arrived, and has been deleted
            return await self._dropped(letter)
        if error.code in _REJECTED or error.status == 413:
            log.error("Campaign %d: letter %d can never be delivered", lane.campaign_id, letter.id)
            async with own_change(self._app, lane.campaign_id) as c:
                if c is not None:
                    await outbox.done(c.conn, letter)
                    if not lane.user_id:
                        upkeep.tell_news_rejected(c)
            return False
        if error.status not in (403, 404) and error.code not in _BARRED:
            return await self._retry(lane, letter)
        if not lane.user_id:
            return await self._hold_news(lane, letter, _GONE if error.status == 404 else _NO_ACCESS)
        closed = error.code != _UNKNOWN_CHANNEL
        async with self._app.db.write() as conn:
            await outbox.note_dms(conn, lane, letter.dm_channel_id if closed else None, closed)
        return (
            await self._put_off(lane, letter, _HOUR, held=True) if closed else await self._retry(lane, letter)
        )

    async def _hold_news(self, lane: Lane, letter: Letter, problem: str) -> bool:
        until = self._app.now() + timedelta(seconds=min(15 * 2 ** min(letter.attempts, 10), _HOUR))
        async with own_change(self._app, lane.campaign_id) as c:
            if c is not None:
                await outbox.put_off(c.conn, lane, until, letter.attempts + 1, held=True)
                if not letter.held:
                    upkeep.tell_news_held(c, problem)
        await self._platform.deliver(tuple(c.lanes) if c else ())
        return True

    async def _retry(self, lane: Lane, letter: Letter) -> bool | None:
        await self._put_off(lane, letter, min(2 ** min(letter.attempts, 10), _RETRY_CAP), held=letter.held)
        return None

    async def _put_off(self, lane: Lane, letter: Letter, seconds: int, *, held: bool) -> bool | None:
        async with self._app.db.write() as conn:
            await outbox.put_off(
                conn, lane, self._app.now() + timedelta(seconds=seconds), letter.attempts + 1, held
            )
        return held or None

    async def _dropped(self, letter: Letter) -> bool:
        async with self._app.db.write() as conn:
            await outbox.done(conn, letter)
        return False
