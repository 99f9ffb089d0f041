"""Zip archives: a large export, and the shell of a workbook."""

import io
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO

from bot.rules import limits
from bot.rules.errors import Refused

SIGNATURE = b"PK\x03\x04"
_MEMBERS = 5000
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, ValueError, RuntimeError)


def too_large() -> Refused:
    return Refused(
        f"That file unpacks to more than the limit of {limits.UNPACKED_BYTES >> 20} MiB; "
        "save the factions alone as CSV or JSON."
    )


@contextmanager
def opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    """Damage shows only as members are read, so it is turned into a refusal all through the block."""
    if data.count(b"PK\x01\x02") > _MEMBERS:
        raise Refused("That archive holds too many files; upload the campaign file or the list itself.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # The other methods unpack without bound, whatever size the archive declares.
            if any(
                m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in archive.infolist()
            ):
                raise Refused(
                    "That archive is packed in an unusual way; unpack it and upload the file itself."
                )
            yield archive
    except _DAMAGE:
        raise Refused(
            "That archive or workbook is damaged or has a password; save it again without one."
        ) from None


def only_json(archive: zipfile.ZipFile) -> Callable[[], IO[bytes]]:
    """What opens the archive's one JSON file."""
    if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
        raise too_large()
    names = [n for n in archive.namelist() if n.lower().endswith(".json") and not n.startswith("__MACOSX/")]
    if len(names) != 1:
        raise Refused(
            "That archive is neither an xlsx workbook nor one zipped JSON file; upload the list itself, "
            "as CSV, xlsx or JSON."
        )
    return lambda: archive.open(names[0])


def zipped(name: str, data: bytes) -> bytes:
    """The same data always gives the same archive."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
