"""Rumour tracking: post relevance, stance, belief scores and trends."""
