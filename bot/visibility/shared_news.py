"""The public lines about the world that both rulesets have."""

from collections.abc import Iterator

from bot.rules.events import Destroyed, Discovered, Introduced, Narrated, Rumoured, TierChanged
from bot.rules.faction import Faction
from bot.rules.terms import FactName
from bot.visibility.chronicle import Line, Section
from bot.visibility.teller import ASIDE, FALL, SHIFT, Teller
from bot.visibility.views import FactionView
from bot.visibility.world import card_view, tier_name

_RISES = ("{name} rises to {tier}.", "{name} is a greater power now, and rises to {tier}.")
_FALLS = ("{name} falls to {tier}.", "{name} loses its grip, and falls to {tier}.")
_ENDS = ("{name} is destroyed.", "{name} is destroyed, and its day is over.")
_LEARNED = {
    FactName.IDENTITY: "The party learns who belongs to {name}",
    FactName.GOAL: "The party learns what {name} is after",
    FactName.OBSTACLE: "The party learns what stands in the way of {name}",
    FactName.STRENGTH: "The party takes the measure of {name}",
}


def lines(teller: Teller) -> Iterator[Line]:
    ended = {event.faction for event in teller.events if isinstance(event, Destroyed)}
    for event in teller.events:
        if isinstance(event, Rumoured):
            yield Line(event.text, Section.RUMOUR)
        if not isinstance(event, TierChanged | Destroyed | Introduced | Discovered | Narrated):
            continue
        # A rise, a fall or an end is always told, even of a faction in hiding.
        faction = teller.after.by_id.get(event.faction)
        if faction is None or not faction.known:
            continue
        match event:
            case TierChanged(old=old, new=new) if faction.id not in ended:
                text = teller.phrase(faction, *(_RISES if new > old else _FALLS))
                text = text.format(name=faction.name, tier=tier_name(teller.after, new))
                yield teller.line(text, faction, weight=SHIFT + new, icon="rise" if new > old else "fall")
            case Destroyed():
                text = teller.phrase(faction, *_ENDS).format(name=faction.name)
                yield teller.line(text, faction, weight=FALL, icon="end")
            case Introduced():
                yield from _introduction(teller, faction)
            case Discovered(fact=fact):
                yield _discovery(teller, faction, fact)
            case Narrated(text=text):
                yield teller.line(text, faction, weight=ASIDE, aside=True)


def _introduction(teller: Teller, faction: Faction) -> Iterator[Line]:
    view = card_view(teller.after, faction).faction
    where = f", in {view.region}" if view.region else ""
    text = f"A new name is heard{where}: {view.name} ({', '.join((view.tier_name, *view.types))})."
    yield teller.line(text, faction, weight=SHIFT, icon="new")
    was = teller.before.by_id[faction.id]
    for fact in view.facts:
        if fact.text and was.fact(fact.name).open:
            yield teller.line(f"{fact.name.title()}: {fact.text}", faction, weight=ASIDE, aside=True)


def _discovery(teller: Teller, faction: Faction, name: FactName) -> Line:
    view = card_view(teller.after, faction).faction
    opening = _LEARNED[name].format(name=view.name)
    found = _learned(view, name)
    text = f"{opening}: {found}" if found else f"{opening}."
    track = view.track if name is FactName.GOAL else None
    return teller.line(text, faction, weight=SHIFT, icon="found", section=Section.PARTY, track=track)


def _learned(view: FactionView, name: FactName) -> str:
    if name is FactName.STRENGTH:
        return ", ".join(f"{stat.stat.title()} {stat.value}" for stat in view.stats)
    return next((fact.text or "" for fact in view.facts if fact.name is name), "")
