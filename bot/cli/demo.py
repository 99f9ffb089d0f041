"""`factotum demo`."""

import sys
from importlib.util import find_spec
from typing import Annotated, Literal

import typer

from bot.cli.host import fail


def demo(
    ruleset: Annotated[
        Literal["goals", "power"] | None,
        typer.Option(help="Only Brinehollow (goals), or only Three Crowns (power)."),
    ] = None,
    interactive: Annotated[
        bool | None,
        typer.Option(
            help="Take commands after the tour. By default, only at a terminal.", show_default=False
        ),
    ] = None,
) -> None:
    """Play two sample campaigns on an offline Discord. It needs no token, and keeps nothing."""
    if find_spec("simcord") is None:
        fail('The demo needs the demo extra. In the checkout, run make demo, or: pip install ".[demo]"')
    from bot.demo import tours
    from bot.demo.play import play

    at_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    chosen = [tour for tour in (tours.GOALS, tours.POWER) if ruleset in (None, tour.ruleset)]
    play(chosen, interactive=at_terminal if interactive is None else interactive)
