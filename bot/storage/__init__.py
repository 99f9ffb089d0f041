"""The database: its tables, and the statements that load and save a campaign."""
