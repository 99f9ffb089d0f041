"""Turns a faction's course into the strips of its chart, and into a line of text."""

from collections.abc import Container, Sequence

from bot.rules.power.roster import TOP_STAT
from bot.rules.terms import OPEN_STATS, TOP_TIER
from bot.rules.text import signed
from bot.ui.pictures.specs import Reading, Strip
from bot.visibility.views import CoursePoint

_TOP_STATUS = 3
_BLOCKS = "▁▂▃▄▅▆▇█"


def strips(
    points: Sequence[CoursePoint],
    numerals: Sequence[str],
    status_word: str,
    unknown: Container[int] = (),
    unmeasured: Container[int] = (),
) -> tuple[Strip, ...]:
    """`unknown` and `unmeasured` are the turns on which players could not see it, or not its numbers."""
    tiers = (Reading(p.tier, numerals[p.tier], TOP_TIER, p.turn in unknown) for p in points)
    statuses = (Reading(p.status, signed(p.status), _TOP_STATUS, p.turn in unknown) for p in points)
    boxes = (
        Reading(t.marked, f"{t.marked}/{t.length}", t.length, p.turn in unmeasured)
        if (t := p.track)
        else None
        for p in points
    )
    found = [Strip("Tier", tuple(tiers)), Strip("Goal", tuple(boxes))]
    for index, stat in enumerate(OPEN_STATS):
        values = (
            Reading(p.stats[index], str(p.stats[index]), TOP_STAT, p.turn in unmeasured) if p.stats else None
            for p in points
        )
        found.append(Strip(stat.title(), tuple(values)))
    found.append(Strip(status_word, tuple(statuses), signed=True))
    return tuple(strip for strip in found if any(strip.readings))


def summary(points: Sequence[CoursePoint], numerals: Sequence[str], status_word: str) -> str:
    """What changed between the first turn and the last. It is on every card, so it builds no chart."""
    first, last = points[0], points[-1]
    pairs = [("Tier", numerals[first.tier], numerals[last.tier])]
    if measured := [point.stats for point in points if point.stats]:
        pairs += zip(map(str.title, OPEN_STATS), map(str, measured[0]), map(str, measured[-1]), strict=True)
    pairs.append((status_word, signed(first.status), signed(last.status)))
    changes = [f"{label} {old} → {new}" for label, old, new in pairs if old != new]
    tracks = [point.track for point in points if point.track]
    if len(set(tracks)) > 1:
        changes.append("Goal " + "".join(_BLOCKS[len(_BLOCKS) * t.marked // (t.length + 1)] for t in tracks))
    return f"📈 Since turn {first.turn}: {' · '.join(changes) or 'it stands where it stood'}"
