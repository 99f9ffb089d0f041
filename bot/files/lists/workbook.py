"""xlsx workbooks: the first sheet with a name column."""

import io
import re
import warnings
import zipfile
from array import array
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.reader.strings import read_string_table
from openpyxl.utils.escape import unescape

from bot.files import packed
from bot.files.lists import table
from bot.files.lists.records import Listing
from bot.rules import limits
from bot.rules.errors import Refused

_ROWS = 1_048_576  # as many as a sheet has
_CHUNK = 1 << 15
_EMPTY_ROW_BYTES = 200 * _ROWS  # formatted but empty rows do not count toward the unpacked limit
_LOADED_WHOLE = ("styles.xml", "workbook.xml")
_TAGS = 100_000  # in those parts
_TEXT = re.compile(rb"<(?:\w+:)?si[ />]")

# They tell of drawings and other features that a list has no use for, and may quote a cell.
warnings.filterwarnings("ignore", module="openpyxl")


class _Texts:
    """The texts that all sheets share. Each is parsed when a cell asks, so other sheets cost little."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._xml = bytearray()
        for name in islice(filter(_is_texts, archive.namelist()), 1):
            with archive.open(name) as part:
                while chunk := part.read(_CHUNK):  # in one read it would take twice its size
                    self._xml += chunk
        self._edges = array("L", (match.start() for match in _TEXT.finditer(self._xml)))
        self._edges.append(max(0, self._xml.rfind(b"</")))
        self._parsed: dict[int, str] = {}

    def __getitem__(self, number: int) -> str:
        if number not in self._parsed:
            xml, edges = self._xml, self._edges
            alone = xml[: edges[0]] + xml[edges[number] : edges[number + 1]] + xml[edges[-1] :]
            self._parsed[number] = unescape(read_string_table(io.BytesIO(alone))[0])
        return self._parsed[number]


class _Reader(ExcelReader):
    def __init__(self, file: IO[bytes], texts: _Texts) -> None:
        super().__init__(file, read_only=True, data_only=True, keep_links=False)
        self.shared_strings = texts  # type: ignore[assignment]

    def read_strings(self) -> None:
        """They are read on demand."""


def read(archive: zipfile.ZipFile) -> Listing:
    slim = _slimmed(archive)
    try:
        reader = _Reader(slim, _Texts(archive))
        reader.read()
        found = next(filter(None, (table.find(_rows(sheet)) for sheet in reader.wb.worksheets)), None)
        if found is None:
            raise table.no_header()
        return table.listing(found)
    except Refused:
        raise
    except Exception:  # openpyxl has no error type of its own for a part that it cannot read
        raise Refused("That file cannot be read as a workbook; save it again as xlsx or as CSV.") from None


def _rows(sheet: Any) -> Iterator[table.Row]:
    sheet.reset_dimensions()  # programs often declare the wrong size
    for number, cells in enumerate(islice(sheet.iter_rows(values_only=True), _ROWS), 1):
        if cells and cells.count(None) < len(cells):
            yield number, cells


def _slimmed(archive: zipfile.ZipFile) -> IO[bytes]:
    """The workbook within its limits and without its runs of empty rows, which cost openpyxl seconds."""
    members = {member.filename: member for member in archive.infolist()}
    room = limits.UNPACKED_BYTES - sum(m.file_size for name, m in members.items() if not _is_sheet(name))
    if (
        room < 0
        or sum(m.file_size for name, m in members.items() if _is_sheet(name)) > room + _EMPTY_ROW_BYTES
    ):
        raise packed.too_large()
    buffer, tags = io.BytesIO(), 0
    with zipfile.ZipFile(buffer, "w") as slim:
        for name, member in members.items():
            if _is_texts(name):
                continue
            with archive.open(member) as source, slim.open(name, "w") as target:
                for piece in _pieces(source):
                    room -= len(piece) if _is_sheet(name) else 0
                    tags += piece.count(b"<") if name.endswith(_LOADED_WHOLE) else 0
                    if room < 0:
                        raise packed.too_large()
                    if tags > _TAGS:
                        raise Refused(
                            "That workbook has too many cell styles or named ranges to read; save the sheet "
                            "of factions alone, as CSV."
                        )
                    # openpyxl reads a whole sheet just to open it, unless it declares some size.
                    target.write(piece.replace(b"<sheetData>", b'<dimension ref="A1"/><sheetData>'))
    return buffer


def _is_sheet(name: str) -> bool:
    return name.startswith("xl/worksheets/")


def _is_texts(name: str) -> bool:
    return name.lower().endswith("sharedstrings.xml")


def _pieces(source: IO[bytes]) -> Iterator[bytes]:
    """A part in pieces, but for those that are whole rows without a value."""
    held = b""
    while chunk := source.read(_CHUNK):
        piece, row, rest = (held + chunk).rpartition(b"<row ")
        if not piece:
            piece, held = row + rest, b""
        else:
            held = row + rest
            if piece.startswith(b"<row ") and not any(
                t in piece for t in (b"</v>", b"</is>", b"</sheetData>")
            ):
                continue
        yield piece
    yield held
