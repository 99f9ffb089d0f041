"""What an import would change, in the campaign file's own terms, so that no field is passed over."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.files.campaign import Archive, Document, document
from bot.rules.faction import Faction
from bot.rules.game import Game
from bot.rules.text import fold

_BOOKKEEPING = {"id", "course", "sample", "recalled"}


@dataclass(frozen=True, slots=True)
class Change:
    field: str
    old: str  # "" where there was nothing
    new: str


@dataclass(frozen=True, slots=True)
class Changes:
    added: tuple[Faction, ...]
    removed: tuple[Faction, ...]
    changed: tuple[tuple[str, tuple[Change, ...]], ...]  # by the faction's name
    campaign: tuple[Change, ...]  # all that belongs to no one faction


def between(before: Game, after: Game) -> Changes:
    old, new = document(Archive(before)), document(Archive(after))
    was, now = ({fold(faction["name"]): faction for faction in side.pop("factions")} for side in (old, new))
    changed = ((now[name]["name"], _differing(was[name], now[name])) for name in now if name in was)
    return Changes(
        added=tuple(faction for faction in after.factions if fold(faction.name) not in was),
        removed=tuple(faction for faction in before.factions if fold(faction.name) not in now),
        changed=tuple((name, changes) for name, changes in changed if changes),
        campaign=_differing(_keyed(old), _keyed(new)),
    )


def _keyed(campaign: Document) -> Document:
    """Relations, threads and Company goals by what they are about, so that each is compared on its own."""
    relations = {
        "between " + " and ".join(sorted((r["faction"], r["other"]), key=fold)): (
            f"{r['faction']} controls" if r["kind"] == "controls" else r["kind"]
        )
        + (", known" if r["known"] else ", unknown")
        for r in campaign.pop("relations")
    }
    threads = {f"“{thread.pop('title')}”": _shown(thread) for thread in campaign.pop("threads")}
    goals = {f"“{goal.pop('text')}”": _shown(goal) for goal in campaign["company"].pop("goals")}
    return campaign | {"relation": relations, "thread": threads, "company goal": goals}


def _differing(old: Document, new: Document) -> tuple[Change, ...]:
    was, now = dict(_flat(old)), dict(_flat(new))
    pairs = ((field, was.get(field, ""), now.get(field, "")) for field in now | was)
    return tuple(Change(*pair) for pair in pairs if pair[1] != pair[2])


def _flat(values: Document, within: str = "") -> Iterator[tuple[str, str]]:
    for key, value in values.items():
        label = (
            within if key == "text" else f"{within} {key.replace('_', ' ') if key.isidentifier() else key}"
        )
        if isinstance(value, dict):
            yield from _flat(value, "" if key in ("stats", "house_rules") else label)
        elif key not in _BOOKKEEPING:
            yield label.strip(), _shown(value)


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        parts = ((key.replace("_", " "), _shown(v)) for key, v in value.items() if key not in _BOOKKEEPING)
        return ", ".join(f"{key} {text}" for key, text in parts if text)
    if isinstance(value, list | tuple):
        return "; ".join(_shown(item) or "(blank)" for item in value)
    return "" if value is None else str(value)
