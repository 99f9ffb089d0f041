"""JSON, held to its limits before any of it is built in memory."""

import codecs
import io
import json
import re
from collections import Counter
from collections.abc import Callable
from typing import IO, Any, NoReturn

import ijson

from bot.rules import limits
from bot.rules.errors import Refused
from bot.rules.text import clipped, tidy

DEPTH = 32
_TOKENS = 400_000  # outside the history and the chronicle; the fullest campaign has about half as many
_BYTES_PER_TOKEN = 5  # inside them
_OPENING = re.compile(r'\{\s*["}]|\[\s*[{\["\]]')
_SPACE = re.compile(r"\s*")


def looks_like_json(start: str) -> bool:
    return _OPENING.match(start) is not None


def stream(text: str) -> IO[bytes]:
    return io.BytesIO(text.encode(errors="replace"))


def parse(open_: Callable[[], IO[bytes]]) -> list[object]:
    """The file's JSON values: one, or one a line."""
    with open_() as source:
        whole = _survey(source)
    with open_() as source:
        # Past a fault nothing was surveyed, so no more is read than it takes to say where the fault is.
        text = source.read(limits.UNPACKED_BYTES if whole is None else whole).decode("utf-8-sig", "replace")
    decoder = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_constant)
    values: list[object] = []
    at = 0
    try:
        while (at := _after_space(text, at)) < len(text) or not values:
            value, at = decoder.raw_decode(text, at)
            values.append(value)
    except json.JSONDecodeError as error:
        cause = f" at line {error.lineno}, column {error.colno} ({error.msg.removesuffix(' at').lower()})"
    except (ValueError, RecursionError):
        cause = ""
    else:
        if whole is None:
            return values
        cause = ""
    raise Refused(f"That file is not valid JSON{cause}; mend it, or export it again.")


def _after_space(text: str, at: int) -> int:
    match = _SPACE.match(text, at)
    return match.end() if match else at


def _survey(source: IO[bytes]) -> int | None:
    """Refuse what is too deep or too much. If the JSON is broken, say how many bytes were read until then."""
    if source.read(3) != codecs.BOM_UTF8:
        source.seek(0)
    depth, section, counts = 0, "", Counter[str]()
    try:
        for event, value in ijson.basic_parse(source, multiple_values=True, use_float=True):
            if event in ("start_map", "start_array"):
                depth += 1
                if depth > DEPTH:
                    raise Refused(
                        f"That file is nested more than {DEPTH} levels deep; export the factions alone."
                    )
            elif event in ("end_map", "end_array"):
                depth -= 1
                continue
            elif depth == 1 and event == "map_key":
                section = "past" if value in ("history", "chronicle") else ""
            counts[section] += 1
            if counts[section] > _TOKENS and (
                not section
                or (counts[section] % 4096 == 0 and counts[section] * _BYTES_PER_TOKEN > source.tell())
            ):
                raise Refused(
                    f"That file holds far more than a campaign can ({limits.FACTIONS} factions at most); "
                    "keep only the factions that you need in it."
                )
    except (ijson.JSONError, UnicodeError):
        return source.tell()
    return None


def _constant(name: str) -> NoReturn:
    raise Refused(f"That file holds {name}, which is not valid JSON; write a number or null in its place.")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON keeps only the last of two equal keys, which would lose a faction or a field unseen."""
    made = dict(pairs)
    if len(made) < len(pairs):
        places: dict[str, int] = {}
        for place, (key, value) in enumerate(pairs, 1):
            if (first := places.setdefault(key, place)) != place and value != pairs[first - 1][1]:
                raise Refused(
                    f"Entries {first} and {place} of a JSON object have the same name; rename or remove one.",
                    f"Both are called {clipped(tidy(key[:200]), limits.NAME)}.",
                )
    return made
