"""What can happen to a faction in the goals ruleset."""

from dataclasses import dataclass

from bot.rules.events import FactionEvent, Roll


@dataclass(frozen=True)
class Rolled(FactionEvent):
    roll: Roll
    progress: int  # before the roll
    length: int


@dataclass(frozen=True)
class Marked(FactionEvent):
    progress: int
    length: int


@dataclass(frozen=True)
class SignShown(FactionEvent):
    text: str
    anonymous: bool  # it joins the rumours, and is not printed under the faction's name


@dataclass(frozen=True)
class Concluded(FactionEvent):
    goal: str

    @property
    def momentous(self) -> bool:
        return True


@dataclass(frozen=True)
class StabilityChanged(FactionEvent):
    stable: bool


@dataclass(frozen=True)
class TraitGained(FactionEvent):
    trait: str  # "" is a blank


@dataclass(frozen=True)
class TraitLost(FactionEvent):
    trait: str
