from tests.process.kills import kill_repeatedly


async def test_kills_at_random_moments_lose_nothing_and_double_nothing(url, tmp_path):
    figures, problems = await kill_repeatedly(url, tmp_path / "bot", kills=3, seed=7)
    assert problems == []
    assert figures["scheduled turns"] and figures["posts"]  # noqa: PT018
