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
    "Word has {name} on the move.",
    "Something has {name} on the move, and nobody is saying what.",
    "There is talk of {name} on the move, to ends unknown.",
    "Whatever the plan may be, it has {name} on the move.",
    "Those who watch such things report {name} on the move.",
)
_FIRST = (
    "{name} set to work, and the aim is plain: {goal}.",
    "{name} made a start on an ambition: {goal}.",
    "{name} took the first step of a plan: {goal}.",
)
_HEADWAY = (
    "{name} gained ground, still bent on one thing: {goal}.",
    "Things went well for {name}, and the aim is a step nearer: {goal}.",
    "{goal}: {name} came a step closer.",
    "{name} pressed on with the plan, and made headway: {goal}.",
    "Another advance for {name}, toward the same end: {goal}.",
)
_HALFWAY = ("Half the work is done for {name}: {goal}.", "{name} reached the halfway mark: {goal}.")
_BRINK = (
    "{name} came within one step of the prize: {goal}.",
    "Only one step now stands between {name} and success: {goal}.",
)
_BALKED = (
    "{name} made no headway, with just one step left to take: {goal}.",
    "No headway for {name}, still one step from success: {goal}.",
)
_TRIUMPH = (
    "It is done. {name} achieved the goal: {goal}.",
    "Success for {name}, with the goal achieved: {goal}.",
    "{goal}: {name} set out to do it, and it is achieved.",
)
_SHAKEN = ("The blow left {name} Unstable.", "Cracks opened in {name}, now Unstable.")
_STEADIED = ("{name} found firm ground, Stable once more.", "{name} closed ranks and became Stable again.")
_REPUTED = ("{name} earned a new reputation: {trait}.", "People have a new word for {name}: {trait}.")
_DISOWNED = ("Nobody calls {name} {trait} any more.",)


def lines(teller: Teller) -> Iterator[Line]:
    ended = {event.faction for event in teller.events if isinstance(event, Destroyed)}
    for event in teller.events:
        if not isinstance(event, Rolled | Marked | SignShown | StabilityChanged | TraitGained | TraitLost):
            continue
        faction = teller.nameable(event.faction)
        if faction is None:
            continue
        # The goal as it stood: one that concludes has already made way for the next.
        was = teller.before.by_id.get(faction.id, faction)
        exposure, goal = was.exposure(FactName.GOAL), quoted(was.goal.text)
        match event:
            case Rolled(roll=roll) if not roll.hit and exposure is Level.LANDMARK:
                yield _miss(teller, faction, goal, Track(event.progress, event.length))
            case Marked() if exposure is Level.LANDMARK:
                yield _advance(teller, faction, goal, Track(event.progress, event.length))
            case Marked() if exposure is Level.HIDDEN:
                yield teller.line(teller.say(faction, _STIRRING), faction, weight=STIRRING, icon="stirring")
            case SignShown(anonymous=False):
                yield teller.line(event.text, faction, weight=ASIDE, aside=True)
            case StabilityChanged(stable=stable):
                text = teller.say(faction, _STEADIED if stable else _SHAKEN)
                yield teller.line(text, faction, weight=SHIFT, icon="steadied" if stable else "shaken")
            case TraitGained(trait=trait) | TraitLost(trait=trait) if trait and faction.id not in ended:
                choices = _REPUTED if isinstance(event, TraitGained) else _DISOWNED
                text = teller.say(faction, choices, trait=quoted(trait))
                yield teller.line(text, faction, weight=STIRRING, icon="trait")


def _miss(teller: Teller, faction: Faction, goal: str, track: Track) -> Line:
    """A goal one box from done is called out, and not folded in with the other misses."""
    if track.marked == track.length - 1:
        text = teller.say(faction, _BALKED, goal=goal)
        return teller.line(text, faction, weight=HEADWAY, icon="brink", track=track)
    return teller.line(
        f"{faction.name} ({goal})", faction, weight=ASIDE, section=Section.STALLED, track=track
    )


def _advance(teller: Teller, faction: Faction, goal: str, track: Track) -> Line:
    choices: tuple[str, ...] = _HEADWAY
    weight, icon = HEADWAY, "headway"
    if track.marked == track.length:
        choices, weight, icon = _TRIUMPH, TRIUMPH, "triumph"
    elif track.marked == track.length - 1:
        choices, weight, icon = _BRINK, BRINK, "brink"
    elif track.marked == 1:
        choices = _FIRST
    elif track.marked * 2 == track.length:
        choices = _HALFWAY
    text = teller.say(faction, choices, goal=goal)
    return teller.line(text, faction, weight=weight + faction.tier, icon=icon, track=track)
