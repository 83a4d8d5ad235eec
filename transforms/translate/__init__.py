"""The `translate` stage: adds the English text."""
