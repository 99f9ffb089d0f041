"""Pictures: what one shows (`specs`), and how it is drawn. Only drawing needs Pillow."""

from bot.ui.pictures.specs import Drawing, Picture


def drawn(picture: Picture) -> Drawing:
    """The worker's job. It imports the drawing code when called, so the bot's own process never loads it."""
    from bot.ui.pictures.draw import draw

    return draw(picture)
