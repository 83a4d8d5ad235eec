"""Integrity checks, repair, pruning and purging of stored data."""
