"""Aligns the content words of a fact-checked claim with those of a message, in one language or across two."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.claims.conflicts import StatementComparer, has_opposite_directions
from caribcheck.nlp.claims.function_words import DIRECTION
from caribcheck.nlp.claims.parser import Statement, Term
from caribcheck.nlp.languages import get_base_language
from caribcheck.nlp.lexicon.entities import DENIAL, NEGATION
from caribcheck.nlp.lexicon.word_translations import get_word_keys, get_word_weight

# The entity kinds whose values can be compared exactly.
EXACT_KINDS = ("place", "number", "day", "month")
# Words with this many equal initial letters, after respelling, are inflections or cognates.
_PREFIX_LENGTH = 6
# A lighter word is not reported as a difference, and does not add a sentence to a claim's span.
_MIN_SALIENT_WEIGHT = 0.3
_MAX_SUBSTITUTED_WORDS = 3
_MIN_DIRECTION_SHARE = 0.65
_ROLES = "roles"
_AGENT_PREPOSITIONS = frozenset({"by", "por", "par", "door"})
_COMPARER = StatementComparer({})


class _Word(NamedTuple):
    term: Term
    # Two words match if they share a key.
    keys: frozenset[str]
    weight: float
    # The entity kind, or "".
    kind: str


class _Text(NamedTuple):
    statement: Statement
    words: tuple[_Word, ...]
    has_agent: bool


class Alignment(NamedTuple):
    # The index of the sentence with most of the claim's words.
    anchor_index: int
    # The share of the claim's weight that each sentence has, by sentence index. Sentences with none are absent.
    coverage_by_sentence: dict[int, float]
    # The anchor, and the sentences that add words of the claim.
    sentence_indices: tuple[int, ...]
    # The claim's words that the message lacks.
    differences: tuple[str, ...]
    # The anchor's words that the claim lacks.
    additions: tuple[str, ...]
    # The first of EXACT_KINDS for which the anchor has another value than the claim; "direction"; "roles"; or None.
    conflict: str | None
    features: dict[str, float]


class MessageAligner:
    """Indexes a message's words once, for alignment with many claims."""

    def __init__(self, sentences: Sequence[Claim]) -> None:
        self._text_lists = list(map(_parse_texts, sentences))
        self._indices_by_key: dict[str, set[int]] = defaultdict(set)
        for index, texts in enumerate(self._text_lists):
            for key in {key for text in texts for word in text.words for key in word.keys}:
                self._indices_by_key[key].add(index)
        self._weight = sum(word.weight for texts in self._text_lists for word in texts[0].words)
        self._has_denial = any(texts[0].statement.stance[1] for texts in self._text_lists)

    def align_claim(self, claim: Claim, default_anchor_index: int) -> Alignment:
        """Aligns the claim's original text or its English one, whichever the message has more of."""
        alignments = (self._align_text(text, default_anchor_index) for text in _parse_texts(claim))
        return max(
            alignments, key=lambda found: (round(found.features["coverage"], 6), -found.features["is_cross_lingual"])
        )

    def _align_text(self, claim: _Text, default_anchor_index: int) -> Alignment:
        total_weight = sum(word.weight for word in claim.words) or 1.0
        index_sets = [set().union(*(self._indices_by_key.get(key, ()) for key in word.keys)) for word in claim.words]
        coverage_by_sentence: dict[int, float] = defaultdict(float)
        for word, indices in zip(claim.words, index_sets, strict=True):
            for index in indices:
                coverage_by_sentence[index] += word.weight / total_weight
        anchor_index = max(
            [default_anchor_index, *sorted(coverage_by_sentence)], key=lambda index: coverage_by_sentence.get(index, 0)
        )
        sentence_indices = {anchor_index}
        for word, indices in zip(claim.words, index_sets, strict=True):
            if indices and word.weight >= _MIN_SALIENT_WEIGHT and sentence_indices.isdisjoint(indices):
                sentence_indices.add(min(indices, key=lambda index: (abs(index - anchor_index), index)))
        missing_words = [word for word, indices in zip(claim.words, index_sets, strict=True) if not indices]
        found_words = [word for word, indices in zip(claim.words, index_sets, strict=True) if indices]
        claim_keys = {key for word in claim.words for key in word.keys}
        anchor = max(
            self._text_lists[anchor_index],
            key=lambda text: sum(not claim_keys.isdisjoint(word.keys) for word in text.words),
        )
        extra_words = [word for word in anchor.words if claim_keys.isdisjoint(word.keys)]
        found_weight = sum(word.weight for word in found_words)
        conflicts = _find_conflicting_kinds(missing_words, extra_words)
        features = {
            "coverage": found_weight / total_weight,
            "anchor_coverage": coverage_by_sentence.get(anchor_index, 0.0),
            "found_weight": math.log1p(found_weight),
            "message_coverage": min(found_weight / (self._weight or 1.0), 1.0),
            "message_weight": math.log1p(self._weight),
            "span_sentence_count": math.log(len(sentence_indices)),
            "has_exact_conflict": not conflicts.isdisjoint(EXACT_KINDS),
            "has_other_conflict": bool(conflicts.difference(EXACT_KINDS)),
            "has_unmatched_denial": self._has_denial and not claim.statement.stance[1],
            **_describe_words("missing", missing_words),
            **_describe_words("found", found_words),
            **_describe_words("extra", extra_words),
            **_compare_texts(claim, anchor, missing_words),
        }
        # In a looser rewording, "to" and "from" often belong to other verbs.
        if features["anchor_share"] >= _MIN_DIRECTION_SHARE and has_opposite_directions(
            claim.statement, anchor.statement
        ):
            conflicts.add(DIRECTION)
        if not missing_words and _has_swapped_roles(claim, anchor):
            conflicts.add(_ROLES)
        return Alignment(
            anchor_index,
            dict(coverage_by_sentence),
            tuple(sorted(sentence_indices)),
            _list_salient_words(missing_words),
            _list_salient_words(extra_words),
            next((kind for kind in (*EXACT_KINDS, DIRECTION, _ROLES) if kind in conflicts), None),
            features,
        )


def _list_salient_words(words: Sequence[_Word]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word.term.surface for word in words if word.weight >= _MIN_SALIENT_WEIGHT))


def _find_conflicting_kinds(missing_words: list[_Word], extra_words: list[_Word]) -> set[str]:
    """Returns the entity kinds of which the claim and the anchor each have a value that the other lacks."""

    def list_kinds(words: list[_Word]) -> set[str]:
        return {word.kind for word in words if word.kind not in ("", "synonym")}

    return list_kinds(missing_words) & list_kinds(extra_words)


def _describe_words(prefix: str, words: Sequence[_Word]) -> dict[str, float]:
    return {
        f"{prefix}_sum": math.log1p(sum(word.weight for word in words)),
        f"{prefix}_max": max((word.weight for word in words), default=0.0),
        f"{prefix}_names": math.log1p(sum(word.term.is_name and not word.kind for word in words)),
        f"{prefix}_places": math.log1p(sum(word.kind == "place" for word in words)),
        f"{prefix}_numbers": math.log1p(sum(word.kind == "number" for word in words)),
    }


def _compare_texts(claim: _Text, anchor: _Text, missing_words: list[_Word]) -> dict[str, float]:
    """Returns features of the word order and the polarity of the claim and the anchor."""
    positions: list[int | None] = []
    previous_position = -1
    for word in claim.words:
        options = [index for index, other in enumerate(anchor.words) if not word.keys.isdisjoint(other.keys)]
        position = min(options, key=lambda index: abs(index - previous_position - 1), default=None)
        positions.append(position)
        previous_position = previous_position if position is None else position
    links = [(index, position) for index, position in enumerate(positions) if position is not None]
    steps = [right[1] - left[1] for left, right in pairwise(links)]
    linked_positions = {position for _, position in links}
    substitution_weights = [0.0]
    # A substitution is a short run of unmatched words on both sides, between the same two matched words.
    for (start, left), (end, right) in pairwise([(-1, -1), *links, (len(claim.words), len(anchor.words))]):
        old_words = [word for word in claim.words[start + 1 : end] if word in missing_words]
        new_words = [anchor.words[index] for index in range(left + 1, right) if index not in linked_positions]
        is_at_edge = start < 0 or end == len(claim.words)
        if (
            links
            and 0 < len(old_words) <= _MAX_SUBSTITUTED_WORDS
            and new_words
            and (is_at_edge or len(new_words) <= _MAX_SUBSTITUTED_WORDS)
        ):
            substitution_weights.append(max(word.weight for word in old_words))
    (claim_negations, _, is_claim_question), (negations, _, is_question) = (
        claim.statement.stance,
        anchor.statement.stance,
    )
    return {
        "substitution_max": max(substitution_weights),
        "substitution_count": math.log(len(substitution_weights)),
        "adjacent_share": sum(step == 1 for step in steps) / max(len(claim.words) - 1, 1),
        "backward_share": sum(step < 0 for step in steps) / max(len(steps), 1),
        "anchor_share": len(linked_positions) / max(len(anchor.words), 1),
        "adds_negation": negations > claim_negations,
        "drops_negation": negations < claim_negations,
        "adds_question": is_question and not is_claim_question,
        "is_cross_lingual": get_base_language(claim.statement.language) != get_base_language(anchor.statement.language),
        "swaps_roles": len(links) == len(claim.words)
        and _COMPARER.find_conflict(claim.statement, anchor.statement) in (_ROLES, DIRECTION),
    }


def _has_swapped_roles(left: _Text, right: _Text) -> bool:
    """The passive voice either reorders the words and keeps the roles, or keeps the order and swaps the roles."""
    if left.has_agent != right.has_agent:
        return left.statement.keys == right.statement.keys
    return _COMPARER.find_conflict(left.statement, right.statement) == _ROLES


@lru_cache(1 << 13)
def _parse_texts(claim: Claim) -> tuple[_Text, ...]:
    """Returns the original text and then the English one, without the words that only negate."""
    texts = []
    for statement, text in zip(claim.parse_statements(), (claim.text, claim.english), strict=False):
        terms = (term for term in statement.terms if term.entity not in (NEGATION, DENIAL))
        words = tuple(_build_word(term, statement.language) for term in terms)
        texts.append(_Text(statement, words, not _AGENT_PREPOSITIONS.isdisjoint(split_words(text))))
    return tuple(texts)


def _build_word(term: Term, language: str) -> _Word:
    kind = term.entity.kind if term.entity else ""
    if term.entity and kind in EXACT_KINDS:
        return _Word(term, frozenset([term.key]), 0.2 if term.key == "number:1" else 0.8, kind)
    keys, weight = _look_up_word(term.surface, language)
    return _Word(term, keys | {term.key, f"prefix:{term.phonetic[:_PREFIX_LENGTH]}"}, weight, kind)


@lru_cache(1 << 16)
def _look_up_word(surface: str, language: str) -> tuple[frozenset[str], float]:
    words = split_words(surface) or [surface]
    word = max(words, key=lambda word: get_word_weight(word, language))
    return frozenset(f"en:{key}" for key in get_word_keys(word, language)), get_word_weight(word, language)
