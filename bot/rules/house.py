"""House rules: their defaults, what each allows, and how people type them."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from bot.rules.errors import Refused
from bot.rules.terms import Rank
from bot.rules.text import fold

Rounding = Literal["nearest", "down", "up"]


@dataclass(frozen=True, slots=True)
class HouseRules:
    track_lengths: tuple[int, ...] = (2, 4, 6, 8, 10)
    turn_target: int = 7
    active_limit: int = 3
    company_rolls: bool = False
    action_target: int = 8
    disband_target: int = 7
    downsize_shift: int = -3
    composite_rounding: Rounding = "nearest"
    autopilot: bool = True

    def boxes(self, rank: Rank) -> int:
        return self.track_lengths[rank.tier]

    def shown(self, name: str) -> str:
        """A rule's value as `with_rule` reads it."""
        value = getattr(self, name)
        if isinstance(value, bool):
            return "on" if value else "off"
        return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


SHARED_RULES = ("track_lengths", "turn_target", "active_limit", "company_rolls")

_RANGES = {
    "turn_target": range(2, 15),
    "active_limit": range(1, 201),
    "action_target": range(2, 15),
    "disband_target": range(2, 21),
    "downsize_shift": range(-5, 6),
}
_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(("off", "false", "no", "0"), False)
_WORDS: dict[str, dict[str, object]] = {
    "company_rolls": {**_SWITCH},
    "autopilot": {**_SWITCH},
    "composite_rounding": {word: word for word in ("nearest", "down", "up")},
}
ALLOWED = {
    "track_lengths": "five numbers from 1 to 40",
    "company_rolls": "on or off",
    "autopilot": "on or off",
    "composite_rounding": "nearest, down or up",
} | {name: f"a whole number from {span[0]} to {span[-1]}" for name, span in _RANGES.items()}


def with_rule(house: HouseRules, name: str, typed: str) -> HouseRules:
    """Set one rule from its typed value; "default" restores it."""
    typed = fold(typed).replace("−", "-")
    value = getattr(HouseRules(), name) if typed == "default" else _read(name, typed)
    if value is None:
        raise Refused(f"{name} must be {ALLOWED[name]}; default puts it back to {HouseRules().shown(name)}.")
    return replace(house, **{name: value})  # type: ignore[arg-type]


def _read(name: str, typed: str) -> object:
    if name in _WORDS:
        return _WORDS[name].get(typed)
    words = re.split(r"[\s,;/]+", typed.strip("[]() ,"))
    if not all(re.fullmatch(r"[+-]?\d{1,4}", word) for word in words):
        return None
    numbers = tuple(map(int, words))
    if name == "track_lengths":
        return numbers if len(numbers) == 5 and all(1 <= n <= 40 for n in numbers) else None
    return numbers[0] if len(numbers) == 1 and numbers[0] in _RANGES[name] else None
