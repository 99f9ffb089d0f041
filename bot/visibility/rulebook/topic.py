"""A page of the rulebook, and the marks on what is ours and not the game's."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Topic:
    key: str
    title: str
    paragraphs: tuple[str, ...]  # Discord markdown, with no user's text in it


def topic(key: str, title: str, *paragraphs: str) -> Topic:
    return Topic(key, title, paragraphs)


def ruling(text: str) -> str:
    return f"> **Our ruling.** {text}"


def departure(text: str) -> str:
    return f"> **Our departure.** {text}"


def bullets(lead: str, *items: str) -> str:
    return "\n".join((lead, *(f"- {item}" for item in items)))
