"""Reads the public parallel corpora on which the creole encoders are trained."""

import zipfile
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple
from xml.etree import ElementTree

from caribcheck.core.errors import PermanentError
from caribcheck.core.text.normalize import clean_text
from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.crawlers.datasets.resources import fetch_resource_file, load_resource_declaration, read_resource_table
from caribcheck.tables.formats import split_lines

FLORES_CODES = {"en": "eng", "ht": "hat", "pap": "pap", "fr": "fra", "es": "spa", "nl": "nld"}
_TICO_MEMORIES = {"fr": "all.en-fr.tmx", "es": "all.en-es-LA.tmx"}
_TATOEBA_CODES = {"hat": "ht", "pap": "pap", "jam": "jam", "gcf": "gcf", "eng": "en", "fra": "fr"}
# A shared word n-gram of this length indicates a duplicate.
_NGRAM_LENGTH = 10


class SentencePair(NamedTuple):
    """A sentence and its translation. `language` is a creole or one of the creoles' lexifier languages."""

    language: str
    text: str
    translation: str
    translation_language: str = "en"


def select_corpora(names: Sequence[str] | None) -> list[str]:
    """Validates `names` and returns them in registry order. None selects all data sets."""
    for name in names or ():
        if name not in _READERS:
            raise PermanentError(f"params.yaml: unknown `creoles` data set {name!r}; use {', '.join(_READERS)}")
    return [name for name in _READERS if names is None or name in names]


def read_pairs(name: str) -> list[SentencePair]:
    pairs = _READERS[name]()
    return [pair._replace(text=clean_text(pair.text), translation=clean_text(pair.translation)) for pair in pairs]


def read_flores(language: str, split: str) -> list[str]:
    """Returns the FLORES sentences in `language`, aligned across languages. The `devtest` split is for testing only."""
    return _read_lines("flores200", f"{FLORES_CODES[language]}_Latn.{split}")


def read_tico(language: str) -> list[tuple[str, str]]:
    """Returns the TICO-19 segments in `language` (French or Spanish), each paired with its English source."""
    tmx_name = _TICO_MEMORIES[language]
    with zipfile.ZipFile(fetch_resource_file("tico19", f"{tmx_name}.zip")) as archive:
        units = ElementTree.fromstring(archive.read(tmx_name)).iter("tu")
    texts = ([segment.text or "" for segment in unit.iter("seg")] for unit in units)
    return [(text, english_text) for english_text, text in texts]


def _read_lines(corpus: str, file_name: str) -> list[str]:
    return [
        line.rstrip("\r\n") for line in split_lines(fetch_resource_file(corpus, file_name).read_text(encoding="utf-8"))
    ]


def _read_column_pairs(
    corpus: str, file_name: str, text_header: str, translation_header: str
) -> Iterator[tuple[str, str]]:
    table = read_resource_table(corpus, file_name, text=text_header, translation=translation_header)
    return table.itertuples(index=False, name=None)


def _read_flores_dev() -> Iterator[SentencePair]:
    for language in [language for language in FLORES_CODES if language != "en"]:
        # A few lines of the Haitian dev file are copies from devtest, some of them slightly edited.
        test_ngrams = {ngram for text in read_flores(language, "devtest") for ngram in _extract_ngrams(text)}
        for text, translation in zip(read_flores(language, "dev"), read_flores("en", "dev"), strict=True):
            if test_ngrams.isdisjoint(_extract_ngrams(text)):
                yield SentencePair(language, text, translation)


def _extract_ngrams(text: str) -> set[tuple[str, ...]]:
    tokens = split_words(text)
    return {tuple(tokens[start : start + _NGRAM_LENGTH]) for start in range(max(len(tokens) - _NGRAM_LENGTH, 0) + 1)}


def _read_mit_haiti() -> Iterator[SentencePair]:
    for other_language in ("en", "fr"):
        texts = (_read_lines("mit_haiti", f"ht-{other_language}.{suffix}") for suffix in ("trg", "src"))
        for haitian_line, translation in zip(*texts, strict=True):
            yield SentencePair("ht", haitian_line.partition("\t")[2], translation.partition("\t")[2], other_language)


def _read_tatoeba() -> Iterator[SentencePair]:
    for file in load_resource_declaration("creoleval_tatoeba").files:
        language, other_language = _TATOEBA_CODES[file.name[:3]], _TATOEBA_CODES[file.name[4:7]]
        header, *rows = (line.split("\t") for line in _read_lines("creoleval_tatoeba", file.name))
        # `target_sent` is shuffled, for a retrieval task.
        yield from (SentencePair(language, row[0], row[header.index("gold_sent")], other_language) for row in rows)


def _read_croes() -> Iterator[SentencePair]:
    for line in _read_lines("pap_en_croes", "pap_en.tsv"):
        yield SentencePair("pap", *line.split("\t")[:2])


def _read_haiti_sms() -> Iterator[SentencePair]:
    for file in load_resource_declaration("haiti_sms").files:
        # Rows without an original are news in English.
        pairs = _read_column_pairs("haiti_sms", file.name, "original", "message")
        yield from (SentencePair("ht", text, translation) for text, translation in pairs if text)


def _read_tico19() -> Iterator[SentencePair]:
    for file_name in ("f_en-ht_HT.csv", "g_en_ht.csv"):
        pairs = _read_column_pairs("tico19", file_name, "targetString", "sourceString")
        yield from (SentencePair("ht", *texts) for texts in pairs)
    for language in _TICO_MEMORIES:
        yield from (SentencePair(language, *texts) for texts in read_tico(language))


_READERS: dict[str, Callable[[], Iterator[SentencePair]]] = {
    "flores200": _read_flores_dev,
    "mit_haiti": _read_mit_haiti,
    "creoleval_tatoeba": _read_tatoeba,
    "pap_en_croes": _read_croes,
    "haiti_sms": _read_haiti_sms,
    "tico19": _read_tico19,
}
