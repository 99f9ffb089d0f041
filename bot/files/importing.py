"""From an uploaded file to the campaign as it would be after the import."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePath

import chardet

from bot.files import documents, loading, packed
from bot.files.campaign import Archive
from bot.files.lists import delimited, foundry, objects, workbook
from bot.files.lists.merge import merged
from bot.files.lists.records import Listing
from bot.rules import limits
from bot.rules.errors import Refused
from bot.rules.game import Game

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251", "cp932")


@dataclass(frozen=True)
class Imported:
    archive: Archive
    warnings: tuple[str, ...]
    replaces: bool  # a campaign file, and not a list that is merged


def check_size(size: int) -> None:
    if size > limits.UPLOAD_BYTES:
        raise Refused(
            f"That file is over the limit of {limits.UPLOAD_BYTES >> 20} MiB; zip a campaign file, or take "
            "the pictures and other sheets out of a workbook."
        )


def read(filename: str, data: bytes, into: Game) -> Imported:
    """What a file is, its content says; its name only makes a refusal more to the point."""
    check_size(len(data))
    if data.startswith(packed.SIGNATURE):
        with packed.opened(data) as archive:
            if workbook.is_workbook(archive):
                return _list(workbook.read(archive), into)
            return _json(documents.parse(packed.only_json(archive)), into)
    text = _unfenced(_decoded(data))
    start = text.lstrip()[:80]
    if not start:
        raise Refused("That file is empty; save it again with the factions in it.")
    if PurePath(filename).suffix.lower() in (".json", ".db") or documents.looks_like_json(start):
        return _json(documents.parse(lambda: documents.stream(text)), into)
    return _list(delimited.read(text), into)


def _decoded(data: bytes) -> str:
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    try:
        if encoding:
            return data.decode(encoding)
    except UnicodeError:
        pass
    raise Refused(
        "That file is neither text nor xlsx, or it has a password; save it as CSV UTF-8, xlsx or JSON."
    )


def _unfenced(text: str) -> str:
    """A list copied from a chat comes between two lines of backticks."""
    return text.partition("\n")[2].rstrip().removesuffix("```") if text.startswith("```") else text


def _json(values: Iterable[object], into: Game) -> Imported:
    first, *more = values
    if not more and isinstance(first, dict) and loading.is_campaign(first):
        return Imported(*loading.load(first, into), replaces=True)
    document = [first, *more] if more else first
    return _list(foundry.read(document) if foundry.is_foundry(document) else objects.read(document), into)


def _list(listing: Listing, into: Game) -> Imported:
    game, warnings = merged(listing, into)
    return Imported(Archive(game), warnings, replaces=False)
