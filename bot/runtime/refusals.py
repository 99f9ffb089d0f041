"""What Discord's errors mean for a message."""

from enum import Enum, auto

import discord

MISSING_PERMISSIONS, ARCHIVED = 50013, 50083
_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE, _DMS_TOO_FAST = 10003, 10008, 40003
_REJECTED = (40005, 50035, 200000, 200001)  # too large, a bad body, AutoMod
_BAN_SECONDS = 60


class Meaning(Enum):
    ARRIVED = auto()  # on an earlier try with the same nonce, and has been deleted since
    PASSING = auto()  # the same may work later
    REJECTED = auto()  # the same would fail anywhere, for ever
    GONE = auto()  # the channel
    BARRED = auto()  # until someone changes something there; an unknown refusal counts as this


def meaning(error: Exception) -> Meaning:
    if not isinstance(error, discord.HTTPException):
        return Meaning.PASSING
    if error.status >= 500 or error.status in (401, 408, 429) or error.code == _DMS_TOO_FAST:
        return Meaning.PASSING
    if error.code in _REJECTED or error.status == 413:
        return Meaning.REJECTED
    return {_UNKNOWN_MESSAGE: Meaning.ARRIVED, _UNKNOWN_CHANNEL: Meaning.GONE}.get(error.code, Meaning.BARRED)


def is_ban(error: Exception) -> bool:
    """A 429 from in front of Discord, which is for every request from this address."""
    return (
        isinstance(error, discord.HTTPException)
        and error.status == 429
        and "Via" not in error.response.headers
    )


def asked_wait(error: Exception) -> float:
    """The seconds that a 429 asks for, which the library did not wait out itself."""
    if isinstance(error, discord.RateLimited):
        return error.retry_after
    if isinstance(error, discord.HTTPException) and error.status == 429:
        return float(error.response.headers.get("Retry-After", _BAN_SECONDS))
    return 0
