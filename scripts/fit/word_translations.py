"""Writes the bilingual word tables to caribcheck/nlp/lexicon/word_tables.

pip install wordfreq==3.1.1 simplemma==2.0.0
CARIBCHECK_DATASETS=DIR python -m scripts.fit.word_translations

A word's translations are its nearest English words under LaBSE (Feng et al. 2022), the words that it aligns to in
FLORES-200 dev and TICO-19, its English cognate, and those in CLDR's territory names and the model-written
datasets/word_translations.txt. Words and frequencies are from wordfreq (Speer 2022; data under CC BY-SA 4.0), and
lemmas from simplemma (Barbaresi).
"""

import gzip
from collections import ChainMap, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

import numpy as np
import wordfreq
from babel import Locale
from nltk.stem.snowball import EnglishStemmer

from caribcheck.core.text.normalize import fold_text
from caribcheck.crawlers.datasets.parallel_corpora import SentencePair, read_pairs
from caribcheck.nlp.creoles.cognates import CognateIndex
from caribcheck.nlp.lexicon.word_translations import MAX_WEIGHT_LEVEL, TABLE_LANGUAGES, TABLES_DIR, compute_spelling_key
from scripts.fit.word_alignment import align_lexifier
from scripts.fit.word_vectors import encode_words, get_lemmas, select_words

# English translations by word, best first.
Translations = dict[str, list[str]]

# Cosines. A pair must be nearly the best for the foreign word and for the English word, or else be a close pair that
# is the best for the English word, which adds synonyms.
_MIN_COSINE, _FOREIGN_MARGIN, _ENGLISH_MARGIN = 0.62, 0.06, 0.18
_MIN_SYNONYM_COSINE, _SYNONYM_MARGIN = 0.72, 0.18
_MAX_NEIGHBOURS = 5
_MIN_COGNATE_LENGTH, _MIN_COGNATE_SIMILARITY = 5, 0.83
_MIN_ALIGNMENT_SUPPORT, _MIN_ALIGNMENT_SHARE = 1.4, 0.25
# The Zipf frequencies (log10 per billion words) that have the weights 0 and 1.
_FREQUENT_ZIPF, _RARE_ZIPF = 6.8, 3.5
# Verb forms that the lemmatizer takes for nouns or adjectives, such as "baja": the infinitive's suffix, and theirs.
_VERB_SUFFIXES = {
    "es": ("ar", ("a", "an", "ado")),
    "pt": ("ar", ("a", "am", "ado")),
    "fr": ("er", ("e", "ent", "é")),
    "nl": ("en", ("t",)),
}
# The same for English.
_IRREGULAR_VERBS = {
    "rose": "rise",
    "fell": "fall",
    "shot": "shoot",
    "bit": "bite",
    "stole": "steal",
    "found": "find",
    "left": "leave",
    "saw": "see",
    "won": "win",
    "lost": "lose",
    "dead": "die",
    "death": "die",
}


def find_neighbours(language: str) -> Translations:
    words, english_words = select_words(language), select_words("en")
    cosines = encode_words(words) @ encode_words(english_words).T
    best_cosines = cosines.max(axis=1, keepdims=True)
    # A word that English also has is encoded identically, which must not displace the English word's translation.
    columns = {word: column for column, word in enumerate(english_words)}
    for row, word in enumerate(words):
        if word in columns:
            cosines[row, columns[word]] = 0
    rows, candidates = np.nonzero(cosines >= np.maximum(_MIN_COSINE, best_cosines - _SYNONYM_MARGIN))
    scores = cosines[rows, candidates]
    english_gaps = cosines.max(axis=0)[candidates] - scores
    is_mutual = (scores >= best_cosines[rows, 0] - _FOREIGN_MARGIN) & (english_gaps <= _ENGLISH_MARGIN)
    is_accepted = is_mutual | ((english_gaps == 0) & (scores >= _MIN_SYNONYM_COSINE))
    neighbours = defaultdict(list)
    for index in sorted(np.flatnonzero(is_accepted), key=lambda index: -scores[index]):
        neighbours[words[rows[index]]].append(english_words[candidates[index]])
    return {word: translations[:_MAX_NEIGHBOURS] for word, translations in neighbours.items()}


def find_cognates(language: str) -> Translations:
    # Reversed, so that the most frequent word with a key is kept.
    index = CognateIndex({compute_spelling_key(word): word for word in reversed(get_lemmas("en").values())})
    cognates = {
        lemma: index.find_nearest_gloss(compute_spelling_key(fold_text(lemma)), _MIN_COGNATE_SIMILARITY)
        for lemma in dict.fromkeys(get_lemmas(language).values())
        if len(lemma) >= _MIN_COGNATE_LENGTH
    }
    return {lemma: [cognate] for lemma, cognate in cognates.items() if cognate}


@cache
def _read_parallel_corpora() -> list[SentencePair]:
    return read_pairs("flores200") + read_pairs("tico19")


def find_aligned_words(language: str) -> Translations:
    pairs = [pair for pair in _read_parallel_corpora() if pair.language == language]
    return {
        word: [entry.translation]
        for word, entry in align_lexifier(pairs).items()
        if (word + entry.translation).isalpha()
        and entry.translation
        and entry.support >= _MIN_ALIGNMENT_SUPPORT
        and entry.share >= _MIN_ALIGNMENT_SHARE
    }


def read_written_words(language: str) -> Translations:
    translations = defaultdict(list)
    infinitive_suffix, suffixes = _VERB_SUFFIXES[language]
    for line in (Path(__file__).with_name("datasets") / "word_translations.txt").read_text("utf-8").splitlines():
        if line.startswith("#"):
            continue
        cells = dict(zip(TABLE_LANGUAGES, line.split("|"), strict=True))
        for word in cells[language].split():
            root = word.removesuffix(infinitive_suffix)
            verb_forms = [root + suffix for suffix in suffixes if root != word and len(root) > 2]
            for form in (word, *verb_forms):
                translations[form] += cells["en"].split()
    for code, name in Locale(language).territories.items():
        if (name + (english_name := Locale("en").territories[code])).isalpha():
            translations[name.lower()].append(english_name.lower())
    return translations


@cache
def fit_translations(language: str) -> Translations:
    """Returns the translations of each frequent or model-written word, most frequent first. A list may be empty."""
    written, aligned = read_written_words(language), find_aligned_words(language)
    neighbours, cognates = find_neighbours(language), find_cognates(language)

    def translate_word(word: str) -> list[str]:
        trusted_words, neighbour_words = written.get(word, []) + aligned.get(word, []), neighbours.get(word, [])
        # If LaBSE contradicts the other sources on a short word, it has usually read it in another language.
        is_misread = trusted_words and compute_stems(trusted_words).isdisjoint(compute_stems(neighbour_words))
        if is_misread and (word in written or len(word) < 6):
            return trusted_words
        return trusted_words + neighbour_words + cognates.get(word, [])

    lemmas = {form: word for word in written for form in (word, f"{word}s")}
    lemmas = get_lemmas(language) | {form: word for form, word in lemmas.items() if form not in get_lemmas(language)}
    return {word: list(dict.fromkeys(translate_word(word) + translate_word(lemma))) for word, lemma in lemmas.items()}


def compute_stems(english_words: Iterable[str]) -> set[str]:
    lemmas = ChainMap(_IRREGULAR_VERBS, get_lemmas("en"))
    return {_stem_word(form) for word in english_words for form in (word, lemmas.get(word, word))}


@cache
def _stem_word(word: str) -> str:
    return str(EnglishStemmer().stem(fold_text(word)))


def iter_stems(language: str) -> Iterator[tuple[str, set[str]]]:
    english_lemmas = get_lemmas("en")
    if language == "en":
        yield from ((word, compute_stems([word])) for word in english_lemmas)
        return
    lemmas = get_lemmas(language)
    for word, translations in fit_translations(language).items():
        # A word with no translation matches its other inflections, and an English word of the same spelling.
        yield word, compute_stems(translations or [fold_text(word), lemmas.get(word, word)])


def write_table(language: str, stems_by_word: Mapping[str, set[str]], frequencies: Mapping[str, float]) -> None:
    words = sorted(stems_by_word)
    zipf_frequencies = 9 + np.log10([max(frequencies[word], 1e-9) for word in words])
    levels = np.interp(zipf_frequencies, (_RARE_ZIPF, _FREQUENT_ZIPF), (MAX_WEIGHT_LEVEL, 0)).round().astype(int)
    entries = (f"{level}{' '.join(sorted(stems_by_word[word]))}" for word, level in zip(words, levels, strict=True))
    content = "\n".join((*words, "", *entries))
    (TABLES_DIR / f"{language}.txt.gz").write_bytes(gzip.compress(content.encode(), mtime=0))


def main() -> None:
    TABLES_DIR.mkdir(exist_ok=True)
    for language in TABLE_LANGUAGES:
        stems_by_word: defaultdict[str, set[str]] = defaultdict(set)
        frequencies: defaultdict[str, float] = defaultdict(float)
        source_frequencies = wordfreq.get_frequency_dict(language)
        for word, stems in iter_stems(language):
            stems_by_word[fold_text(word)] |= stems
            frequencies[fold_text(word)] += source_frequencies.get(word, 0)
        write_table(language, stems_by_word, frequencies)


if __name__ == "__main__":
    main()
