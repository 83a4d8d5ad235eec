"""Parses a claim into terms, and finds conflicts between two claims."""
