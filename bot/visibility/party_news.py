"""The public lines about the party: its threads, its standing, its meddling and its Company."""

from collections.abc import Iterator

from bot.rules import company
from bot.rules import events as e
from bot.rules.faction import Faction
from bot.rules.game import Game
from bot.rules.terms import Aim
from bot.visibility.chronicle import Line, Section
from bot.visibility.teller import ASIDE, CLASH, HEADWAY, SHIFT, TRIUMPH, Teller, quoted
from bot.visibility.views import Track
from bot.visibility.world import status_name, tier_name

_PURPOSE = {Aim.HELP: "help", Aim.IMPEDE: "hinder", Aim.DISCOVER: "investigate"}


def lines(teller: Teller) -> Iterator[Line]:
    for event in teller.events:
        if not isinstance(event, e.FactionEvent):
            yield from _of_company(teller, event)
        elif faction := teller.nameable(event.faction):
            for text, icon, track in _of_faction(teller, event, faction):
                weight = ASIDE if teller.is_turn else CLASH
                yield teller.line(text, faction, weight=weight, icon=icon, section=Section.PARTY, track=track)


def _of_faction(teller: Teller, event: e.Event, faction: Faction) -> Iterator[tuple[str, str, Track | None]]:
    name = faction.name
    by_thread = isinstance(teller.events[0], e.ThreadConcluded)
    match event:
        case e.Helped() if not by_thread:
            yield f"The party lends {name} a hand.", "help", None
        case e.Impeded() if not by_thread:
            yield f"The party strikes a blow against {name}.", "impede", None
        case e.StatusChanged(old=old, new=new, reason=reason):
            turn = "warms to" if new > old else "cools toward"
            text = f"{name} {turn} the party, and is now {status_name(new)}"
            if new in (-3, 3):
                text = f"{name} and the party are now {'at ' if new < 0 else ''}{status_name(new)}"
            yield f"{text}: {reason}" if reason else f"{text}.", "warmer" if new > old else "cooler", None
        case e.ThreadConcluded(thread=thread, aim=aim):
            result = {
                Aim.HELP: "to the good of",
                Aim.IMPEDE: "at the cost of",
                Aim.DISCOVER: "on the trail of",
            }
            yield f"The party sees {quoted(thread.title)} through, {result[aim]} {name}.", str(aim), None
        case e.TrailWentCold():
            yield f"The trail of {name} went cold.", "cold", None
        case e.ThreadRecalled(thread=thread):
            track = Track(thread.progress, teller.after.house_rules.boxes(thread.rank))
            if thread.recalled is None:
                text = f"The party sets out to {_PURPOSE[thread.aim]} {name}: {quoted(thread.title)}."
            else:
                how = "lost ground" if thread.progress < thread.recalled else "pressed on"
                text = f"The party {how} in its bid to {_PURPOSE[thread.aim]} {name}: {quoted(thread.title)}."
            yield " ".join((text, *(f"{quoted(deed)}." for deed in thread.deeds))), "thread", track


def _of_company(teller: Teller, event: e.Event) -> Iterator[Line]:
    game = teller.after
    name = game.company.name

    def line(text: str, weight: int, icon: str, track: Track | None = None) -> Line:
        return Line(text, Section.PARTY, names=(name,), weight=weight, icon=icon, track=track)

    match event:
        case e.CompanyRolled(goal=goal, roll=roll) if not roll.hit:
            track = Track(goal.progress, game.house_rules.boxes(goal.rank))
            yield Line(f"{name}, on {quoted(goal.text)}", Section.STALLED, names=(name,), track=track)
        case e.CompanyMarked(goal=goal):
            track = Track(goal.progress, game.house_rules.boxes(goal.rank))
            yield line(f"A step forward for {name}: {quoted(goal.text)}.", HEADWAY, "company", track)
        case e.CompanyAchieved(goal=goal):
            yield line(f"A goal achieved for {name}: {quoted(goal.text)}.", TRIUMPH, "triumph")
        case e.CompanyTierChanged(old=old, new=new):
            yield line(_company_tier(game, old, new), SHIFT + new, "rise" if new > old else "fall")
        case e.CompanyStabilityChanged(stable=True):
            yield line(f"Steady ground for {name}: Stable again.", SHIFT, "steadied")
        case e.CompanyStabilityChanged():
            yield line(f"A hard blow for {name}: now Unstable.", SHIFT, "shaken")


def _company_tier(game: Game, old: int, new: int) -> str:
    name, tier = game.company.name, tier_name(game, new)
    if new < old:
        return f"A fall for {name}, to {tier}."
    claim = f", with the right to claim {company.BENEFITS[new]}" if new in company.BENEFITS else ""
    return f"A rise for {name}, to {tier}{claim}."
