"""The one place that turns state and events into what players may see, by allow-list."""
