"""Discord's messages, drawn in a terminal."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime

from rich import box
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.rule import Rule
from rich.text import Text

from bot.demo.server import Payload, Seen, Server
from bot.demo.typed import options_of
from bot.rules.text import counted

WIDTH = 100

_TOKEN = re.compile(r"(\\[^\w\s]|\\_|`[^`]+`|<t:\d+:\w>|<(?:#|@&?)\d+>|\*\*|__|~~|\*)")
_MARKS = {"**": "bold", "*": "italic", "__": "underline", "~~": "strike"}
_OPENINGS = {
    "### ": ("", "bold"),
    "## ": ("", "bold underline"),
    "-# ": ("", "dim"),
    "> ": ("▎ ", ""),
    "- ": ("• ", ""),
}
_BUTTONS = {1: "white on #5865f2", 2: "white on #4e5058", 3: "white on #248046", 4: "white on #da373c"}


class Screen:
    def __init__(self, console: Console, server: Server) -> None:
        self._console, self._server = console, server

    def chapter(self, title: str, words: str) -> None:
        self._console.print("", Rule(Text(title, "bold"), style="dim"), Text(words), sep="\n")

    def said(self, who: str, line: str) -> None:
        self._console.print(Text.assemble("\n", (f"{who}> ", "bold cyan"), line))

    def note(self, words: str, style: str = "") -> None:
        self._console.print(Text(words, style))

    def show(self, seen: Seen, files: Iterable[str]) -> None:
        """The channel is on the left, and what one person alone can read is set in from it."""
        channel = f"#{seen.message.channel}"
        if seen.reader is None:
            title, colour, indent = f"{channel} · everyone sees this", "#c9a227", 0
        elif seen.in_dm:
            title, colour, indent = f"DM to {seen.reader.name}", "#9575cd", 8
        else:
            title, colour, indent = f"{channel} · only {seen.reader.name} sees this", "#5b8db8", 4
        parts: list[RenderableType] = [*self._words(seen), *(Text(file, "dim") for file in files)]
        if seen.rows:
            parts += [Text(), *map(_controls, seen.rows)]
        panel = Panel(Group(*parts), box.ROUNDED, title=Text(title), title_align="left", border_style=colour)
        self._console.print(Padding(panel, (0, 0, 0, indent), expand=False))

    def _words(self, seen: Seen) -> Iterator[Text]:
        lines = seen.message.content.splitlines()
        for embed in seen.message.embeds:
            lines += [f"### {embed.title}", *(embed.description or "").splitlines()]
            lines += [f"-# {embed.footer.text}"] if embed.footer.text else []
        names = {thing.mention: name for name, thing in self._server.mentionable.items()}
        return (formatted(line, names, self._server.env.now()) for line in lines)


def formatted(line: str, names: Mapping[str, str], now: datetime) -> Text:
    """One line of Discord's markdown."""
    opening = next((mark for mark in _OPENINGS if line.startswith(mark)), "")
    lead, style = _OPENINGS.get(opening, ("", ""))
    text, marks = Text(lead, style), set[str]()
    # Terminals disagree about the width of an emoji that has a variation selector.
    for index, piece in enumerate(_TOKEN.split(re.sub("[\ufe0f\u200b]", "", line.removeprefix(opening)))):
        if index % 2 and piece in _MARKS:
            marks ^= {_MARKS[piece]}
        elif index % 2 == 0 or piece.startswith("\\"):
            text.append(piece[index % 2 :], " ".join(marks))
        else:
            text.append(
                _time(piece, now) if piece.startswith("<t:") else names.get(piece, piece.strip("`")), "cyan"
            )
    return text


def _time(tag: str, now: datetime) -> str:
    _, seconds, style = tag.strip("<>").split(":")
    at = datetime.fromtimestamp(int(seconds), UTC)
    if style != "R":
        return f"{at.day} {at:%B %Y}" if style in "dD" else f"{at:%A} {at.day} {at:%B, %H:%M} UTC"
    hours = round(abs(at - now).total_seconds() / 3600)
    span = counted(hours, "hour") if hours < 36 else counted(round(hours / 24), "day")
    return f"in {span}" if at > now else f"{span} ago"


def _controls(row: list[Payload]) -> Text:
    if "options" in row[0]:
        options = (f"✓ {name}" if o.get("default") else name for name, o in options_of(row[0]).items())
        return Text.assemble((f"▾ {row[0]['placeholder']}: ", "bold"), (" · ".join(options), "dim"))
    return Text(" ").join(Text(f"[{button['label']}]", _BUTTONS[button["style"]]) for button in row)
