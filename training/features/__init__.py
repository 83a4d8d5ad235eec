"""Input features and sample weights."""
