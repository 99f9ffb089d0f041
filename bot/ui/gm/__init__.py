"""What only a GM reads. Everything here returns `Secret` or `Form`, which only a DM accepts."""
