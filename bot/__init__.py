"""Factotum: a Discord bot that keeps a campaign's factions moving between game nights."""
