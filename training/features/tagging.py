"""Lemmatization and part-of-speech tagging of English text with spaCy."""

import sys
from functools import lru_cache
from typing import NamedTuple

from caribcheck.nlp.spacy_model import load_english_model

# spaCy rejects a text that is ten times as long.
_MAX_CHARACTERS = 100_000
_MAX_CLAIM_LENGTH = 1000


class TaggedText(NamedTuple):
    # In lower case, without stop words and punctuation.
    lemmas: tuple[str, ...]
    # One part-of-speech tag per token.
    tags: tuple[str, ...]


def tag_text(text: str) -> TaggedText:
    """Returns the lemmas and tags of `text`. Cached: tagging is slower than most fits, and models share their texts."""
    return (_tag_claim if len(text) <= _MAX_CLAIM_LENGTH else _tag_article)(text)


def _run_tagger(text: str) -> TaggedText:
    tokens = load_english_model()(" ".join(text[:_MAX_CHARACTERS].split()))
    content_tokens = (token for token in tokens if not token.is_stop and any(map(str.isalnum, token.text)))
    # Interning stores each word once, however many texts are cached.
    lemmas = tuple(sys.intern(token.lemma_.lower()) for token in content_tokens)
    return TaggedText(lemmas, tuple(sys.intern(token.pos_) for token in tokens))


# Texts are requested in cyclic order, so an LRU cache smaller than the data set would never hit.
_tag_claim, _tag_article = lru_cache(1 << 18)(_run_tagger), lru_cache(1 << 12)(_run_tagger)
