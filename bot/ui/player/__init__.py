"""What players read. It is rendered from the views of `bot.visibility` alone."""
