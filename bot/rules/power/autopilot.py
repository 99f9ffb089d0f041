"""What a faction does with an action that the GM left open, and why."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.rules.dice import Dice
from bot.rules.faction import Faction, Order
from bot.rules.power import actions
from bot.rules.power.actions import ASSETS, INFLUENCE, LABELS, MIGHT, SECRETS, SIZE, Tally
from bot.rules.power.board import Board
from bot.rules.power.odds import percent
from bot.rules.power.roster import TOP_STAT, is_hiding, peaks
from bot.rules.terms import OPEN_STATS, TOP_TIER, Action, Stance, Stat
from bot.rules.text import fold

TYPICAL = {
    "criminal": (INFLUENCE,),
    "economic": (ASSETS,),
    "information": (INFLUENCE, SECRETS),
    "magical": (MIGHT, SECRETS),
    "military": (MIGHT,),
}

# Odds, as ways in 36.
EVEN = 18
ONE_IN_THREE = 12
POOR = 16  # the most that is under 45%

_UPSCALE, _HIDE = Order(Action.UPSCALE), Order(Action.HIDE)
_RAISERS = {stat: tuple(order for order in actions.GROWTHS if order.stat is stat) for stat in Stat}


class Choice(NamedTuple):
    order: Order
    reason: str


class _Mind:
    """One faction weighing one action. Each aim gives a choice, or None to pass to the next aim."""

    def __init__(self, board: Board, faction: Faction, tally: Tally, dice: Dice) -> None:
        self.board, self.faction, self.tally = board, faction, tally
        self._lot = dice.lot(faction.id, "autopilot", tally.taken)

    def upscale(self) -> Choice | None:
        if peaks(self.faction.stats) < 2 or actions.bar(self.board, self.faction, _UPSCALE, self.tally):
            return None
        return Choice(_UPSCALE, "two of its stats are at 5")

    def shore_up(self) -> Choice | None:
        for stat in self._failing():
            if growth := self._best_growth(stat):
                why = "one more loss of Size would end it" if stat is SIZE else f"it has no {LABELS[stat]}"
                return self._needed(*growth, why)
        return None

    def hide(self) -> Choice | None:
        """With its last action, if it is still about to fail and a rival can get at it."""
        board, faction = self.board, self.faction
        if self.tally.left > 1 or not faction.stats.secrets or is_hiding(faction, board.turn):
            return None
        if not (self.tally.grudges or faction.attacked_by) or not any(self._failing()):
            return None
        return Choice(_HIDE, "it is under attack and close to failing")

    def attack_once(self) -> Choice | None:
        if self.tally.attacked:
            return None
        return self._attack(self.board.rivals(self.faction.id), EVEN, "is its rival")

    def strike_back(self) -> Choice | None:
        if self.tally.attacked:
            return None
        return self._attack([*self.faction.attacked_by, *self.tally.grudges], EVEN, "attacked it")

    def wage_war(self) -> Choice | None:
        return self._attack(self.board.rivals(self.faction.id), ONE_IN_THREE, "is its enemy", mercy=False)

    def fortify(self) -> Choice | None:
        for stat in sorted((MIGHT, SIZE), key=lambda stat: self.board.value(self.faction, stat)):
            if growth := self._best_growth(stat):
                return Choice(growth[0], "in defence, Might and Size come first")
        return None

    def grow(self) -> Choice | None:
        faction = self.faction
        typical = {stat: type_ for type_ in faction.types for stat in TYPICAL.get(fold(type_), ())}
        options = []
        for stat in Stat:
            if growth := self._best_growth(stat):
                order, ways = growth
                if self._completes_upscale(stat):
                    return self._needed(order, ways, f"{LABELS[stat]} at 5 would let it upscale")
                appeal = (ways + 12) * (1.6 if stat in typical else 1.3 if stat is SIZE else 1)
                options.append((appeal * self._whim(), stat, order))
        if not options:
            return None
        _, stat, order = max(options)
        if stat in typical:
            return Choice(order, f"{typical[stat]} factions prize {LABELS[stat]}")
        return Choice(order, _GROWTH_REASONS[stat])

    def _whim(self) -> float:
        """A factor from 1 to 1.5, so that like factions do not play alike."""
        self._lot, drawn = divmod(self._lot, 8)
        return 1 + drawn / 14

    def _failing(self) -> Iterator[Stat]:
        for stat in OPEN_STATS:
            held = self.board.held(self.faction, stat)
            if held is not None and held <= (stat is SIZE):
                yield stat

    def _completes_upscale(self, stat: Stat) -> bool:
        faction = self.faction
        free = faction.parts is None and faction.id not in self.board.whole_of and faction.tier < TOP_TIER
        return free and faction.stats[stat] == TOP_STAT - 1 and peaks(faction.stats) == 1

    def _ways(self, order: Order) -> int:
        """0 if the order is illegal."""
        if actions.bar(self.board, self.faction, order, self.tally):
            return 0
        odds = actions.odds(self.board, self.faction, order)
        return odds.ways if odds else 0

    def _best_growth(self, stat: Stat) -> tuple[Order, int] | None:
        if stat in self.tally.raised:
            return None
        best = None
        for order in _RAISERS[stat]:
            ways = self._ways(order)
            if ways and (best is None or ways + (self._lot & 1) > best[1]):
                best = order, ways
        return best

    def _needed(self, order: Order, ways: int, why: str) -> Choice:
        """A growth that it needs: at poor odds it spends a Secret, unless an upscale rests on those."""
        secrets = self.faction.stats.secrets
        counted_on = order.stat is SECRETS or (
            secrets == TOP_STAT and self._completes_upscale(order.stat or SECRETS)
        )
        if ways > POOR or not secrets or counted_on:
            return Choice(order, why)
        sure = Order(order.action, stat=order.stat, spend_secret=True)
        return Choice(sure, f"{why}, and a roll had only {percent(ways)}")

    def _attack(self, foes: list[int], least: int, why: str, mercy: bool = True) -> Choice | None:
        board = self.board
        best: tuple[float, Order, int, str] | None = None
        for foe in map(board.factions.__getitem__, foes):
            if foe.id in self.tally.attacked or (mercy and foe.spared_until >= board.turn):
                continue
            held = {stat: board.held(foe, stat) for stat in OPEN_STATS}
            empty = sum(value == 0 for value in held.values())
            for action, stat in actions.ATTACKS:
                last = (held[stat] or 0) <= 1
                if mercy and stat is SIZE and last and all(held[s] != 0 for s in OPEN_STATS[1:]):
                    continue
                order = Order(action, foe.id, stat)
                if (ways := self._ways(order)) < least:
                    continue
                harm, aim = _harm(stat, last, empty)
                score = ways * harm * self._whim()
                if best is None or score > best[0]:
                    best = score, order, ways, f"{foe.name} {why}{aim}"
        return best and Choice(best[1], best[3])


_GROWTH_REASONS = {
    SIZE: "more people mean more actions",
    MIGHT: "Might keeps it safe",
    INFLUENCE: "Influence brings recruits",
    ASSETS: "Assets pay for the rest",
    SECRETS: "a Secret buys a sure thing later",
}


def _harm(stat: Stat, last: bool, empty: int) -> tuple[float, str]:
    """How much a hit on this stat is worth, and what to say of it."""
    if not last:
        return 1, ""
    if stat is SIZE:
        return 3, ", and this would finish it"
    if empty:
        return 2.5, ", and this would force a downsize"
    return 1.3, f", and down to its last {LABELS[stat]}"


_AIMS: dict[Stance, tuple[Callable[[_Mind], Choice | None], ...]] = {
    Stance.BALANCED: (_Mind.upscale, _Mind.shore_up, _Mind.hide, _Mind.attack_once, _Mind.grow),
    Stance.GROW: (_Mind.upscale, _Mind.shore_up, _Mind.hide, _Mind.grow),
    Stance.DEFEND: (_Mind.upscale, _Mind.fortify, _Mind.shore_up, _Mind.hide, _Mind.strike_back, _Mind.grow),
    Stance.WAR: (_Mind.wage_war, _Mind.upscale, _Mind.shore_up, _Mind.grow),
    Stance.MANUAL: (),
}


def choose(board: Board, faction: Faction, tally: Tally, dice: Dice) -> Choice | None:
    """A legal order with its reason, or None to rest."""
    mind = _Mind(board, faction, tally, dice)
    return next((choice for aim in _AIMS[faction.stance] if (choice := aim(mind))), None)
