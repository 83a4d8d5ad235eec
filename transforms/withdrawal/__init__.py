"""Recognizes withdrawn content at any address, and removes it from pages and tables."""
