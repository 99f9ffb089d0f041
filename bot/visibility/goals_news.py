"""The public lines of the goals ruleset."""

from collections.abc import Iterator

from bot.rules.events import Destroyed
from bot.rules.faction import Faction
from bot.rules.goals.events import Marked, Rolled, SignShown, StabilityChanged, TraitGained, TraitLost
from bot.rules.terms import FactName, Level
from bot.visibility.chronicle import Line, Section
from bot.visibility.teller import ASIDE, BRINK, HEADWAY, SHIFT, STIRRING, TRIUMPH, Teller, quoted
from bot.visibility.views import Track

_STIRRING = (
    "{name} is on the move.",
    "{name} is on the move, and not saying where.",
    "Something is afoot: {name} is on the move.",
    "{name} is on the move, to ends of its own.",
    "Word is that {name} is on the move.",
)
_FIRST = (
    "{name} takes a first step toward {goal}.",
    "{name} makes a start on {goal}.",
    "{name} sets about {goal}.",
)
_HEADWAY = (
    "{name} advances toward {goal}.",
    "{name} gains ground on {goal}.",
    "{name} presses on with {goal}.",
    "Things go well for {name}, a step nearer to {goal}.",
    "{name} makes headway on {goal}.",
)
_BRINK = ("{name} is one step from {goal}.", "Only one step now stands between {name} and {goal}.")
_TRIUMPH = ("{name} has achieved its goal: {goal}.", "It is done: {name} has achieved {goal}.")
_SHAKEN = ("{name} is shaken, and now Unstable.", "Cracks show in {name}: it is now Unstable.")
_STEADIED = ("{name} finds its feet, and is Stable again.", "{name} has closed ranks, and is Stable again.")


def lines(teller: Teller) -> Iterator[Line]:
    ended = {event.faction for event in teller.events if isinstance(event, Destroyed)}
    for event in teller.events:
        if not isinstance(event, Rolled | Marked | SignShown | StabilityChanged | TraitGained | TraitLost):
            continue
        faction = teller.nameable(event.faction)
        if faction is None:
            continue
        # The goal as it stood: one that concludes has already made way for the next.
        was = teller.before.by_id[faction.id]
        exposure = was.exposure(FactName.GOAL)
        match event:
            case Rolled(roll=roll) if not roll.hit and exposure is Level.LANDMARK:
                text = f"{faction.name}, on {quoted(was.goal.text)}"
                track = Track(event.progress, event.length)
                yield teller.line(text, faction, weight=ASIDE, section=Section.STALLED, track=track)
            case Marked() if exposure is Level.LANDMARK:
                yield _advance(teller, faction, was.goal.text, Track(event.progress, event.length))
            case Marked() if exposure is Level.HIDDEN:
                text = teller.phrase(faction, *_STIRRING).format(name=faction.name)
                yield teller.line(text, faction, weight=STIRRING, icon="stirring")
            case SignShown(anonymous=False):
                yield teller.line(event.text, faction, weight=ASIDE, aside=True)
            case StabilityChanged(stable=stable):
                text = teller.phrase(faction, *(_STEADIED if stable else _SHAKEN)).format(name=faction.name)
                yield teller.line(text, faction, weight=SHIFT, icon="steadied" if stable else "shaken")
            case TraitGained(trait=trait) if trait:
                text = f"{faction.name} has a new reputation: {trait}."
                yield teller.line(text, faction, weight=STIRRING, icon="trait")
            case TraitLost(trait=trait) if trait and faction.id not in ended:
                text = f"Nobody calls {faction.name} {quoted(trait)} any more."
                yield teller.line(text, faction, weight=STIRRING, icon="trait")


def _advance(teller: Teller, faction: Faction, goal: str, track: Track) -> Line:
    choices: tuple[str, ...]
    if track.marked >= track.length:
        choices, weight, icon = _TRIUMPH, TRIUMPH, "triumph"
    elif track.marked == track.length - 1:
        choices, weight, icon = _BRINK, BRINK, "brink"
    else:
        choices, weight, icon = _FIRST if track.marked == 1 else _HEADWAY, HEADWAY, "headway"
    text = teller.phrase(faction, *choices).format(name=faction.name, goal=quoted(goal))
    return teller.line(text, faction, weight=weight + faction.tier, icon=icon, track=track)
