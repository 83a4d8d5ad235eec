"""Erases withdrawn content from every store."""
