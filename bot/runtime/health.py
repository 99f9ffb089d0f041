"""The pulse: a small file in which the running bot keeps saying how it is, for `factotum health`."""

import tempfile
import time
from contextlib import suppress
from pathlib import Path

from bot.rules.text import digest
from bot.settings import Settings

STALE_SECONDS = 30
_WELL = "Well: "


class Pulse:
    """One for each folder and set of shards. It is not kept with the data, whose disk may be the trouble."""

    def __init__(self, settings: Settings) -> None:
        self._file = Path(
            tempfile.gettempdir(), f"factotum-{digest(Path.cwd(), settings.own_shards):x}.health"
        )

    def beat(self, well: bool, state: str) -> None:
        with suppress(OSError):  # the pulse then goes stale, which says the same
            draft = self._file.with_suffix(".draft")
            draft.unlink(missing_ok=True)
            with draft.open("x") as file:
                file.write(f"{_WELL if well else 'Unwell: '}{state}")
            draft.replace(self._file)

    def stop(self) -> None:
        with suppress(OSError):
            self._file.unlink()

    def read(self) -> tuple[bool, str]:
        try:
            age, sentence = time.time() - self._file.stat().st_mtime, self._file.read_text()
        except OSError:
            return False, "No bot is running from this folder, as this user."
        if age > STALE_SECONDS:
            return False, f"The bot has shown no sign of life for {age:.0f} s."
        return sentence.startswith(_WELL), sentence
