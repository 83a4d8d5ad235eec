"""Redacts the names and handles of a file's authors where posts mention them without an @."""

import re
from collections.abc import Iterable

from caribcheck.core.text.normalize import fold_text
from caribcheck.core.text.phrase_matcher import PhraseMatcher, normalize_phrase
from caribcheck.nlp.lexicon.entities import get_stop_words
from caribcheck.nlp.territories import find_territories
from caribcheck.rumours.posts.anonymization import NAME_PLACEHOLDER

_WORD = re.compile(r"[^\W_][^\W_\u0300-\u036f]*+(?>(?:[\u0300-\u036f]++[^\W_]*+)*)")
# Chat members use partial names. With more authors than this, almost any word is part of some name.
_MAX_CHAT_MEMBERS, _MAX_NAME_WORDS = 2000, 4


class AuthorRedactor:
    def __init__(self, names: Iterable[str], claim: str) -> None:
        names = {name[:200] for name in names}
        stop_words = get_stop_words()
        # Each value is True if the name may be a common word, and so matches only if capitalized: "Will", "Brown".
        keys = {key: key in stop_words for key in map(normalize_phrase, names)}
        if len(names) <= _MAX_CHAT_MEMBERS:
            # "Jamaica Observer" is not a person.
            people = [normalize_phrase(name).split() for name in names if not find_territories(name)]
            name_words = {
                word for person in people if len(person) <= _MAX_NAME_WORDS for word in person if word.isalpha()
            }
            keys = dict.fromkeys(name_words - stop_words, True) | keys
        # A name that occurs in the claim is not redacted, even if it is an author's.
        padded_claim = f" {normalize_phrase(claim)} "
        self._names = PhraseMatcher((key, keys[key]) for key in keys if len(key) > 2 and f" {key} " not in padded_claim)

    def redact_names(self, text: str) -> str:
        words, offset = list(_WORD.finditer(text)), 0
        segments: list[str] = []
        for start, end, (needs_capital, *_) in self._names.find_spans([fold_text(word[0]) for word in words]):
            if not needs_capital or words[start][0][0].isupper():
                segments += text[offset : words[start].start()], NAME_PLACEHOLDER
                offset = words[end - 1].end()
        return "".join([*segments, text[offset:]])
