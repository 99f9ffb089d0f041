"""What can happen in either ruleset. Events hold the whole truth; `bot.visibility` filters it."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.game import CompanyGoal, Game, Thread
from bot.rules.terms import Aim, FactName


@dataclass(frozen=True)
class Event:
    @property
    def momentous(self) -> bool:
        """Whether `big_moments` holds a scheduled turn for this."""
        return False


@dataclass(frozen=True)
class FactionEvent(Event):
    faction: int


class Outcome(NamedTuple):
    game: Game
    events: tuple[Event, ...] = ()


@dataclass(frozen=True)
class Roll:
    dice: tuple[int, int]
    modifiers: tuple[tuple[str, int], ...]  # (reason, amount)
    target: int

    @property
    def total(self) -> int:
        return sum(self.dice) + sum(amount for _, amount in self.modifiers)

    @property
    def hit(self) -> bool:
        return self.total >= self.target


@dataclass(frozen=True)
class Helped(FactionEvent):
    pass


@dataclass(frozen=True)
class Impeded(FactionEvent):
    pass


@dataclass(frozen=True)
class NoEffect(FactionEvent):
    """Help or Impede found nothing to move."""

    why: str


@dataclass(frozen=True)
class StatusChanged(FactionEvent):
    old: int
    new: int
    reason: str = ""


@dataclass(frozen=True)
class TierChanged(FactionEvent):
    old: int
    new: int


@dataclass(frozen=True)
class Destroyed(FactionEvent):
    cause: str

    @property
    def momentous(self) -> bool:
        return True


@dataclass(frozen=True)
class Introduced(FactionEvent):
    pass


@dataclass(frozen=True)
class Discovered(FactionEvent):
    fact: FactName


@dataclass(frozen=True)
class Narrated(FactionEvent):
    text: str


@dataclass(frozen=True)
class TrailWentCold(FactionEvent):
    pass


@dataclass(frozen=True)
class Rumoured(Event):
    text: str


@dataclass(frozen=True)
class ThreadRecalled(FactionEvent):
    """A thread was opened or moved since the last turn."""

    thread: Thread


@dataclass(frozen=True)
class ThreadConcluded(FactionEvent):
    thread: Thread
    aim: Aim


@dataclass(frozen=True)
class CompanyRolled(Event):
    goal: CompanyGoal
    roll: Roll


@dataclass(frozen=True)
class CompanyMarked(Event):
    goal: CompanyGoal


@dataclass(frozen=True)
class CompanyAchieved(Event):
    goal: CompanyGoal
    counts: bool  # whether its rank was enough to raise or steady the Company

    @property
    def momentous(self) -> bool:
        return True


@dataclass(frozen=True)
class CompanyTierChanged(Event):
    old: int
    new: int


@dataclass(frozen=True)
class CompanyStabilityChanged(Event):
    stable: bool
