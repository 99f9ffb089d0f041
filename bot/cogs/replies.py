"""The one way that an interaction is answered, whether its service returns, refuses or fails."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec

import aiohttp
import discord

from bot.cogs import wire
from bot.cogs.context import actor_of, app_of, is_bot_dm
from bot.rules.errors import Refused
from bot.services.app import Actor, App, Forbidden, Reply, WhichCampaign
from bot.services.transaction import explain
from bot.storage.trouble import DatabaseTrouble
from bot.ui import notices
from bot.ui.messages import Form, Message, Secret
from bot.ui.pictures.specs import Drawing

log = logging.getLogger(__name__)

P = ParamSpec("P")
Work = Callable[[App, Actor], Awaitable[Reply]]

# All that a call to Discord can end in. A timeout is an OSError.
DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

_PATIENCE = 1.0  # seconds of work before the answer is deferred
_FORM_PATIENCE = 2.0  # after a button, since a form cannot follow a deferral
_NO_DATABASE = "I cannot use my database just now; try again in a minute, and tell my host if it lasts."

_under_way: set[asyncio.Task[Any]] = set()


async def finish(seconds: float) -> None:
    """Give the answers that are under way this long to go out."""
    if _under_way:
        await asyncio.wait(_under_way, timeout=seconds)


async def respond(
    itx: discord.Interaction,
    service: Callable[Concatenate[App, Actor, P], Awaitable[Reply]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Answer a slash command with a service."""
    await answer(itx, actor_of(itx), lambda app, actor: service(app, actor, *args, **kwargs))


async def answer(
    itx: discord.Interaction, actor: Actor, work: Work, *, lasting: bool = False, typed: Sequence[str] = ()
) -> None:
    """`lasting`: the message pressed must stay as it is. `typed`: what a form held."""
    app = app_of(itx)
    task = asyncio.ensure_future(_prepared(itx, app, actor, work, typed))
    if answering := asyncio.current_task():
        _under_way.add(answering)
        answering.add_done_callback(_under_way.discard)
    reply = None
    try:
        if not (await asyncio.wait([task], timeout=_FORM_PATIENCE if itx.message else _PATIENCE))[0]:
            with suppress(*DISCORD_ERRORS):  # too late already; the work goes on, and its DMs go out
                await itx.response.defer(ephemeral=not actor.in_dm, thinking=itx.message is None)
        reply, drawings = await task
        await _send(
            itx,
            reply,
            drawings,
            replacing=itx.message is not None and reply.replaces and not lasting,
            lasting=lasting,
        )
    except DISCORD_ERRORS as error:
        log.warning("Interaction %d could not be answered: %s", itx.id, error)
    if reply is not None and (reply.lanes or reply.dms_closed):
        held = await app.platform.deliver(reply.lanes, reply.watched)
        if (reply.dms_closed if held is None else held) and not isinstance(reply.body, Form):
            with suppress(*DISCORD_ERRORS):
                await itx.followup.send(notices.DMS_CLOSED, ephemeral=True)


async def _prepared(
    itx: discord.Interaction, app: App, actor: Actor, work: Work, typed: Sequence[str]
) -> tuple[Reply, list[Drawing | None]]:
    try:
        reply = await _decided(app, actor, work, typed)
        concealed = isinstance(reply.body, Secret) or (isinstance(reply.body, Form) and reply.body.concealed)
        if concealed and not is_bot_dm(itx):
            raise PermissionError("concealed data outside a DM")
        parts = () if isinstance(reply.body, Form) else reply.body.parts
        return reply, [
            await app.studio.draw(part.picture, actor.user_id) if part.picture else None for part in parts
        ]
    except DatabaseTrouble as trouble:
        log.error("Interaction %d failed. %s", itx.id, str(trouble))
        return Reply(notices.refusal(_NO_DATABASE, typed), replaces=False), []
    except Exception:
        log.exception("Interaction %d failed", itx.id)
        return Reply(notices.apology(itx.id, typed), replaces=False), []


async def _decided(app: App, actor: Actor, work: Work, typed: Sequence[str]) -> Reply:
    try:
        return await work(app, actor)
    except WhichCampaign as question:
        return Reply(notices.which_campaign(question.campaigns), replaces=False)
    except Refused as refusal:
        if refusal.detail and not typed:
            with suppress(Refused):
                return await explain(app, actor, refusal)
        # A form may have been filled in with secrets, which someone who has lost the right does not get
        # again.
        return Reply(
            notices.refusal(refusal.sentence, () if isinstance(refusal, Forbidden) else typed), replaces=False
        )


async def _send(
    itx: discord.Interaction,
    reply: Reply,
    drawings: Sequence[Drawing | None],
    *,
    replacing: bool,
    lasting: bool,
) -> None:
    body, response, private = reply.body, itx.response, itx.guild_id is not None or not is_bot_dm(itx)
    if isinstance(body, Form):
        if response.is_done():
            await itx.followup.send(
                "⚠️ Discord was slow, and the form could not open; press the button again.", ephemeral=True
            )
        else:
            await response.send_modal(wire.modal(body, reply.scope, lasting))
        return
    # In a server only an ephemeral message is ever replaced, so no reply can become public.
    replacing = replacing and (not private or bool(itx.message and itx.message.flags.ephemeral))

    def wired(index: int, part: Message, *, editing: bool = False) -> dict[str, Any]:
        return wire.arguments(part, reply.scope, drawings[index] if drawings else None, editing=editing)

    for index, part in enumerate(body.parts):
        if index or (response.is_done() and itx.message and not replacing):
            await itx.followup.send(**wired(index, part), ephemeral=private)
        elif response.is_done():
            await itx.edit_original_response(**wired(index, part, editing=True))
        elif replacing:
            await response.edit_message(**wired(index, part, editing=True))
        else:
            await response.send_message(**wired(index, part), ephemeral=private)
