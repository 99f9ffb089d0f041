"""Rows and columns, whether from text or from a workbook: finding the header, and the factions under it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from bot.files.lists.records import Listing, Record, bare, field_of, limited
from bot.files.lists.values import is_empty
from bot.rules import limits
from bot.rules.errors import Refused

Row = tuple[int, Sequence[object]]  # its number in the spreadsheet, and its cells
COLUMNS = 16_384  # as many as a spreadsheet has
_ROWS_ABOVE_HEADER = 30
_SUMS = ("total", "totals", "grandtotal")
_ROWS_WITHOUT_A_NAME = 5000


@dataclass(frozen=True)
class Table:
    header: Sequence[object]
    rows: Iterator[Row]  # those below it

    @property
    def fit(self) -> tuple[int, int]:
        """How well this reading of a file works: the fields it finds, then the columns."""
        return len(_fields(self.header)), len(self.header)


def no_header() -> Refused:
    return Refused(
        "That list has no header row with a name column; add a first row that names the columns in their "
        "order, such as: name,type,tier,stable,status,goal"
    )


def find(rows: Iterable[Row]) -> Table | None:
    """The header is the early row with a name column that names the most fields: a title may name one."""
    filled = (row for row in rows if not all(map(is_empty, row[1])))
    early = list(islice(filled, _ROWS_ABOVE_HEADER))
    scores = [
        (len(found), len(cells) - sum(map(is_empty, cells)))
        if "name" in (found := _fields(cells))
        else (0, 0)
        for _, cells in early
    ]
    if not any(fields for fields, _ in scores):
        return None
    place = scores.index(max(scores))
    return Table(early[place][1], chain(early[place + 1 :], filled))


def listing(table: Table) -> Listing:
    labels = [_label(table.header, column) for column in range(len(table.header))]
    names = [column for column, label in enumerate(labels) if field_of(label) == "name"]
    skipped: list[str] = []

    def records() -> Iterator[Record]:
        for number, cells in table.rows:
            if tuple(cells) == tuple(table.header):
                continue
            name = next((cells[c] for c in names if c < len(cells) and not is_empty(cells[c])), None)
            if isinstance(name, str) and bare(name) in _SUMS:
                skipped.append(f"row {number} (a total)")
            elif name is not None:
                filled = (
                    (_label(table.header, c), cell) for c, cell in enumerate(cells) if not is_empty(cell)
                )
                yield Record(f"row {number}", tuple(filled))
            elif len(skipped) < _ROWS_WITHOUT_A_NAME:
                skipped.append(f"row {number} (no name)")
            else:
                raise Refused(f"Over {len(skipped):,} rows of that list have text but no name; remove them.")

    return Listing(limited(records()), tuple(skipped))


def _fields(cells: Sequence[object]) -> set[str]:
    return {field for cell in cells if cell and isinstance(cell, str) and (field := field_of(cell))}


def _label(header: Sequence[object], column: int) -> str:
    if column < len(header) and not is_empty(header[column]):
        return str(header[column])[: limits.NAME]
    return f"Column {column + 1}"
