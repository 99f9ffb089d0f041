"""xlsx workbooks: the first sheet with a name column."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

import openpyxl

from bot.files import packed
from bot.files.lists import table
from bot.files.lists.records import Listing
from bot.rules import limits
from bot.rules.errors import Refused

_ROWS = 1_048_576  # as many as a sheet has
_CHUNK = 1 << 15
_EMPTY_ROW_BYTES = 200 * _ROWS  # formatted but empty rows do not count toward the unpacked limit
_LOADED_WHOLE = ("sharedStrings.xml", "styles.xml", "workbook.xml")
_TAGS = 100_000  # in those parts: about 25,000 different texts

# They tell of drawings and other features that a list has no use for, and may quote a cell.
warnings.filterwarnings("ignore", module="openpyxl")


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return "[Content_Types].xml" in archive.namelist()


def read(archive: zipfile.ZipFile) -> Listing:
    slim = _slimmed(archive)
    try:
        book = openpyxl.load_workbook(slim, read_only=True, data_only=True, keep_links=False)
        found = next(filter(None, (table.find(_rows(sheet)) for sheet in book.worksheets)), None)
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
            with archive.open(member) as source, slim.open(name, "w") as target:
                for piece in _pieces(source):
                    room -= len(piece) if _is_sheet(name) else 0
                    tags += piece.count(b"<") if name.endswith(_LOADED_WHOLE) else 0
                    if room < 0:
                        raise packed.too_large()
                    if tags > _TAGS:
                        raise Refused(
                            f"That workbook holds far more than a campaign can ({limits.FACTIONS} factions "
                            "at most); save the sheet of factions alone, as CSV."
                        )
                    # openpyxl reads a whole sheet just to open it, unless it declares some size.
                    target.write(piece.replace(b"<sheetData>", b'<dimension ref="A1"/><sheetData>'))
    return buffer


def _is_sheet(name: str) -> bool:
    return name.startswith("xl/worksheets/")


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
