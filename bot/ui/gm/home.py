"""The GM's home: the next turn, what waits for them, and the way to everything else."""

from collections.abc import Sequence
from datetime import datetime

from bot.rules import advice, limits, threads
from bot.rules.game import Game
from bot.rules.registry import ruleset_of
from bot.rules.schedule import Schedule
from bot.rules.text import counted
from bot.rules.timetable import Timetable
from bot.ui.gm import blanks
from bot.ui.gm.screen import HOME, cautions, letter, screen, short, titled
from bot.ui.markup import esc, moment, when
from bot.ui.messages import Button, Colour, Field, Form, Option, Secret
from bot.ui.paging import paged

_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def next_turn(timetable: Timetable) -> str:
    if timetable.schedule is None or timetable.next_at is None:
        return "No schedule: turns run when you say."
    if timetable.paused:
        return (
            "⏸️ Paused until "
            f"{f'{moment(timetable.paused_until)}' if timetable.paused_until else 'you resume'}."
        )
    if timetable.held:
        return f"✋ The turn of {moment(timetable.next_at)} is held: publish it from its preview, or skip it."
    return f"Next turn: {when(timetable.next_at)}"


def upcoming(timetable: Timetable) -> str:
    if timetable.schedule is None or timetable.next_at is None or timetable.paused or timetable.held:
        return next_turn(timetable)
    turns = (timetable.next_at, *timetable.schedule.upcoming(timetable.next_at, 2))
    return f"Turns run {esc(timetable.schedule.described())}. The next three:\n" + "\n".join(
        f"- {when(at)}" for at in turns
    )


def _waiting(game: Game, reports: int, news_held: bool) -> list[str]:
    unnamed = len(ruleset_of(game).blanks(game))
    full = sum(threads.is_full(game, thread) for thread in game.threads)
    fresh = sum(thread.recalled is None for thread in game.threads)
    found = (
        "📭 News is held, since I cannot post in the news channel. `/campaign check` says why." * news_held,
        f"✏️ {counted(unnamed, 'blank')} to name" * bool(unnamed),
        f"📨 {counted(reports, 'progress report')} from the players" * bool(reports),
        f"🧵 {counted(full, 'full thread')} to conclude" * bool(full),
        f"🧵 {counted(fresh, 'new thread')} since the last turn" * bool(fresh),
    )
    return [*filter(None, found), *cautions(advice.warnings(game))]


def home(
    game: Game, timetable: Timetable, reports: int = 0, news_held: bool = False, page: int = 0
) -> Secret:
    active, known = sum(f.plays for f in game.factions), sum(f.known for f in game.factions)
    blocks = [
        f"**{f'Turn {game.turn}' if game.turn else 'No turn yet'}** · {game.ruleset.title()} ruleset",
        next_turn(timetable),
        f"{counted(len(game.factions), 'faction')}: {active} active, {known} known to the players.",
    ]
    if game.rumours:
        blocks.append(f"{counted(len(game.rumours), 'rumour')} will be printed with the next news.")
    waiting = _waiting(game, reports, news_held)
    blocks += ["\n**Waiting for you**", *waiting] if waiting else ["\nNothing waits for you."]
    embed, pager = paged(titled(game, "Home"), blocks, Colour.GM, page, "home")
    week = [
        Button("Wrap up session", "wrap", style="primary") if game.factions else None,
        Button("Preview turn", "preview", style="primary") if game.factions else None,
        Button("Run turn", "run", (1, game.turn, 0)) if game.factions else None,
        None if game.factions else Button("Add sample factions", "samples", style="primary"),
        blanks.BUTTON if ruleset_of(game).blanks(game) else None,
    ]
    world = [
        Button("Factions", "board"),
        Button("Threads", "gmthreads"),
        Button("Reports", "reports", style="success") if reports else None,
        Button("Company", "gmcompany"),
        Button("Map", "truemap") if game.factions else None,
    ]
    adding = [
        Button("New faction", "new?"),
        Button("Generate", "generate"),
        Button("Rumour", "rumour?"),
        Button("Remove samples", "unsample") if any(f.sample for f in game.factions) else None,
    ]
    time = [
        Button("Schedule", "schedule"),
        Button("Forecast", "forecast") if game.factions else None,
        Button("Chronicle", "entries"),
        Button("Log", "log"),
        Button("Undo last change", "undo?"),
    ]
    return screen(embed, week, world, adding, time, pager)


def schedule_screen(game: Game, timetable: Timetable) -> Secret:
    running = timetable.schedule is not None and not timetable.paused
    buttons = [
        Button("Change schedule" if timetable.schedule else "Set schedule", "schedule?", style="primary"),
        Button("No game this week", "skip", (timetable.slot,)) if running else None,
        Button("Pause", "pause") if running else None,
        Button("Resume", "resume", style="success") if timetable.paused else None,
        HOME,
    ]
    return short(game, "Schedule", upcoming(timetable), buttons)


def schedule_form(timetable: Timetable) -> Form:
    old = timetable.schedule
    today = "" if old is None else "Daily" if old.weekday is None else _DAYS[old.weekday]
    fields = (
        Field(
            "day",
            "Day",
            required=True,
            options=tuple(Option(d, d, chosen=d == today) for d in (*_DAYS, "Daily")),
        ),
        Field(
            "time",
            "Time",
            f"{old.hour:02}:{old.minute:02}" if old else "",
            20,
            "19:30 or 7:30pm",
            required=True,
        ),
        Field(
            "timezone",
            "Timezone",
            old.zone if old else "",
            60,
            "A city, such as London or New York",
            required=True,
        ),
        Field("every_weeks", "Every how many weeks?", str(old.every_weeks) if old else "", 2, "1"),
        Field(
            "preview_hours",
            "Preview how many hours before?",
            _own_preview(old),
            3,
            "24, or 2 if daily; 0 for none",
        ),
    )
    return Form("When do turns run?", "scheduled", (), fields, concealed=False)


def _own_preview(schedule: Schedule | None) -> str:
    """Left empty while it is the default, so that it follows a change between weekly and daily."""
    usual = schedule is None or schedule.preview_hours == (2 if schedule.weekday is None else 24)
    return "" if schedule is None or usual else str(schedule.preview_hours)


def rumour_form() -> Form:
    field = Field("text", "Printed with the next news", limit=limits.FACT, long=True, required=True)
    return Form("A rumour", "rumour", (), (field,))


def checkup(game: Game, timetable: Timetable, findings: Sequence[str]) -> Secret:
    """`findings` is markdown about the channel and the messages."""
    blocks = [*findings, "", upcoming(timetable), *blanks.listing(game), ""]
    blocks += cautions(advice.warnings(game)) or ["✅ No region is crowded."]
    return letter(game, "Check", blocks, [blanks.BUTTON if ruleset_of(game).blanks(game) else None, HOME])


def notice(game: Game, text: str, *buttons: Button | None) -> Secret:
    """A short word from the bot, in markdown."""
    return letter(game, "Notice", [text], [*buttons, HOME], colour=Colour.WARNING)


def missed(count: int, due: datetime) -> str:
    return (
        f"⏰ I was away when the turn of {moment(due)} fell due. I ran one turn now; "
        f"{counted(count, 'more was', 'more were')} missed."
    )
