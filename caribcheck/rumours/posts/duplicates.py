"""Identifies the copies and retweets of a post."""

from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.nlp.cleaning import strip_post_markup

# Only a prefix is compared, since long retweets are truncated.
_KEY_WORD_COUNT = 12


def get_duplicate_key(post: str) -> str:
    """Returns a key that is equal for `post` and its duplicates."""
    return " ".join(split_words(strip_post_markup(post))[:_KEY_WORD_COUNT]) or post
