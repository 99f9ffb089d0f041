"""The power ruleset: five stats for each faction, and the actions that move them."""
