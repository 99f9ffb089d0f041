"""From an uploaded file to the campaign as it would be after the import."""

import json
from dataclasses import dataclass

from bot.files import loading
from bot.files.campaign import Archive
from bot.rules.game import Game


@dataclass(frozen=True)
class Imported:
    archive: Archive
    warnings: tuple[str, ...]
    replaces: bool  # a campaign file, and not a list that is merged


def read(filename: str, data: bytes, into: Game) -> Imported:
    return Imported(*loading.load(json.loads(data), into), replaces=True)
