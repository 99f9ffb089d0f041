"""The real bot on a simulated Discord, in a terminal. It needs the `demo` extra."""
