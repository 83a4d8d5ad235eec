"""Near-duplicate clustering across paraphrases and languages, and split assignment."""
