"""Negation words and contractions."""

import re
from functools import cache
from pathlib import Path

from caribcheck.core.text.data_files import load_yaml

_CLITIC = re.compile(r"(?i)n['’]t\b")
_FUSED_CLITIC = re.compile(r"\b(do|does|did|is|are|was|were|ca|wo|ai|has|have|could|would|should)(?:nt|nnot)\b")


@cache
def get_negations(*kinds: str, language: str | None = None) -> frozenset[str]:
    """Returns the words of `kinds` in negation.yaml, for `language` or for all languages."""
    table = load_yaml(Path(__file__).with_name("negation.yaml"))
    word_lists = (words for kind in kinds for code, words in table[kind].items() if language in (None, code))
    return frozenset(" ".join(word_lists).split())


def expand_contractions(text: str) -> str:
    """Converts "doesn't" to "does not"."""
    return _CLITIC.sub(" not", text)


def restore_apostrophes(text: str) -> str:
    """Converts "doesnt" to "doesn't", and "cannot" to "can't". `text` must be lower case."""
    return _FUSED_CLITIC.sub(r"\1n't", text)
