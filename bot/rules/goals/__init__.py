"""The goals ruleset: a progress track for each faction."""
