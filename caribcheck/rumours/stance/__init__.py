"""Classifies a post's relevance to a rumour and its stance."""
