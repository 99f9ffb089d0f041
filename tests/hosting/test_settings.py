from pathlib import Path

import pytest
import typer

from bot.cli.host import load_settings
from bot.settings import Settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    return tmp_path / ".env"


def test_the_example_file_names_every_variable_and_changes_no_default(env_file):
    defaults = load_settings()
    env_file.write_text(EXAMPLE.read_text())
    assert load_settings() == defaults
    assert all(f"\n{name.upper()}=" in EXAMPLE.read_text() for name in Settings.model_fields)


@pytest.mark.parametrize(
    "line", ["DISCORD_TOKEN=a.b", '\ufeffDISCORD_TOKEN = "Bot a.b"\r', "discord_token= a.b "]
)
def test_a_token_is_read_as_people_paste_it_and_never_shown(env_file, line):
    env_file.write_text(f"{line}\nDATABASE_URL=postgres://me:a.b@db/x\n")
    assert load_settings().token == "a.b"
    assert "a.b" not in repr(load_settings())


def test_quotes_that_reach_the_environment_are_no_part_of_a_value(monkeypatch):
    values = {"DISCORD_TOKEN": "Bot a.b", "DATABASE_URL": "postgres://db/x", "LOG_LEVEL": "debug"}
    values |= {"SHARD_COUNT": "2", "SHARD_IDS": "0,1", "DISCORD_API_URL": "http://127.0.0.1/api/"}
    loaded = []
    for form in ("{}", '"{}"', " '{}'\r"):
        for name, value in values.items():
            monkeypatch.setenv(name, form.format(value))
        loaded.append(load_settings())
    assert loaded[0] == loaded[1] == loaded[2]
    assert loaded[0].token == "a.b"


@pytest.mark.parametrize("ids", ["0,2", "0, 2", "0 2", "[0, 2]"])
def test_shard_ids_are_a_list_however_it_is_typed(env_file, ids):
    env_file.write_text(f"SHARD_COUNT=3\nSHARD_IDS={ids}\n")
    assert load_settings().own_shards == [0, 2]


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        ("LOG_LEVEL=loud", "LOG_LEVEL must be DEBUG, INFO"),
        ("SHARD_COUNT=0", "SHARD_COUNT must be a number from 1 up"),
        ("SHARD_IDS=1", "SHARD_IDS needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "from 0 to 1"),
        ("SHARD_COUNT=2\nSHARD_IDS=one", "SHARD_IDS must be a list"),
        ("DISCORD_API_URL=127.0.0.1:8080", "DISCORD_API_URL must be a URL"),
        ("DISCORD_GATEWAY_URL=http://127.0.0.1", "DISCORD_GATEWAY_URL must be a URL"),
        ("DISCORD_TOKEN=my token", "DISCORD_TOKEN must be the token alone"),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it(env_file, capsys, lines, sentence):
    env_file.write_text(lines)
    with pytest.raises(typer.Exit):
        load_settings()
    (line,) = capsys.readouterr().err.splitlines()
    assert sentence in line
