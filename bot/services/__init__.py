"""One use case a function: load, check rights, decide, save, render, enqueue."""
