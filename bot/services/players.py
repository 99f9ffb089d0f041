"""What players do: open threads, report progress on them, and give the Company goals."""

from dataclasses import replace
from datetime import timedelta

from pydantic import BaseModel

from bot.rules import company, limits, threads
from bot.rules.errors import Refused
from bot.rules.terms import Aim, Rank
from bot.rules.text import checked
from bot.services import names
from bot.services.access import Right, tag_of
from bot.services.actions import Typed, pressed
from bot.services.app import Actor, App, Reply, Stale
from bot.services.change import Change
from bot.services.names import Ref
from bot.services.screens import REPORT
from bot.services.transaction import change, look
from bot.storage import records, slips
from bot.ui.gm import party as gm
from bot.ui.markup import bold
from bot.ui.messages import ack
from bot.ui.paging import window
from bot.ui.player import party
from bot.visibility import world

# For each player and hour: the GMs get a DM for the first few changes, and past the second number none is
# taken.
_TOLD_HOURLY, _TAKEN_HOURLY = 10, 40
_REPORTS_WAITING = 5


class Report(BaseModel):
    thread: int
    line: str


async def recent_changes(c: Change) -> int:
    """How many changes this player has made in the last hour, with this one. Too many are refused."""
    if c.by_gm:
        return 0
    count = await records.changes_by(c.conn, c.campaign, c.user_id, c.now - timedelta(hours=1)) + 1
    if count > _TAKEN_HOURLY:
        raise Refused(
            f"You have made {_TAKEN_HOURLY} changes in an hour; give the GM time to catch up, and try later."
        )
    return count


def done(c: Change, text: str) -> Reply:
    return replace(c.answer(ack(f"✅ {text}")), scope=tag_of(c.campaign), replaces=False)


@pressed("threads", shareable=True)
async def thread_list(app: App, actor: Actor, page: int = 0) -> Reply:
    seat = await look(app, actor)
    return seat.view(party.threads(seat.game.name, world.thread_views(seat.game), page))


@pressed("aim")
async def ask_title(app: App, actor: Actor, key: int, aim: Aim) -> Reply:
    seat = await look(app, actor)
    return seat.view(party.start_form(key, names.known_faction(seat.game, key).name, aim, limits.TITLE))


@pressed("start")
async def start_from_form(app: App, actor: Actor, key: int, aim: Aim, *, typed: Typed) -> Reply:
    return await start(app, actor, key, aim, typed.get("title", ""))


async def start(app: App, actor: Actor, name: Ref, aim: Aim, title: str) -> Reply:
    async with change(app, actor, Right.PLAYER) as c:
        count = await recent_changes(c)
        faction = names.known_faction(c.game, name)
        c.apply("Opened a thread", threads.start(c.game, faction, aim, title, actor.user_id))
        if count <= _TOLD_HOURLY:
            c.tell_gms(gm.started(c.game, c.game.threads[-1], count == _TOLD_HOURLY))
        return done(
            c,
            "The thread is open, and the GM will see "
            f"it.\n{party.thread_line(world.thread_views(c.game)[-1])}",
        )


@pressed("report")
async def ask_report(app: App, actor: Actor, page: int = 0) -> Reply:
    """With one thread open there is nothing to choose."""
    seat = await look(app, actor)
    views = sorted(world.thread_views(seat.game), key=lambda view: view.starter != actor.user_id)
    if not views:
        raise Stale("no thread is open")
    if len(views) == 1:
        return seat.view(party.report_form(views[0], limits.TITLE))
    return seat.view(party.report_picker(*window(views, page)), replaces=page > 0)


@pressed("report?")
async def ask_line(app: App, actor: Actor, thread: int) -> Reply:
    seat = await look(app, actor)
    key = names.thread(seat.game, thread, gm=False).id
    return seat.view(
        party.report_form(next(v for v in world.thread_views(seat.game) if v.key == key), limits.TITLE)
    )


@pressed("reported")
async def report(app: App, actor: Actor, id_: int, *, typed: Typed) -> Reply:
    async with change(app, actor, Right.PLAYER) as c:
        count = await recent_changes(c)
        thread = names.thread(c.game, id_, gm=False)
        line = checked(typed.get("line", ""), "The report", limits.TITLE, required=True)
        own = [
            Report.model_validate_json(s.body).thread
            for s in await slips.of_kind(c.conn, c.campaign.id, REPORT)
            if s.user_id == actor.user_id
        ]
        waiting = [t.id for t in world.known_threads(c.game) if t.id in own]
        if thread.id in waiting:
            raise Refused(
                "Your last report on that thread still waits for the GM; send another once it is answered."
            )
        if len(waiting) >= _REPORTS_WAITING:
            raise Refused(
                f"{_REPORTS_WAITING} of your reports wait for the GM already; send more once "
                "they are answered."
            )
        body = Report(thread=thread.id, line=line).model_dump_json().encode()
        slip = await slips.add(c.conn, c.campaign.id, REPORT, actor.user_id, body, c.now)
        c.log("Reported progress on a thread")
        if count <= _TOLD_HOURLY:
            c.tell_gms(gm.progress_report(c.game, thread, slip, actor.user_id, line, count == _TOLD_HOURLY))
        return done(c, "Your report has gone to the GM. If it is accepted, a box is marked.")


@pressed("company", shareable=True)
async def show_company(app: App, actor: Actor, page: int = 0) -> Reply:
    seat = await look(app, actor)
    return seat.view(party.company(world.company_view(seat.game), page))


@pressed("goalform")
async def ask_goal(app: App, actor: Actor) -> Reply:
    seat = await look(app, actor)
    form = party.goal_form(list(Rank), Rank.for_tier(seat.game.company.tier), limits.TITLE)
    return replace(seat.view(form), scope=actor.scope)


@pressed("goaladd")
async def goal_from_form(app: App, actor: Actor, *, typed: Typed) -> Reply:
    return await add_goal(
        app, actor, typed.get("text", ""), Rank(typed["rank"]) if typed.get("rank") else None
    )


async def add_goal(app: App, actor: Actor, text: str, rank: Rank | None) -> Reply:
    async with change(app, actor, Right.PLAYER) as c:
        count = await recent_changes(c)
        c.apply("Added a Company goal", company.add_goal(c.game, text, rank))
        own, goal = c.game.company, c.game.company.goals[-1]
        if 0 < count <= _TOLD_HOURLY:
            c.tell_gms(gm.goal_added(c.game, actor.user_id, count == _TOLD_HOURLY))
        said = f"{bold(own.name)}: the goal {bold(goal.text)} is added, at {goal.rank.title()} rank."
        if (needed := company.needed_rank(own)) and not company.counts(own, goal):
            said += f" Only a goal of {needed.title()} rank or higher raises or steadies the Company."
        return c.reply(said, then=gm.company_screen(c.game)) if c.pressed_in_dm else done(c, said)
