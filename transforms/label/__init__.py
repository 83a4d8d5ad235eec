"""The `label` stage: turns items into labelled claims."""
