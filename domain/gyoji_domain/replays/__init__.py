"""Looking back at a record: its frames for a page, the bots' review, and its rows for tables."""
