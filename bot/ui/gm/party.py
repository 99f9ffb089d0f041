"""The GM's side of threads, progress reports and the Company."""

from collections.abc import Sequence

from bot.rules import limits, threads
from bot.rules.game import Game, Thread
from bot.rules.registry import ruleset_of
from bot.rules.secrecy import discoverable
from bot.rules.terms import Aim, Rank
from bot.ui.gm.screen import HOME, UNSEEN, guard, letter, screen, short, titled
from bot.ui.gm.words import AIMS
from bot.ui.markup import bar, bold, esc
from bot.ui.messages import Button, Colour, Field, Form, Option, Secret, Select
from bot.ui.paging import paged, turners, window
from bot.ui.player.party import company_blocks
from bot.visibility.views import Track
from bot.visibility.world import company_view, tier_name

_THREADS = Button("Threads", "gmthreads")
_PAGE = 5  # the longest titles and names, escaped, still fit one embed


def thread_option(game: Game, thread: Thread) -> Option:
    boxes = f"{thread.progress}/{game.house_rules.boxes(thread.rank)}"
    return Option(thread.title, thread.id, f"{boxes} · {AIMS[thread.aim]} {game.by_id[thread.faction].name}")


def _line(game: Game, thread: Thread) -> str:
    faction = game.by_id[thread.faction]
    facts = [f"To {AIMS[thread.aim]} {esc(faction.name)}", thread.rank.title()]
    facts += [f"<@{thread.starter}>"] if thread.starter else []
    facts += [] if faction.known else [f"{UNSEEN} out of the players' view"]
    track = bar(Track(thread.progress, game.house_rules.boxes(thread.rank)))
    return f"🧵 {bold(thread.title)} {track}\n*{' · '.join(facts)}*"


def thread_list(game: Game, page: int = 0) -> Secret:
    shown, page, more = window(game.threads, page, _PAGE)
    text = (
        "\n".join(_line(game, t) for t in shown)
        or "No threads are open. Players start them from a faction's card."
    )
    pick = Select("Open a thread", "pickthread", tuple(thread_option(game, t) for t in shown))
    return short(game, "Threads", text, pick, [*turners(page, more, "gmthreads"), HOME])


def thread_screen(game: Game, thread: Thread) -> Secret:
    args = (thread.id, guard(thread))
    full = threads.is_full(game, thread)
    marks = [
        None if full else Button("Mark a box", "mark", (*args, 1), "primary"),
        Button("Clear a box", "mark", (*args, -1)) if thread.progress else None,
        Button("Drop", "drop", (thread.id,), "danger"),
    ]
    ends: list[Button | None] = [
        Button(
            f"Conclude: {AIMS[aim]}",
            "conclude",
            (*args, aim),
            "success" if aim is thread.aim and full else "secondary",
        )
        for aim in sorted(Aim, key=lambda aim: aim is not thread.aim)
    ]
    ranks = tuple(
        Option(f"{r.title()}: {game.house_rules.boxes(r)} boxes", r, chosen=r is thread.rank) for r in Rank
    )
    text = _line(game, thread) + ("\n\nIts track is full, and waits for you to conclude it." if full else "")
    return short(game, "Thread", text, marks, ends, Select("Rank", "rank", ranks, args), [_THREADS, HOME])


def discovery(game: Game, thread: Thread) -> Secret:
    faction = game.by_id[thread.faction]
    args = (thread.id, guard(thread))
    options = tuple(
        Option(name.title(), name, faction.fact(name).text) for name in discoverable(game, faction)
    )
    can_foil = ruleset_of(game).foil(game, faction) is not None
    text = f"{_line(game, thread)}\n\n"
    text += (
        "Which fact does the party discover? It is announced at once."
        if options
        else "Nothing is left to discover."
    )
    text += (
        f"\n{bold(faction.name)} can spend a Secret, and the players then learn only that "
        "the trail went cold." * can_foil
    )
    buttons = [
        Button("Spend a Secret", "cold", (*args, 1), "danger") if can_foil else None,
        Button("Find nothing", "cold", (*args, 0)),
        Button("Back", "thread", (thread.id,)),
    ]
    return short(game, "Discovery", text, Select("The fact", "discover", options, args), buttons)


def started(game: Game, thread: Thread, last: bool) -> Secret:
    blocks = [f"<@{thread.starter}> opened a thread.\n", _line(game, thread), *_enough(last)]
    return letter(
        game, "A new thread", blocks, [Button("Open thread", "thread", (thread.id,), "primary"), HOME]
    )


def goal_added(game: Game, user_id: int, last: bool) -> Secret:
    goal = game.company.goals[-1]
    blocks = [
        f"<@{user_id}> gave the Company a goal of {goal.rank.title()} rank: {bold(goal.text)}",
        *_enough(last),
    ]
    return letter(game, "A Company goal", blocks, [Button("Company", "gmcompany"), HOME])


def _enough(last: bool) -> list[str]:
    return [
        "\n*That player has been busy. For the next hour, what they add waits on Home without a DM.*"
    ] * last


def progress_report(
    game: Game, thread: Thread, slip: int, user_id: int, line: str, last: bool = False
) -> Secret:
    text = "\n".join((f"<@{user_id}> reports:\n> {esc(line)}\n", _line(game, thread), *_enough(last)))
    text += "\n\n**Accept** marks a box, and the next news recalls the line."
    buttons: list[Button | None] = [
        Button("Accept", "verdict", (slip, 1), "success"),
        Button("Decline", "verdict", (slip, 0)),
        HOME,
    ]
    return short(game, "Progress report", text, buttons)


def company_screen(game: Game, page: int = 0) -> Secret:
    own = game.company
    embed, pager = paged(
        titled(game, esc(own.name)), company_blocks(company_view(game)), Colour.GM, page, "gmcompany"
    )
    options = tuple(Option(g.text, g.id, f"{g.progress}/{game.house_rules.boxes(g.rank)}") for g in own.goals)
    stamp = guard(own)
    return screen(
        embed,
        Select("Mark a box", "goalmark", options, (stamp, 1)),
        Select(
            "Clear a box",
            "goalmark",
            tuple(o for o, g in zip(options, own.goals, strict=True) if g.progress),
            (stamp, -1),
        ),
        Select("Drop a goal", "goaldrop", options),
        [
            Button("Add a goal", "goalform"),
            Button("Edit", "company?"),
            Button("Impede", "companyhit", (stamp,), "danger"),
        ],
        [*pager, HOME],
    )


def company_form(game: Game) -> Form:
    own = game.company
    tiers: Sequence[Option] = [Option(tier_name(game, t), t, chosen=t == own.tier) for t in range(6)]
    stability = (Option("Stable", 1, chosen=own.stable), Option("Unstable", 0, chosen=not own.stable))
    fields = (
        Field("name", "Name", own.name, limits.NAME, required=True),
        Field("tier", "Tier", options=tuple(tiers)),
        Field("stable", "Stability", options=stability),
    )
    return Form("The Company", "companyset", (guard(own.name, own.tier, own.stable),), fields)
