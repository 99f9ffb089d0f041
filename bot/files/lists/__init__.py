"""Faction lists as GMs already keep them: one reader a format, and one mapping that they share."""
