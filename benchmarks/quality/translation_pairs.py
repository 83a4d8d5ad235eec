"""Builds correct and corrupted translations from the professional translations of FLORES and TICO-19."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import spacy

from caribcheck.core.text.normalize import clean_text
from caribcheck.crawlers.datasets.parallel_corpora import read_flores
from scripts.fit.datasets.common import load_tico

CORRECT = "correct"
_SENTENCES_PER_CORPUS = 150
# Nine in ten claims are in this range of word counts.
_WORD_COUNTS = range(5, 23)
# The similarity of a noun and its replacement in spaCy's vectors: related, but no synonym.
_MIN_NOUN_SIMILARITY, _MAX_NOUN_SIMILARITY = 0.25, 0.5
_CLAUSE_DEPENDENCIES = ("advcl", "relcl", "acl", "conj", "ccomp")
# The indices of TICO-19's French segments in documents where they are paired with the wrong English segment.
_MISALIGNED_FRENCH = {*range(461, 790), *range(1080, 1121)}
_DO_FORMS = {"VBD": "did", "VBZ": "does", "VBP": "do"}


class Pair(NamedTuple):
    corpus: str
    language: str
    # CORRECT, or the name of a corruption.
    kind: str
    text: str
    translation: str


def build_pairs(split: str) -> list[Pair]:
    """`dev` samples FLORES's dev and alternate blocks of 100 TICO-19 segments.

    `validation` and `test` are disjoint samples of FLORES's devtest and the other blocks.
    """
    excluded = {pair.translation for pair in build_pairs("validation")} if split == "test" else set()
    parser, generator, pairs = spacy.load("en_core_web_md"), random.Random(0), []
    for corpus, texts_by_english in (("FLORES", _load_flores(split)), ("TICO-19", _load_tico(split))):
        sentences = [english for english in texts_by_english if len(english.split()) in _WORD_COUNTS]
        sentences = [english for english in sentences if english not in excluded]
        documents = list(parser.pipe(generator.sample(sentences, _SENTENCES_PER_CORPUS)))
        for document in documents:
            variants = {CORRECT: document.text}
            for kind, corrupt in CORRUPTIONS.items():
                if candidates := list(corrupt(document, generator.sample(documents, 30))):
                    variants[kind] = generator.choice(candidates)
            for language, text in texts_by_english[document.text].items():
                pairs += [Pair(corpus, language, kind, text, variant) for kind, variant in variants.items()]
    return pairs


def _load_flores(split: str) -> dict[str, dict[str, str]]:
    languages = ("es", "fr", "nl", "ht", "pap")
    columns = (read_flores(language, "dev" if split == "dev" else "devtest") for language in ("en", *languages))
    rows = (list(map(clean_text, row)) for row in zip(*columns, strict=True))
    return {english: dict(zip(languages, texts, strict=True)) for english, *texts in rows}


def _load_tico(split: str) -> dict[str, dict[str, str]]:
    spanish, french = ({english: text for text, english in load_tico(language)} for language in ("es", "fr"))
    misaligned = {english for index, (_, english) in enumerate(load_tico("fr")) if index in _MISALIGNED_FRENCH}
    sentences = [english for english in spanish if english in french]
    selected = (english for index, english in enumerate(sentences) if index // 100 % 2 == (split != "dev"))
    return {
        english: {"es": spanish[english]} | ({} if english in misaligned else {"fr": french[english]})
        for english in selected
    }


def _replace_span(span: Any, replacement: str) -> str:
    text = span.doc.text
    return " ".join(f"{text[: span.start_char]}{replacement}{text[span.end_char :]}".split())


def _swap_noun(document: Any, other_documents: Sequence[Any]) -> Iterator[str]:
    def list_nouns(source: Any) -> list[Any]:
        return [token for token in source if token.pos_ == "NOUN" and token.is_lower and token.vector_norm]

    replacements = [noun for other in other_documents for noun in list_nouns(other)]
    for noun in list_nouns(document):
        for replacement in replacements:
            if (
                replacement.tag_ == noun.tag_
                and _MIN_NOUN_SIMILARITY < noun.similarity(replacement) < _MAX_NOUN_SIMILARITY
            ):
                yield _replace_span(document[noun.i : noun.i + 1], replacement.text)


def _toggle_negation(document: Any, _: Sequence[Any]) -> Iterator[str]:
    if negations := [token for token in document if token.lower_ in ("not", "never")]:
        yield _replace_span(document[negations[0].i : negations[0].i + 1], "")
        return
    root = document[:].root
    verb = next((token for token in root.lefts if token.dep_ in ("aux", "auxpass")), root)
    if verb.pos_ == "AUX":
        yield _replace_span(document[verb.i : verb.i + 1], f"{verb.text} not")
    elif verb.tag_ in _DO_FORMS:
        yield _replace_span(document[verb.i : verb.i + 1], f"{_DO_FORMS[verb.tag_]} not {verb.lemma_}")


def _drop_clause(document: Any, _: Sequence[Any]) -> Iterator[str]:
    for token in document:
        clause = document[token.left_edge.i : token.right_edge.i + 1]
        if (
            token.pos_ in ("VERB", "AUX")
            and token.dep_ in _CLAUSE_DEPENDENCIES
            and 3 < len(clause) <= len(document) / 2
        ):
            yield _replace_span(clause, "")


def _swap_name(document: Any, other_documents: Sequence[Any]) -> Iterator[str]:
    for name in (entity for entity in document.ents if entity.label_ in ("PERSON", "GPE", "ORG")):
        for replacement in (entity for other in other_documents for entity in other.ents):
            if replacement.label_ == name.label_ and set(replacement.text.split()).isdisjoint(name.text.split()):
                yield _replace_span(name, replacement.text)


def _swap_number(document: Any, _: Sequence[Any]) -> Iterator[str]:
    numbers = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "million", "thousand"]
    for token in document:
        span = document[token.i : token.i + 1]
        if re.fullmatch(r"\d+", token.text):
            yield _replace_span(span, str(int(token.text) + 3))
        elif token.text in numbers:
            yield _replace_span(span, numbers[numbers.index(token.text) - 1])


CORRUPTIONS: dict[str, Callable[[Any, Sequence[Any]], Iterator[str]]] = {
    "noun": _swap_noun,
    "negation": _toggle_negation,
    "clause": _drop_clause,
    "name": _swap_name,
    "number": _swap_number,
}
