"""Stance and relevance labels."""

STANCES = BELIEVE, DENY, QUESTION, NEUTRAL = ("believe", "deny", "question", "neutral")
# ABOUT marks a relevant post whose stance is unknown or not required.
UNRELATED, ABOUT = "unrelated", "about"
# The paper's second step separates BELIEVE from all other stances.
DOUBT = "doubt"
