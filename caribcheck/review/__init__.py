"""Manual review, withdrawal and search of rows."""
