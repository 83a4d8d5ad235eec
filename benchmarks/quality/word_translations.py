"""Recall and false matches of the bilingual word tables, on FLORES devtest.

CARIBCHECK_DATASETS=DIR python -m benchmarks.quality.word_translations

Recall is the share of an English sentence's content words that match a word of its translation. A swapped word is a
content word of the previous sentence, usually from the same article, that the English sentence lacks.
"""

from collections.abc import Iterable

import numpy as np

from benchmarks.markdown import print_header, print_row
from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.nlp.lexicon.word_translations import compute_spelling_key, get_word_keys, get_word_weight
from scripts.fit.datasets.common import get_data_directory

FLORES_CODES = {"es": "spa", "fr": "fra", "nl": "nld", "pt": "por", "ht": "hat", "pap": "pap"}
MIN_CONTENT_WEIGHT = 0.4


def read_sentences(flores_code: str) -> list[list[str]]:
    path = get_data_directory() / "flores200" / f"{flores_code}_Latn.devtest"
    return list(map(split_words, path.read_text("utf-8").splitlines()))


def collect_keys(words: Iterable[str], language: str) -> set[str]:
    return {key for word in words for key in get_word_keys(word, language)}


def main() -> None:
    references = [
        [word for word in words if word.isalpha() and get_word_weight(word, "en") >= MIN_CONTENT_WEIGHT]
        for words in read_sentences("eng")
    ]
    print_header("Language", "Content words", "Recall by spelling", "Recall", "Swapped words", "False matches")
    for language, flores_code in FLORES_CODES.items():
        spelling_matches, matches, false_matches = [], [], []
        for index, words in enumerate(read_sentences(flores_code)):
            keys, reference_keys = collect_keys(words, language), collect_keys(references[index], "en")
            spelling_keys = set(map(compute_spelling_key, words))
            spelling_matches += [compute_spelling_key(word) in spelling_keys for word in references[index]]
            matches += [not keys.isdisjoint(get_word_keys(word, "en")) for word in references[index]]
            swapped_keys = filter(
                reference_keys.isdisjoint, (get_word_keys(word, "en") for word in references[index - 1])
            )
            false_matches += [not keys.isdisjoint(word_keys) for word_keys in swapped_keys]
        rates = [f"{np.mean(values):.3f}" for values in (spelling_matches, matches, false_matches)]
        print_row(language, len(matches), *rates[:2], len(false_matches), rates[2])


if __name__ == "__main__":
    main()
