"""Adds crawls and imports to the archive, and tests sources."""
