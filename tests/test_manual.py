"""The manual against the command tree."""

import re
from pathlib import Path

import pytest

from bot.demo.typed import commands_of

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
MANUAL = "\n".join(PAGES.values())


def signature(command):
    options = (p.display_name if p.required else f"[{p.display_name}]" for p in command.parameters)
    return " ".join((f"/{command.qualified_name}", *options))


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


async def test_every_command_stands_in_the_manual_with_all_its_options(table):
    signatures = [signature(command) for command in commands_of(table.bot.tree).values()]
    assert "/turn pause [until]" in signatures
    assert [text for text in signatures if f"`{text}`" not in MANUAL] == []


async def test_the_manual_names_no_subcommand_that_the_bot_lacks(table):
    commands = commands_of(table.bot.tree)
    groups = "|".join({name.split()[0] for name in commands if " " in name})
    named = set(re.findall(rf"`/((?:{groups}) [\w-]+)", MANUAL))
    assert "gm home" in named
    assert named <= commands.keys()


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_every_link_between_pages_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / file).resolve() if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target.read_text("utf-8")), anchor
