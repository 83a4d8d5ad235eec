"""Splits a post into clauses, each with its terms, its stance cues and a question flag."""

import re
from collections.abc import Iterator, Set
from functools import cache
from pathlib import Path
from typing import NamedTuple

from caribcheck.core.text.data_files import load_word_set, load_yaml
from caribcheck.core.text.patterns import WORD
from caribcheck.core.text.phrase_matcher import PhraseMatcher, normalize_phrase
from caribcheck.nlp.claims.parser import Term, parse_statement
from caribcheck.nlp.lexicon.entities import NEGATION, STOP_WORD, get_entity_matcher, get_word_set
from caribcheck.nlp.lexicon.headline_cues import get_headline_phrases
from caribcheck.nlp.lexicon.negation import expand_contractions, get_negations
from caribcheck.nlp.lexicon.reported_speech import get_reported_speech_cues

# A "denial" is attributed to someone else. An "opening" governs the following text: "it is false that".
CUE_KINDS = ("debunk", "denial", "opening", "rumour", "affirm", "ask", "neutral", "hearsay", "urge")
_NEGATED_KINDS = {"debunk": "affirm", "rumour": "affirm", "denial": "neutral", "affirm": "debunk"}
_LEXICON_PATH = Path(__file__).with_name("stance_cues.yaml")
# Not within a number, a time or an abbreviation such as "St. Lucia".
_CLAUSE_DELIMITER = re.compile(
    r"((?:[?!¿¡;|…()\[\]\n–—]|[,:](?!\d)|\s-+\s|\.\.+|(?<!\b(?:St|Dr|Mr|Ms|Sr|Jr|Mt))(?<!\b\w)\.(?!\w))+)"
)
_PATOIS_NEGATION = re.compile(rf"(?i)\b(?:{'|'.join(get_negations('colloquial', 'patois', 'homograph'))})\b")
# Without its accent, "té" or "thé" would be a stop word, and tea is the subject of many health claims.
_TEA = re.compile(r"(?i)\bth?és?\b")


class Clause(NamedTuple):
    text: str
    # Excludes the words of the cues.
    terms: tuple[Term, ...]
    cues: tuple[str, ...]
    is_question: bool
    # The clause follows a "but".
    is_contrast: bool
    # The clause starts with a negated imperative.
    is_prohibition: bool


@cache
def get_cue_words(list_name: str) -> frozenset[str]:
    return load_word_set(_LEXICON_PATH, list_name)


@cache
def _load_cue_phrases() -> PhraseMatcher[str]:
    table = load_yaml(_LEXICON_PATH)
    # If a phrase has several kinds, the first takes precedence.
    groups = [
        *((kind, " ".join(table[kind].values()).split()) for kind in ("debunk", "affirm", "ask", "neutral")),
        ("hearsay", get_reported_speech_cues("post")),
        ("urge", " ".join(table["urge"].values()).split()),
        ("opening", get_headline_phrases("openings") + get_headline_phrases("findings")),
        ("rumour", get_headline_phrases("review", "rumour")),
        ("denial", get_headline_phrases("review", "denial")),
        ("debunk", get_headline_phrases("review", "fact_checking", "called_false")),
        ("debunk", [*get_headline_phrases("verdict_tags"), *get_word_set("denials")]),
        ("contrast", [phrase for phrase in get_headline_phrases("contrasts") if " " not in phrase]),
        ("conjunction", table["conjunctions"].split()),
        ("imperative", table["imperatives"].split()),
    ]
    return PhraseMatcher((phrase, kind) for kind, phrases in groups for phrase in phrases)


def split_clauses(text: str, language: str, claim_words: Set[str] = frozenset()) -> list[Clause]:
    """Returns the clauses of `text`. `claim_words` are not cues: "fake" is no denial of "fake pills are on sale"."""
    segments = [*_CLAUSE_DELIMITER.split(_PATOIS_NEGATION.sub("not", text)), ""]
    clauses: list[Clause] = []
    sentence_start = 0
    for segment, delimiter in zip(segments[::2], segments[1::2], strict=False):
        clauses += _iter_clauses(segment, language, claim_words)
        if "?" in delimiter:
            clauses[sentence_start:] = [clause._replace(is_question=True) for clause in clauses[sentence_start:]]
        if delimiter != ",":
            sentence_start = len(clauses)
    return clauses


def _iter_clauses(segment: str, language: str, claim_words: Set[str]) -> Iterator[Clause]:
    tokens = list(WORD.finditer(segment))
    words = [normalize_phrase(token[0]) for token in tokens]
    offset, clause_start, remainder, kinds, is_contrast = 0, 0, "", [], False
    final_span = (len(tokens), len(tokens), ["conjunction"])
    for cue_start, cue_end, (kind, *_) in [*_load_cue_phrases().find_spans(words), final_span]:
        if kind == "imperative":
            if not set(words[clause_start:cue_start]) <= get_cue_words("imperative_prefixes"):
                continue
            kind = "debunk"
        elif kind in CUE_KINDS and words[cue_end - 1] in claim_words:
            continue
        prefix = segment[offset : tokens[cue_start].start() if cue_start < len(tokens) else None]
        if kind in _NEGATED_KINDS and (bare_prefix := _strip_trailing_negation(prefix, language)) is not None:
            prefix, kind = bare_prefix, _NEGATED_KINDS[kind]
        remainder += prefix
        offset = tokens[cue_end - 1].end() if cue_end else 0
        if kind in CUE_KINDS:
            kinds.append(kind)
            continue
        stop_words = get_cue_words("jamaican_stop_words") if language == "jam" else ()
        statement = parse_statement(_TEA.sub("tea", remainder), language)
        terms = tuple(term for term in statement.terms if term.surface.lower() not in stop_words)
        if clause_start < cue_start and (terms or kinds):
            text = segment[tokens[clause_start].start() : tokens[cue_start - 1].end()]
            yield Clause(
                text, terms, tuple(kinds), False, is_contrast, _is_prohibition(words[clause_start:cue_start], terms)
            )
            is_contrast = False
        clause_start, remainder, kinds, is_contrast = cue_end, "", [], is_contrast or kind == "contrast"


def _strip_trailing_negation(text: str, language: str) -> str | None:
    """Strips a trailing negation and stop words, as in "it is not a". Returns None if there is no such negation."""
    text = expand_contractions(text)
    is_negated = False
    for token in reversed(list(WORD.finditer(text))[-4:]):
        entity = next(get_entity_matcher(language).find_values([word := normalize_phrase(token[0])]), None)
        if entity not in (NEGATION, STOP_WORD) or word in get_cue_words("subjects"):
            break
        if entity == NEGATION:
            text, is_negated = text[: token.start()], True
    return text if is_negated else None


def _is_prohibition(words: list[str], terms: tuple[Term, ...]) -> bool:
    first_word = next((word for word in words if word not in get_cue_words("imperative_prefixes")), "")
    return bool(terms) and terms[0].entity == NEGATION and first_word in get_cue_words("prohibition_openers")
