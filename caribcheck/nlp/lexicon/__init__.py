"""Word lists that several packages share: negation, reported speech, headline cues and entities."""
