"""Extracts the content words of texts for topic modelling."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from runpy import run_path

from caribcheck.core.text.data_files import load_yaml
from caribcheck.core.text.normalize import fold_text
from caribcheck.nlp.language_id.detector import detect_languages

_URL_OR_MENTION = re.compile(r"(?:https?://|www\.|pic\.twitter|@)\S+")
# At least three characters, starting with a letter. "covid-19" is one word, and "d'Haïti" yields "haïti".
_WORD = re.compile(r"(?<![^\W_])[^\W\d_][^\W_]{2,39}(?:-\d{1,4})?(?![^\W_])")


def extract_content_words(texts: Sequence[str]) -> list[list[str]]:
    """Returns each text's words minus its language's stop words: "die" is a stop word in Dutch, not in English."""
    fold_word = cache(fold_text)
    stop_word_sets = [_get_stop_words(detection.language) for detection in detect_languages(texts)]
    return [
        [word for word in _WORD.findall(_URL_OR_MENTION.sub(" ", text.lower())) if fold_word(word) not in stop_words]
        for text, stop_words in zip(texts, stop_word_sets, strict=True)
    ]


@cache
def _get_stop_words(language: str) -> frozenset[str]:
    word_lists = load_yaml(Path(__file__).with_name("stop_words.yaml"))
    words: list[str] = []
    # A text that is too short to identify may be in any language.
    for entry in [word_lists["en"], word_lists[language]] if language in word_lists else word_lists.values():
        words += entry.get("words", "").split()
        words += (word for code in entry["like"] for word in _load_spacy_stop_words(code))
    return frozenset(map(fold_text, words))


@cache
def _load_spacy_stop_words(code: str) -> set[str]:
    """Returns spaCy's stop words by running the file. Importing it loads torch and a tokenizer, which takes seconds."""
    return run_path(str(distribution("spacy").locate_file(f"spacy/lang/{code}/stop_words.py")))["STOP_WORDS"]
