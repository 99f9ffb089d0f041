"""The guided tours. Their steps are lines that a user could type at the demo's prompt."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Step:
    line: str
    answers: tuple[str, ...] = ()  # for the first fields of the form that it opens


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    words: str
    seat: str
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Tour:
    """A sample campaign, which is created and imported unseen in a channel of its own."""

    name: str
    ruleset: str
    file: str
    channel: str
    seed: str
    chapters: tuple[Chapter, ...]

    @property
    def setup(self) -> tuple[str, ...]:
        create = f"/campaign create name:{self.name} ruleset:{self.ruleset}"
        return self.channel, "gm", create, f"/campaign import file:{self.file}", "press Import"


def _chapter(title: str, words: str, seat: str, *steps: str | Step) -> Chapter:
    return Chapter(title, words, seat, tuple(Step(step) if isinstance(step, str) else step for step in steps))


GOALS = Tour(
    "Brinehollow",
    "goals",
    "brinehollow.json",
    "#table",
    "brine",
    (
        _chapter(
            "Brinehollow",
            "A harbour town on the goals ruleset. Gwen, the GM, has five factions, and Pip knows of four.",
            "player",
            "/factions",
        ),
        _chapter(
            "A turn",
            "The table gets the news. The rolls, and the faction nobody has heard of, go to Gwen alone.",
            "gm",
            "/turn run",
        ),
        _chapter(
            "The party takes a hand",
            "A card shows what the party knows, and its buttons start a thread.",
            "player",
            "/faction name:societe des marais",
            Step("press Help", ("Break the dredgers' sluice",)),
        ),
        _chapter(
            "After game night",
            "Gwen sets a schedule once. From then on a few taps in her DM wrap up each session.",
            "gm",
            "/turn schedule day:Friday time:7:30pm timezone:London",
            "/gm home",
            "press Wrap up session",
            "pick aided: Marais",
            "press Continue",
            "pick Mark: sluice",
        ),
        _chapter(
            "The preview",
            "A day before the turn, Gwen sees both reports, and may reroll, edit, hold or publish.",
            "gm",
            "wait 20 hours",
            "press Publish",
        ),
    ),
)

POWER = Tour(
    "Three Crowns",
    "power",
    "three-crowns.json",
    "#crowns",
    "crowns",
    (
        _chapter(
            "Three Crowns",
            "In #crowns Gwen runs the power ruleset, where factions have stats and act on each other.",
            "player",
            "/factions",
        ),
        _chapter(
            "An order",
            "Gwen gives one order from her DM, and gets its odds.",
            "gm",
            "/gm show faction:Pike Wardens",
            "press Orders",
            "pick whom: Reavers",
            "pick attack: Battle",
        ),
        _chapter(
            "A turn of power",
            "Autopilot plays the rest, and tells Gwen why. The table learns only what it could see.",
            "gm",
            "/turn run",
        ),
        _chapter(
            "What the party knows",
            "The party has taken the measure of the Wardens, so their card has numbers.",
            "player",
            "/faction name:Pike Wardens",
        ),
    ),
)

YOUR_TURN = _chapter(
    "Your turn", "You are Gwen. From Home, a whole campaign can be run by buttons.", "gm", "/gm home"
)
