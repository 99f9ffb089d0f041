"""What players may know, as types with no field for anything else.

They carry no ids: a faction's `key` is a hash of the name that players already see.
"""

from dataclasses import dataclass

from bot.rules.terms import Aim, FactName, Rank, RelationKind, Stat


@dataclass(frozen=True, slots=True)
class Track:
    marked: int
    length: int


@dataclass(frozen=True, slots=True)
class FactView:
    """A visible fact, or with no `text` a hidden one. A secret fact has no view at all."""

    name: FactName
    text: str | None


@dataclass(frozen=True, slots=True)
class StatView:
    stat: Stat
    value: int
    words: str


@dataclass(frozen=True, slots=True)
class LeaderView:
    name: str
    bonus: Stat | None  # None and "" unless the faction's strength is visible
    ability: str


@dataclass(frozen=True, slots=True)
class TieView:
    """A known relation between two known factions. With `controls`, `faction` controls `other`."""

    faction: str
    other: str
    kind: RelationKind


@dataclass(frozen=True, slots=True)
class ThreadView:
    key: int
    title: str
    faction: str
    aim: Aim
    rank: Rank
    track: Track
    starter: int


@dataclass(frozen=True, slots=True)
class CoursePoint:
    turn: int
    tier: int
    status: int
    track: Track | None
    stats: tuple[int, ...]  # Size, Might, Influence and Assets, or nothing


@dataclass(frozen=True, slots=True)
class FactionView:
    key: int
    name: str
    types: tuple[str, ...]
    region: str
    tier: int
    tier_name: str  # "Tier II"
    reach: str  # what the Tier means, where the ruleset has words for it
    status: int
    status_name: str  # "Helpful (+1)"
    destroyed: bool
    stable: bool | None  # None where the ruleset has no stability
    traits: tuple[str, ...]
    facts: tuple[FactView, ...]
    track: Track | None
    stats: tuple[StatView, ...]
    leaders: tuple[LeaderView, ...]
    parts: tuple[str, ...]  # the names of a composite's known parts


@dataclass(frozen=True, slots=True)
class CardView:
    faction: FactionView
    status_word: str
    part_of: str
    ties: tuple[TieView, ...]
    threads: tuple[ThreadView, ...]
    course: tuple[CoursePoint, ...]
    numerals: tuple[str, ...]  # how each Tier is written


@dataclass(frozen=True, slots=True)
class CompanyGoalView:
    text: str
    rank: Rank
    track: Track
    counts: bool


@dataclass(frozen=True, slots=True)
class CompanyView:
    name: str
    tier: int
    tier_name: str
    stable: bool
    benefits: tuple[str, ...]
    goals: tuple[CompanyGoalView, ...]
    missing_rank: Rank | None  # set when no goal of its own could raise or steady it


@dataclass(frozen=True, slots=True)
class WorldView:
    name: str
    turn: int
    status_word: str
    factions: tuple[FactionView, ...]  # by region, then by name; those with no region last
    ties: tuple[TieView, ...]
    threads: tuple[ThreadView, ...]
    company: CompanyView
