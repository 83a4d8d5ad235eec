"""Learns each creole's glossary, and writes it to caribcheck/nlp/creoles/glossaries.

CARIBCHECK_DATASETS=DIR python -m scripts.fit.creole_glossaries

In order of precedence, glosses come from the model-written datasets/creole_glosses.yaml, from word alignment of the
parallel corpora, and from cognates in the lexifier languages. The last need the packages of `word_translations`.
"""

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import chain, islice
from pathlib import Path

from caribcheck.core.text.data_files import load_yaml
from caribcheck.core.text.phrase_matcher import normalize_phrase, split_words
from caribcheck.crawlers.datasets.parallel_corpora import SentencePair, read_pairs, select_corpora
from caribcheck.nlp.creoles.cognates import CognateIndex
from caribcheck.nlp.creoles.glossary import GLOSSARIES_DIR, NEGATIVES, GlossaryTables
from caribcheck.nlp.creoles.languages import CREOLES, Creole
from scripts.fit.word_alignment import (
    TranslationEntry,
    TranslationTable,
    align_lexifier,
    align_valid_pairs,
    tokenize_english,
    tokenize_with_accents,
)

# Support thresholds. A cognate overrides a weak entry; only a strong entry may contain a seed word.
_WEAK_SUPPORT, _RELIABLE_SUPPORT, _STRONG_SUPPORT = 0.5, 1.5, 4
# Minimum similarity of a word to its English cognate, and of two phonetic keys of the same word.
_MIN_SPELLING_SIMILARITY, _MIN_KEY_SIMILARITY = 0.6, 0.88
_NEGATIONS = NEGATIVES | {"not", "cannot", "none", "neither", "nor", "without"}
# The number of most frequent words of English and of each lexifier that a creole may borrow.
_ENGLISH_WORD_COUNT, _LEXIFIER_WORD_COUNT = 20_000, 35_000
# The most frequent English words keep their meaning in Jamaican, however short they are.
_ENGLISH_CORE_COUNT = 300

# By language, including English: the gloss of each word, most frequent first.
Vocabularies = Mapping[str, Mapping[str, str]]


def learn_glossaries(pairs: Sequence[SentencePair], vocabularies: Vocabularies) -> dict[str, GlossaryTables]:
    corpora = defaultdict(list)
    for pair in pairs:
        corpora[pair.language].append(pair)
    creoles = {language: creole for language, creole in CREOLES.items() if language in corpora}
    lexifier_codes = {code for creole in creoles.values() for code in creole.lexifiers}
    lexifiers = {code: align_lexifier(corpora[code]) for code in lexifier_codes}
    english_texts = (pair.translation for pair in pairs if pair.translation_language == "en")
    english_words = [
        word for word, _ in Counter(chain.from_iterable(map(tokenize_english, english_texts))).most_common()
    ]
    glossaries: dict[str, GlossaryTables] = {}
    for language, creole in creoles.items():
        sentences = ((split_words(pair.text), _tokenize_translation(pair, lexifiers)) for pair in corpora[language])
        lexicon = align_valid_pairs(sentences, creole.phonetic_key, creole.loanword_key)
        seeds = dict(read_seeds(language))
        lexicon = {phrase: entry for phrase, entry in lexicon.items() if _is_safe_entry(phrase, entry, seeds)}
        tables = _build_glossary(creole, seeds, lexicon, lexifiers, english_words, vocabularies)
        if base_tables := glossaries.get(creole.related_creole or ""):
            tables = GlossaryTables(
                base_tables.phrases | tables.phrases, base_tables.phonetic_keys | tables.phonetic_keys
            )
        glossaries[language] = tables
    return glossaries


def _build_glossary(
    creole: Creole,
    seeds: dict[str, str],
    lexicon: TranslationTable,
    lexifiers: Mapping[str, TranslationTable],
    english_words: Sequence[str],
    vocabularies: Vocabularies,
) -> GlossaryTables:
    reliable_map = _select_glosses(lexicon)
    lexifier_words = [word for code in creole.lexifiers for word in lexifiers[code]]
    glosses_by_key: dict[str, str] = {}
    # Most reliable source first. A lexifier word with no reliable gloss is kept, since the teacher supports it.
    for phonetic_key, entries in (
        (creole.phonetic_key, seeds),
        (creole.phonetic_key, reliable_map),
        *((creole.loanword_key, _select_glosses(lexifiers[code])) for code in creole.lexifiers),
        *((creole.loanword_key, vocabularies[code]) for code in creole.lexifiers),
        (creole.loanword_key, {word: word for word in (*english_words, *lexifier_words)}),
        (creole.loanword_key, {} if creole.lexifiers else vocabularies["en"]),
    ):
        for word, gloss in entries.items():
            if word.isalpha() and gloss and _NEGATIONS.isdisjoint(gloss.split()):
                glosses_by_key.setdefault(phonetic_key(word), gloss)
    cognates = CognateIndex(glosses_by_key)
    weak_map = {
        phrase: entry.translation
        for phrase, entry in lexicon.items()
        if entry.support >= _WEAK_SUPPORT
        and phrase not in reliable_map
        and not cognates.find_nearest_gloss(creole.phonetic_key(phrase), _MIN_KEY_SIMILARITY)
    }
    # Creole texts mix in English, and most Jamaican words are spelled as in English.
    borrowed_words = english_words if creole.lexifiers else (*english_words, *vocabularies["en"])
    loanwords = {word: word for word in borrowed_words if word.isalpha() and len(word) > 3}
    if not creole.lexifiers:
        loanwords |= {word: word for word in islice(vocabularies["en"], _ENGLISH_CORE_COUNT)}
    phrases = loanwords | weak_map | reliable_map if creole.lexifiers else weak_map | reliable_map | loanwords
    return GlossaryTables(phrases | seeds, glosses_by_key)


def _is_safe_entry(phrase: str, entry: TranslationEntry, seeds: Mapping[str, str]) -> bool:
    """Rejects an entry that drops a negation, contains a digit, or adds a negation with low support."""
    seed_glosses = [word for token in phrase.split() for word in seeds.get(token, "").split()]
    if re.search(r"\d", phrase + entry.translation) or not _NEGATIONS.isdisjoint(seed_glosses):
        return False
    if _NEGATIONS.isdisjoint(entry.translation.split()):
        return not seed_glosses or entry.support >= _STRONG_SUPPORT
    return " " not in phrase and entry.support >= _STRONG_SUPPORT


def _select_glosses(table: TranslationTable) -> dict[str, str]:
    """Returns the reliable entries by descending support. One occurrence suffices for similarly spelled words."""
    return {
        phrase: entry.translation
        for phrase, entry in sorted(table.items(), key=lambda item: -item[1].support)
        if entry.support >= _RELIABLE_SUPPORT
        or (entry.support >= _WEAK_SUPPORT and _is_spelled_similarly(phrase, entry.translation))
    }


def _is_spelled_similarly(word: str, translation: str) -> bool:
    similarity = SequenceMatcher(None, normalize_phrase(word).replace("k", "c"), translation).ratio()
    return similarity >= _MIN_SPELLING_SIMILARITY


def _tokenize_translation(pair: SentencePair, lexifier_tables: Mapping[str, TranslationTable]) -> list[str]:
    """Returns the translation's words. A French translation is glossed into English where its words are known."""
    if pair.translation_language == "en":
        return tokenize_english(pair.translation)
    table = lexifier_tables[pair.translation_language]
    glosses = (
        table[word].translation if word in table and table[word].support >= 2 * _WEAK_SUPPORT else word
        for word in tokenize_with_accents(pair.translation)
    )
    return " ".join(glosses).split()


def read_seeds(language: str) -> Iterator[tuple[str, str]]:
    sections = load_yaml(Path(__file__).with_name("datasets") / "creole_glosses.yaml")[language]
    for entry in ",".join(sections.values()).split(","):
        spellings, gloss = entry.split("=")
        yield from ((normalize_phrase(spelling), gloss) for spelling in spellings.split("/"))


def load_vocabularies() -> Vocabularies:
    # These import packages that only fitting needs.
    from scripts.fit.word_translations import fit_translations
    from scripts.fit.word_vectors import get_lemmas

    vocabularies = {"en": {word: word for word in islice(get_lemmas("en"), _ENGLISH_WORD_COUNT)}}
    for code in {code for creole in CREOLES.values() for code in creole.lexifiers}:
        entries = islice(fit_translations(code).items(), _LEXIFIER_WORD_COUNT)
        vocabularies[code] = {word: translations[0] for word, translations in entries if translations}
    return vocabularies


def main() -> None:
    pairs = [pair for name in select_corpora(None) for pair in read_pairs(name)]
    GLOSSARIES_DIR.mkdir(exist_ok=True)
    for language, tables in learn_glossaries(pairs, load_vocabularies()).items():
        content = json.dumps(tables, ensure_ascii=False, separators=(",", ":"))
        (GLOSSARIES_DIR / f"{language}.json.gz").write_bytes(gzip.compress(content.encode(), mtime=0))


if __name__ == "__main__":
    main()
