"""Logs that hold ids and never text.

The bot's own loggers are trusted to pass ids. Whatever else reaches the log may quote a campaign, a
token or a payload: exception messages, warnings, and the values that libraries put in their lines.
Those are left out, and what remains says where the trouble was and of what kind.
"""

import logging
import re
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Iterator
from contextlib import suppress

log = logging.getLogger(__name__)

_PLAIN_WORDS = re.compile(r"[\w ,.-]*")
# Where Discord, the databases and the system keep the code of an error.
_CODES = ("status", "code", "errno", "sqlite_errorname", "sqlstate")


def configure(level: str) -> None:
    """`level` is for the bot's own loggers. Libraries never log below WARNING, where payloads are."""
    handler = logging.StreamHandler()
    handler.setFormatter(SafeFormatter())
    logging.raiseExceptions = False  # its report of a line that it could not write quotes the arguments
    logging.basicConfig(level=max(logging.WARNING, getattr(logging, level)), handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
    sys.excepthook = lambda _kind, error, _trace: log.critical("Stopped by an error", exc_info=error)
    sys.unraisablehook = lambda event: log.error("An error while cleaning up", exc_info=event.exc_value)
    threading.excepthook = lambda event: log.error("An error in a thread", exc_info=event.exc_value)
    warnings.showwarning = lambda _text, category, filename, lineno, *_: log.warning(
        "%s at %s:%d", category.__name__, filename, lineno
    )


def describe(error: BaseException) -> str:
    """The kind of an error and its codes, such as "Forbidden (status 403, code 50013)"."""
    source = getattr(error, "orig", None) or error
    codes = [
        f"{name} {code}" for name in _CODES if isinstance(code := getattr(source, name, None), int | str)
    ]
    return type(error).__name__ + (f" ({', '.join(codes)})" if codes else "")


class SafeFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        moment = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))
        lines = [f"{moment} {record.levelname} {record.name}: {_message(record)}"]
        if record.exc_info and record.exc_info[1]:
            lines += _trace(record.exc_info[1], set())
        return "\n".join(lines)


def _message(record: logging.LogRecord) -> str:
    ours = record.name.partition(".")[0] == "bot"
    template = describe(record.msg) if isinstance(record.msg, BaseException) else str(record.msg)
    if record.args and isinstance(record.args, tuple):
        with suppress(TypeError):
            return template % tuple(_value(value, ours) for value in record.args)
    # With no arguments, a library may have put its values in the line already. They follow its first words.
    return template if ours or not (words := _PLAIN_WORDS.match(template)) else words[0].strip()


def _value(value: object, ours: bool) -> object:
    if isinstance(value, BaseException):
        return describe(value)
    return value if ours or isinstance(value, int | float | None) else "…"


def _trace(error: BaseException, seen: set[int]) -> Iterator[str]:
    seen.add(id(error))
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    for earlier in (cause, *(error.exceptions if isinstance(error, BaseExceptionGroup) else ())):
        if earlier and id(earlier) not in seen:
            yield from _trace(earlier, seen)
            yield "which led to:"
    yield from (frame.rstrip() for frame in traceback.format_tb(error.__traceback__))
    yield describe(error)
