"""A GM's edits to the news: a headline, and lines reworded, dropped or added."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from bot.visibility.chronicle import Entry, Line


@dataclass(frozen=True, slots=True)
class Draft:
    """What the GM has done to the next turn in its preview."""

    rerolls: int = 0
    headline: str = ""
    reworded: Mapping[int, str] = field(default_factory=dict)  # by `Line.key`; "" drops the line
    added: tuple[str, ...] = ()

    def applied(self, entry: Entry) -> Entry:
        """An edit holds as long as its line would still be told in the same words."""
        edited = ((line, self.reworded.get(line.key, line.text)) for line in entry.lines)
        lines = (*reworded(edited), *map(Line, self.added))
        return replace(entry, lines=lines, headline=self.headline)

    def lost_on(self, entry: Entry) -> int:
        """How many edits have no line left to apply to."""
        return len(self.reworded.keys() - {line.key for line in entry.lines})


def reworded(edited: Iterable[tuple[Line, str]]) -> tuple[Line, ...]:
    return tuple(line if text == line.text else replace(line, text=text) for line, text in edited if text)
