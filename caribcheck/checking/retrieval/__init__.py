"""Indexes the fact-checks of a release, and ranks them for a claim."""
