"""What the host sets, in the environment or in `.env`."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

ENV_FILE = Path(".env")


class Settings(BaseSettings):
    """Each field is the variable of the same name in capitals. An empty value counts as unset."""

    model_config = SettingsConfigDict(
        env_file=ENV_FILE,
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = None
    database_url: str = Field("sqlite:///data/factotum.db", repr=False)
    discord_api_url: str | None = Field(None, pattern=r"^https?://\S+$")
    discord_gateway_url: str | None = Field(None, pattern=r"^wss?://\S+$")
    shard_count: PositiveInt | None = None
    shard_ids: Annotated[list[NonNegativeInt] | None, NoDecode] = None
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value() if self.discord_token else ""

    @property
    def own_shards(self) -> list[int]:
        """The shards of this process. When Discord picks their number, shard 0 stands for them all."""
        return self.shard_ids or list(range(self.shard_count or 1))

    @field_validator("discord_token", mode="before")
    @classmethod
    def _as_pasted(cls, token: object) -> object:
        if not isinstance(token, str):
            return token
        token = token.removeprefix("Bot ")
        if not re.fullmatch(r"[!-~]*", token):
            raise ValueError("not a token")
        return token or None

    @field_validator("discord_api_url")
    @classmethod
    def _without_final_slash(cls, url: str | None) -> str | None:
        return url and url.rstrip("/")

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, ids: object) -> object:
        return (ids.strip("[]").replace(",", " ").split() or None) if isinstance(ids, str) else ids

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_capitals(cls, level: str) -> str:
        return level.upper()

    @field_validator("*", mode="before")  # the last in the class, so that it runs first
    @classmethod
    def _unquoted(cls, value: object) -> object:
        """`docker run --env-file` and hosts' web forms keep the quotes around a value."""
        return value.strip().strip("\"'") if isinstance(value, str) else value

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids is None:
            return self
        if self.shard_count is None:
            raise ValueError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes together")
        if max(self.shard_ids) >= self.shard_count or len(set(self.shard_ids)) < len(self.shard_ids):
            raise ValueError(f"SHARD_IDS must be different numbers from 0 to {self.shard_count - 1}")
        return self
