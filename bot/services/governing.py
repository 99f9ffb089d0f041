"""A campaign's settings, its GMs and its channels."""

from dataclasses import replace

from bot.rules import edits
from bot.rules.errors import Refused
from bot.rules.events import Outcome
from bot.rules.registry import ruleset_of
from bot.rules.text import checked_name
from bot.services import access, names
from bot.services.access import Right
from bot.services.actions import pressed
from bot.services.app import Actor, App, Place, Reply, Stale
from bot.services.change import Change
from bot.services.founding import in_server, require_free_name, require_news_channel
from bot.services.names import Ref
from bot.services.transaction import announce_gm, change, unseat
from bot.storage import campaigns, outbox, seating
from bot.storage.campaigns import Gm
from bot.storage.outbox import Lane
from bot.ui.markup import bold, esc
from bot.ui.messages import ack

_IDLE_TURNS = range(101)


async def settings(
    app: App,
    actor: Actor,
    name: str | None = None,
    channel: Place | None = None,
    ping_role: int | None = None,
    idle_turns: int | None = None,
    ask_big_moments: bool | None = None,
) -> Reply:
    """Show them, changing those that are given. A `ping_role` of 0 is nobody."""
    async with change(app, actor) as c:
        before = c.campaign
        if name is not None:
            siblings = await campaigns.in_guild(c.conn, c.campaign.guild_id)
            require_free_name(name, [s.campaign.name for s in siblings if s.campaign.id != c.campaign.id])
        if channel is not None:
            await _move_news(app, actor, c, channel)
        if ping_role == c.campaign.guild_id:
            raise Refused("I never ping everyone; choose a role, or use no_ping.")
        if idle_turns is not None and idle_turns not in _IDLE_TURNS:
            raise Refused(f"idle_turns must be from 0 (never pause) to {_IDLE_TURNS[-1]}.")
        c.set_desk(
            ping_role_id=c.desk.ping_role_id if ping_role is None else ping_role or None,
            idle_turns=c.desk.idle_turns if idle_turns is None else idle_turns,
            ask_big_moments=c.desk.ask_big_moments if ask_big_moments is None else ask_big_moments,
        )
        if c.campaign != before:
            c.log("Changed the settings")
        if name is not None:
            c.apply("Renamed the campaign", Outcome(replace(c.game, name=checked_name(name))))
        return c.answer(
            ack(_shown(c, await seating.linked(c.conn, c.campaign.id), saved=c.campaign != before))
        )


async def _move_news(app: App, actor: Actor, c: Change, channel: Place) -> None:
    require_news_channel(app, actor, channel)
    c.set(channel_id=channel.id)
    c.set_desk(parent_id=channel.parent_id)
    await seating.link(c.conn, c.campaign.id, channel.anchor)
    await outbox.release(c.conn, Lane(c.campaign.id), c.now)
    c.lanes[Lane(c.campaign.id)] = None


def _shown(c: Change, linked: list[int], *, saved: bool) -> str:
    desk = c.desk
    lines = (
        f"{'✅ Saved. ' * saved}{bold(c.game.name)} plays the {c.game.ruleset} ruleset.",
        f"News channel: <#{c.campaign.channel_id}>",
        f"Ping with the news: {f'<@&{desk.ping_role_id}>' if desk.ping_role_id else 'nobody'}",
        f"Pause after idle turns: {desk.idle_turns or 'never'}",
        f"Big moments: {'ask' if desk.ask_big_moments else 'auto'}",
        f"GMs: {_some([f'<@{gm.user_id}>' for gm in c.campaign.gms])}",
        f"Linked: {_some([f'<#{channel}>' for channel in linked]) or 'nothing'}",
    )
    return "\n".join(lines)


def _some(mentions: list[str], most: int = 25) -> str:
    return ", ".join(mentions[:most]) + (f" and {len(mentions) - most} more" if mentions[most:] else "")


async def house_rule(app: App, actor: Actor, rule: str, value: str) -> Reply:
    async with change(app, actor) as c:
        typed = "_".join(rule.replace("-", " ").split())
        rules = ruleset_of(c.game).house_rules
        name = names.find(
            typed, rules, str, f"The {c.game.ruleset} ruleset has no such house rule", "/rules lists them"
        )
        c.apply(f"Set the house rule {name}", edits.set_house_rule(c.game, name, value))
        return c.reply(
            f"`{name}` is {esc(c.game.house_rules.shown(name))}. `/rules` shows it to the players."
        )


async def add_gm(app: App, actor: Actor, user_id: int, *, eligible: bool) -> Reply:
    """`eligible`: a member of the server, and not a bot."""
    in_server(actor)
    async with change(app, actor, Right.APPOINT) as c:
        if not eligible:
            raise Refused("A GM must be a member of this server, and not a bot; choose someone else.")
        if c.campaign.gm(user_id):
            raise Refused("That member is a GM of this campaign already.")
        await seating.add_gm(c.conn, c.campaign.id, user_id)
        c.set(gms=(*c.campaign.gms, Gm(user_id, False, False)))
        announce_gm(c, user_id, added=True)
        return c.reply(f"<@{user_id}> is now a GM, and that has been announced.")


async def remove_gm(app: App, actor: Actor, user_id: int) -> Reply:
    in_server(actor)
    async with change(app, actor) as c:
        if c.campaign.gm(user_id) is None:
            raise Refused("That member is no GM of this campaign; /campaign settings lists those who are.")
        if len(c.campaign.gms) == 1:
            raise Refused("A campaign keeps at least one GM; add another with /campaign gm-add first.")
        await unseat(c, user_id)
        return c.reply(f"<@{user_id}> is no longer a GM, and that has been announced.")


async def link(app: App, actor: Actor, channel: Place) -> Reply:
    guild_id = in_server(actor)
    async with change(app, actor) as c:
        here = await campaigns.in_guild(c.conn, guild_id, channel_id=channel.anchor)
        if any(other.in_channel and other.campaign.id != c.campaign.id for other in here):
            raise Refused("That is linked to another campaign; its GM can free it with /campaign unlink.")
        await seating.link(c.conn, c.campaign.id, channel.anchor)
        c.log("Linked a channel")
        return c.reply(f"Commands in <#{channel.anchor}> now mean this campaign.")


async def unlink(app: App, actor: Actor, channel: Place) -> Reply:
    in_server(actor)
    async with change(app, actor) as c:
        if not await seating.unlink(c.conn, c.campaign.id, channel.anchor):
            raise Refused("That is not linked to this campaign; /campaign settings lists what is.")
        c.log("Unlinked a channel")
        return c.reply(f"<#{channel.anchor}> is no longer linked to this campaign.")


@pressed("use")
async def use(app: App, actor: Actor, name: Ref) -> Reply:
    async with app.db.write() as conn:
        found = [
            c
            for c in await access.candidates(conn, actor)
            if actor.manages or access.plays_in(actor, c.campaign)
        ]
        if isinstance(name := names.by_number(name), int):
            chosen = next((c for c in found if c.campaign.id == name), None)
        else:
            chosen = names.find(
                name,
                found,
                lambda c: c.campaign.name,
                "You are in no campaign of that name",
                "pick one from the list as you type",
            )
        if chosen is None:
            raise Stale("that campaign is gone")
        campaign = chosen.campaign
        if actor.guild_id is not None:
            await seating.choose(conn, actor.guild_id, campaign.id, actor.user_id)
        if campaign.gm(actor.user_id):
            await seating.set_last_used(conn, campaign.id, actor.user_id)
    where = "" if actor.in_dm else ", except in channels that are linked to another"
    return Reply(ack(f"✅ Your commands now mean {bold(campaign.name)}{where}."))
