"""Detects conflicts between two similar statements and measures their term overlap."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from caribcheck.core.text.normalize import fold_text
from caribcheck.nlp.claims.function_words import DIRECTION, RELATION
from caribcheck.nlp.claims.parser import Statement, Term
from caribcheck.nlp.inference.vectors import Vectors, compute_cosine_similarities
from caribcheck.nlp.lexicon.entities import NEGATION, get_lexicon_languages, get_word_set

# Cosine thresholds for word pairs. Names need a higher one: Madrid and Barcelona score 0.84.
RELATED_COSINE, SYNONYM_COSINE, SAME_NAME_COSINE = 0.5, 0.72, 0.86
# The maximum number of words on each side of a replacement.
_MAX_EDIT_WORDS = 3
# Statements with more edits are treated as different sentences, which may still be paraphrases.
_MAX_EDITS = 2
# The kinds of entity that a movement or an interval starts or ends at.
_ENDPOINT_KINDS = ("place", "day", "month")
_MarkerGroups = dict[tuple[str, ...], set[str]]
_fold_cached = lru_cache(1 << 17)(fold_text)


class StatementComparer:
    """`word_vectors` maps the two claims' words to encoder vectors. Words without one are compared by spelling."""

    def __init__(self, word_vectors: Mapping[str, Vectors]) -> None:
        self._vectors = word_vectors

    def find_conflict(self, left: Statement, right: Statement) -> str | None:
        """Returns the kind of conflict between `left` and `right`, or None."""
        if reason := find_entity_conflict(left, right):
            return reason
        if self._has_unmatched_name(left, right) and self._has_unmatched_name(right, left):
            return "name"
        if has_opposite_directions(left, right):
            return DIRECTION
        if not _are_alignable(left, right):
            return None
        left_keys, right_keys = set(left.keys) - set(right.keys), set(right.keys) - set(left.keys)
        if _has_negating_prefix(left_keys, right_keys) or _has_negating_prefix(right_keys, left_keys):
            return "negation"
        if _swaps_roles(left, right):
            return "roles"
        if _has_marker_conflict(*map(_group_markers, (left, right))):
            return "word"
        if _replaces_preposition(left, right) or _replaces_preposition(right, left):
            return "word"
        return "word" if any(self._changes_meaning(*edit) for edit in _iter_edits(left, right)) else None

    def compute_overlap(self, left: Statement, right: Statement) -> tuple[float, float]:
        """Returns the fraction of each statement's terms that have a match in the other, the smaller first."""
        left_terms, right_terms = _subtract_terms(left, right), _subtract_terms(right, left)
        cross_lingual = left.language != right.language
        fuzzy_count = sum(self._has_match(term, right_terms, RELATED_COSINE, cross_lingual) for term in left_terms)
        # One term cannot match several.
        reverse_matches = (self._has_match(term, left_terms, RELATED_COSINE, cross_lingual) for term in right_terms)
        fuzzy_count = fuzzy_count and min(fuzzy_count, sum(reverse_matches))
        sizes = len(set(left.keys)), len(set(right.keys))
        match_count = sizes[0] - len(left_terms) + fuzzy_count
        return match_count / max(*sizes, 1), match_count / max(min(sizes), 1)

    def find_unmatched_terms(self, left: Statement, right: Statement, min_cosine: float = RELATED_COSINE) -> list[Term]:
        """Returns the terms of `left` that have no exact or fuzzy match in `right`."""
        right_terms, cross_lingual = _subtract_terms(right, left), left.language != right.language
        left_terms = _subtract_terms(left, right)
        return [term for term in left_terms if not self._has_match(term, right_terms, min_cosine, cross_lingual)]

    def get_vectors(self, terms: Sequence[Term]) -> list[Vectors]:
        """Returns the vectors of those `terms` that have one."""
        return [self._vectors[term.surface] for term in terms if term.surface in self._vectors]

    def _has_unmatched_name(self, left: Statement, right: Statement) -> bool:
        cross_lingual, right_terms = left.language != right.language, _subtract_terms(right, left)
        for term in left.terms:
            if _is_distinct_name(term, right) or (term.is_first and not term.entity and term.key not in right.keys):
                stem, min_cosine = term.phonetic.rstrip("s"), SAME_NAME_COSINE if term.is_name else SYNONYM_COSINE
                matches = (_is_similar_spelling(stem, word.phonetic.rstrip("s"), cross_lingual) for word in right.terms)
                if not any(matches) and not self._has_match(term, right_terms, min_cosine, cross_lingual):
                    return True
        return False

    def _changes_meaning(self, old_terms: Sequence[Term], new_terms: Sequence[Term]) -> bool:
        if not old_terms or not new_terms:
            return any(term.key in get_word_set("meaning_changers") for term in (*old_terms, *new_terms))
        min_cosine = (
            SAME_NAME_COSINE if all(term.surface[0].isupper() for term in (*old_terms, *new_terms)) else SYNONYM_COSINE
        )
        if "".join(term.phonetic for term in old_terms) == "".join(term.phonetic for term in new_terms):
            return False
        return not any(
            all(self._has_match(term, candidates, min_cosine, False) for term in queries)
            for queries, candidates in ((old_terms, new_terms), (new_terms, old_terms))
        )

    def _has_match(self, term: Term, terms: Sequence[Term], min_cosine: float, cross_lingual: bool) -> bool:
        # Two entities match only if their keys are equal.
        if term.entity:
            terms = [candidate for candidate in terms if not candidate.entity]
        for candidate in terms:
            same_initial = term.phonetic[:1] == candidate.phonetic[:1]
            if same_initial and _is_similar_spelling(term.phonetic, candidate.phonetic, cross_lingual):
                return True
            if (term.is_last or candidate.is_last) and _is_truncation(term, candidate):
                return True
        if not terms or term.surface not in self._vectors:
            return False
        indices, matrix = self._cosines
        row = matrix[indices[term.surface]]
        return any(row[indices[candidate.surface]] >= min_cosine for candidate in terms if candidate.surface in indices)

    @cached_property
    def _cosines(self) -> tuple[dict[str, int], list[list[float]]]:
        vectors = np.array(list(self._vectors.values()))
        indices = {word: index for index, word in enumerate(self._vectors)}
        return indices, compute_cosine_similarities(vectors, vectors).tolist()


def _is_truncation(left: Term, right: Term) -> bool:
    short_term, long_term = (left, right) if len(left.surface) <= len(right.surface) else (right, left)
    may_be_truncated = short_term.is_last and not short_term.entity
    return may_be_truncated and _fold_cached(long_term.surface).startswith(_fold_cached(short_term.surface))


def _subtract_terms(left: Statement, right: Statement) -> list[Term]:
    keys = set(right.keys)
    return list({term.key: term for term in left.terms if term.key not in keys}.values())


def _is_distinct_name(term: Term, statement: Statement) -> bool:
    if term.entity:
        kind, value = term.entity
        return kind == "place" and statement.entities.get("place", set()).isdisjoint(value.split("/"))
    return term.is_name


def find_entity_conflict(left: Statement, right: Statement) -> str | None:
    if left.stance != right.stance:
        return "negation"
    for kind, values in left.entities.items():
        right_values = right.entities.get(kind, set())
        if values - right_values and right_values - values:
            return kind
    return "number" if _has_plurality_conflict(left, right) or _has_plurality_conflict(right, left) else None


def has_opposite_directions(left: Statement, right: Statement) -> bool:
    """Returns whether a place, date or name follows "to" in one statement and "from" in the other."""
    return _has_marker_conflict(*map(_group_directions, (left, right)))


def _group_directions(statement: Statement) -> _MarkerGroups:
    """Returns the directions before each entity or name, whose keys are the same in every language."""
    groups: _MarkerGroups = {}
    for term in statement.terms:
        for kind, value in term.markers:
            if kind == DIRECTION and (term.is_name or (term.entity and term.entity.kind in _ENDPOINT_KINDS)):
                groups.setdefault((term.key,), set()).add(value)
    return groups


def _group_markers(statement: Statement) -> _MarkerGroups:
    """Returns the meanings of the function words between each two terms, by kind."""
    groups: _MarkerGroups = {}
    for previous_key, term in zip(("", *statement.keys), statement.terms, strict=False):
        for kind, value in term.markers:
            groups.setdefault((previous_key, term.key, kind), set()).add(value)
    return groups


def _has_marker_conflict(left: _MarkerGroups, right: _MarkerGroups) -> bool:
    return any(left[key].isdisjoint(right[key]) for key in left.keys() & right.keys())


def _replaces_preposition(left: Statement, right: Statement) -> bool:
    """Returns whether a term of `right` replaces a preposition of `left` with another meaning: "within" for "to"."""
    left_groups = _group_markers(left)
    return any(
        (relations := left_groups.get((previous_key, term.key, RELATION)))
        and inserted.key not in left.keys
        and relations.isdisjoint(value for kind, value in inserted.markers + term.markers if kind == RELATION)
        for previous_key, inserted, term in zip(("", *right.keys), right.terms, right.terms[1:], strict=False)
    )


def _are_alignable(left: Statement, right: Statement) -> bool:
    """Returns whether word alignment applies. It needs one language; codes can be wrong, so shared terms count too."""
    if get_lexicon_languages(left.language) == get_lexicon_languages(right.language):
        left_keys, right_keys = set(left.keys), set(right.keys)
        return len(left_keys & right_keys) >= 0.5 * min(len(left_keys), len(right_keys))
    left_keys = {term.key for term in left.terms if not (term.entity or term.is_name)}
    right_keys = {term.key for term in right.terms if not (term.entity or term.is_name)}
    return len(left_keys & right_keys) >= max(3, 0.75 * min(len(left_keys), len(right_keys)))


def _has_negating_prefix(base_keys: set[str], prefixed_keys: set[str]) -> bool:
    prefixes = get_word_set("negating_prefixes")
    return any(prefix + key in prefixed_keys for key in base_keys if len(key) > 2 for prefix in prefixes)


def _has_plurality_conflict(left: Statement, right: Statement) -> bool:
    """Returns whether `left` has "two bridges" where `right` has "a bridge" or "the bridge"."""
    phonetic_keys = {term.phonetic for term in right.terms}
    singular_keys = {term.key for term in right.terms if term.is_singular}
    return any(
        noun.key in singular_keys
        or (noun.phonetic not in phonetic_keys and noun.phonetic.removesuffix("s") in phonetic_keys)
        for number, noun in pairwise(left.terms)
        if number.key.startswith("number:") and number.key != "number:1" and number.key not in right.keys
    )


def _iter_edits(left: Statement, right: Statement) -> Iterator[tuple[Sequence[Term], Sequence[Term]]]:
    """Yields the terms on both sides of each edit, if the statements differ by only a few words."""
    # SequenceMatcher is not symmetric.
    left, right = sorted((left, right), key=lambda statement: statement.keys)
    edits = [edit for edit in SequenceMatcher(None, left.keys, right.keys, False).get_opcodes() if edit[0] != "equal"]
    for kind, start, end, right_start, right_end in edits if len(edits) <= _MAX_EDITS else ():
        old_terms, new_terms = left.terms[start:end], right.terms[right_start:right_end]
        if edits[1:]:
            # Ignore words that only moved.
            old_terms = tuple(term for term in old_terms if term.key not in right.keys or (term.entity and new_terms))
            new_terms = tuple(term for term in new_terms if term.key not in left.keys or (term.entity and old_terms))
        added_at_end = kind != "replace" and end == len(left.terms)
        if len(old_terms) <= _MAX_EDIT_WORDS and len(new_terms) <= _MAX_EDIT_WORDS and not added_at_end:
            yield old_terms, new_terms


def _swaps_roles(left: Statement, right: Statement) -> bool:
    """Returns whether the terms are equal but a negation moved, or two entities or names swapped positions."""
    if sorted(left.keys) != sorted(right.keys):
        return False
    indices = [index for index, key in enumerate(left.keys) if key != right.keys[index]]
    if indices and NEGATION in (left.terms[indices[0]].entity, right.terms[indices[0]].entity):
        return True
    return len(indices) == 2 and (indices[1] - indices[0] > 1 or all(left.terms[index].entity for index in indices))


@lru_cache(1 << 17)
def _is_similar_spelling(left: str, right: str, cross_lingual: bool) -> bool:
    """Returns whether the words differ by a one-letter typo in a long word or, if `cross_lingual`, are cognates."""
    if left == right:
        return True
    if min(len(left), len(right)) < 4 or left[0] != right[0] or not (left + right).isalpha():
        return False
    max_length = max(len(left), len(right))
    min_overlap = 0.6 * max_length if cross_lingual else max_length - 1
    # The matcher is slow, and most words have too few letters in common to need it.
    if (max_length <= 5 and not cross_lingual) or min(sum(map(right.__contains__, left)), len(right)) < min_overlap:
        return False
    blocks = SequenceMatcher(None, min(left, right), max(left, right)).get_matching_blocks()
    return sum(block.size for block in blocks) >= min_overlap
