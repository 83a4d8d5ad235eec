"""The record schema, verdicts, reviews, and the rules for what is public."""
