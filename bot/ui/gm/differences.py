"""What differs between two states, each as old → new: for the log, undo and an import's preview."""

from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from bot.rules.faction import Fact, Faction, Leader, Order, Parts, Sign, Stats
from bot.rules.game import CompanyGoal, Game, Relation, Thread
from bot.rules.history import LogLine
from bot.rules.terms import Stat
from bot.ui.gm.words import AIMS
from bot.visibility.teller import quoted
from bot.visibility.world import tier_name

_BOOKKEEPING = ("id", "course", "sample", "attacked_by", "spared_until")
_FIELDS = tuple(field.name for field in fields(Faction) if field.name not in _BOOKKEEPING)


def differences(before: Game, after: Game) -> tuple[LogLine, ...]:
    return (
        *_factions(before, after),
        *_relations(before, after),
        *_threads(before, after),
        *_rest(before, after),
    )


def _factions(before: Game, after: Game) -> Iterator[LogLine]:
    for faction in after.factions:
        old = before.by_id.get(faction.id)
        if old is None:
            seen = "known" if faction.known else "unknown"
            yield LogLine(
                f"{faction.name}: new, {tier_name(after, faction.tier)}, {seen} to the players.",
                (faction.id,),
            )
        elif old is not faction:
            for name in _FIELDS:
                was, now = getattr(old, name), getattr(faction, name)
                if was != now:
                    change = f"{name.replace('_', ' ')} {_shown(was, before)} → {_shown(now, after)}"
                    yield LogLine(f"{faction.name}: {change}", (faction.id,))
    yield from (LogLine(f"{f.name}: removed.", (f.id,)) for f in before.factions if f.id not in after.by_id)


def _shown(value: Any, game: Game) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case Fact(text=text, level=level, discovered=discovered):
            return f"{quoted(text) + ' ' if text else ''}({level}{', discovered' if discovered else ''})"
        case Sign(text=text, published=published):
            return quoted(text) + (" (published)" if published else "")
        case Stats():
            return ", ".join(f"{stat.title()} {value[stat]}" for stat in Stat)
        case Leader(name=name, bonus=bonus, ability=ability, known=known):
            return f"{name} ({', '.join(filter(None, (bonus, ability, 'known' if known else 'unknown')))})"
        case Order(action=action, target=target, stat=stat):
            return " ".join(filter(None, (action, _name(game, target) if target else "", stat)))
        case Parts():
            return ", ".join(_name(game, part) for part in value.ids)
        case tuple() if value:
            return ", ".join(_shown(item, game) if item else "(blank)" for item in value)
        case str() if value:
            return quoted(value)
        case int():
            return str(value)
    return "(none)"


def _name(game: Game, faction: int) -> str:
    return game.by_id[faction].name if faction in game.by_id else "a removed faction"


def _relations(before: Game, after: Game) -> Iterator[LogLine]:
    if before.relations is after.relations:
        return
    old, new = ({relation.pair: relation for relation in game.relations} for game in (before, after))
    for pair, relation in (old | new).items():
        if old.get(pair) != new.get(pair):
            game = after if pair in new else before
            names = f"{_name(game, relation.faction)} and {_name(game, relation.other)}"
            yield LogLine(
                f"{names}: {_relation(old.get(pair))} → {_relation(new.get(pair))}", tuple(sorted(pair))
            )


def _relation(relation: Relation | None) -> str:
    return f"{relation.kind} ({'known' if relation.known else 'unknown'})" if relation else "no relation"


def _threads(before: Game, after: Game) -> Iterator[LogLine]:
    if before.threads is after.threads and before.company is after.company:
        return
    old, new = _tracks(before), _tracks(after)
    for id_, item in (old | new).items():
        was, now = _track(old.get(id_), before), _track(new.get(id_), after)
        if was != now and isinstance(item, Thread):
            faction = _name(after if id_ in new else before, item.faction)
            yield LogLine(
                f"Thread {quoted(item.title)}, to {AIMS[item.aim]} {faction}: {was} → {now}", (item.faction,)
            )
        elif was != now and isinstance(item, CompanyGoal):
            yield LogLine(f"Company goal {quoted(item.text)}: {was} → {now}")


def _tracks(game: Game) -> dict[int, Thread | CompanyGoal]:
    return {thread.id: thread for thread in game.threads} | {goal.id: goal for goal in game.company.goals}


def _track(item: Thread | CompanyGoal | None, game: Game) -> str:
    return f"{item.rank.title()} {item.progress}/{game.house_rules.boxes(item.rank)}" if item else "(none)"


def _rest(before: Game, after: Game) -> Iterator[LogLine]:
    pairs = [
        (name.title(), getattr(before, name), getattr(after, name)) for name in ("name", "ruleset", "turn")
    ]
    pairs += [
        (f"Company {n}", getattr(before.company, n), getattr(after.company, n))
        for n in ("name", "tier", "stable")
    ]
    if before.house_rules is not after.house_rules:
        names = (field.name for field in fields(after.house_rules))
        pairs += [(name, before.house_rules.shown(name), after.house_rules.shown(name)) for name in names]
    yield from (
        LogLine(f"{label}: {_shown(was, before)} → {_shown(now, after)}")
        for label, was, now in pairs
        if was != now
    )
    yield from (
        LogLine(f"Rumour for the next news: {text}") for text in after.rumours if text not in before.rumours
    )
    yield from (
        LogLine(f"Rumour no longer waiting: {text}") for text in before.rumours if text not in after.rumours
    )
