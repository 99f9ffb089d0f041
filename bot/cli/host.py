"""Telling the host what is wrong with their set-up, in a sentence."""

from typing import TYPE_CHECKING, NoReturn

import typer

if TYPE_CHECKING:
    from bot.settings import Settings

_FORMS = {
    "discord_token": "the token alone, as the Developer Portal shows it on the Bot page",
    "discord_api_url": "a URL such as http://127.0.0.1:8080/api/v10",
    "discord_gateway_url": "a URL such as ws://127.0.0.1:8080/gateway",
    "shard_count": "a number from 1 up",
    "shard_ids": "a list of numbers such as 0,1",
    "log_level": "DEBUG, INFO, WARNING, ERROR or CRITICAL",
}


def fail(sentence: str) -> NoReturn:
    typer.echo(sentence, err=True)
    raise typer.Exit(1)


def load_settings(**given: str) -> "Settings":
    from pydantic import ValidationError

    from bot.settings import ENV_FILE, Settings

    try:
        return Settings(**given)  # type: ignore[arg-type]
    except ValidationError as invalid:
        error = invalid.errors()[0]
        if not error["loc"]:
            fail(f"{error['ctx']['error']}.")
        name = str(error["loc"][0])
        fail(f"{name.upper()} must be {_FORMS[name]}.")
    except (OSError, UnicodeError):
        fail(f"{ENV_FILE} cannot be read. Save it as UTF-8, where this user may read it.")
