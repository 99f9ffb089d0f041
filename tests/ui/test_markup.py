import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ui import codec
from bot.ui.markup import bar, emphasised, esc, size
from bot.ui.messages import Embed
from bot.ui.paging import pages, split
from bot.visibility.views import Track


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("**bold** _it_ ~~x~~ ||y|| `z`", r"\*\*bold\*\* \_it\_ \~\~x\~\~ \|\|y\|\| \`z\`"),
        ("[a](https://example.com)", r"\[a\](https\://example.com)"),
        ("<#1> <t:1:R> <:e:1>", r"\<#1\> \<t:1:R\> \<:e:1\>"),
        ("@everyone <@1>", "@\u200beveryone \\<@\u200b1\\>"),
        (
            "# big\n-# small\n- item\n> quote\n1. first",
            "\\# big\n\\-# small\n\\- item\n\\> quote\n1\\. first",
        ),
        ("discord.gg/abc", r"discord\.gg/abc"),
        ("a\\", "a\\\\"),
        ("Tier 3. A well-known house, no. 1", "Tier 3. A well-known house, no. 1"),
    ],
)
def test_users_text_cannot_format_link_or_mention(typed, sent):
    assert esc(typed) == sent


def test_a_name_inside_a_longer_one_is_not_set_in_bold_twice():
    assert emphasised("The Red Hand fought Red", ["Red", "The Red Hand"]) == "**The Red Hand** fought **Red**"


def test_a_long_track_is_drawn_to_scale_and_is_full_only_when_it_is():
    assert bar(Track(39, 40)) == "▰" * 11 + "▱\u00a039/40"


@settings(derandomize=True, max_examples=150)
@given(st.lists(st.text("ab *\\\n#😀", max_size=300), max_size=8))
def test_pages_fit_and_lose_nothing(texts):
    blocks = [esc(text) for text in texts]
    done = pages(blocks, limit=60)

    def letters(parts):
        return re.sub(r"\s", "", "".join(re.sub(r"\\(.)", r"\1", part) for part in parts))

    assert all(size(page) <= 60 for page in done)
    assert letters(done) == letters(blocks)


def test_a_custom_id_reads_back_as_it_was_written():
    call = codec.Call("reveal?", 7, (2**47, "", "goal", -1), lasting=True)
    assert codec.decode(codec.encode(call)) == call


def test_a_title_that_outgrows_its_limit_by_escaping_is_clipped_and_keeps_its_part_number():
    title = f"{esc('*' * 80)} · {esc('😀' * 80)}"
    assert size(Embed(title, "", 0).title) in (255, 256)
    first, _ = split(title, ["a" * 3000, "b" * 3000], 0)
    assert first.embed.title.endswith("😀… (1/2)")
