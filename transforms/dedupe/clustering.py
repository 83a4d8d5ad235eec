"""Groups rows into clusters, in which no two rows conflict, and into split groups, which ignore conflicts.

Every cached value is a pure function of its key: a row, a claim, a pair or a connected component of claims.
The pair search is never cached, so the clusters equal those of a run with an empty cache.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, product
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components, reverse_cuthill_mckee

from caribcheck.cache.code_hash import hash_module_code
from caribcheck.cache.row_cache import NO_ROW_CACHE, Row, RowCache, hash_rows, zip_columns
from caribcheck.core.parallel import map_parallel, split_into_batches
from caribcheck.core.records.schema import MAX_CHARACTERS
from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.claims.preprocessing import get_text_key
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.transforms.dedupe.lexical import DIMENSIONS, build_lexical_vectors
from caribcheck.transforms.dedupe.neighbours import dedupe_pairs, find_similar_pairs
from caribcheck.transforms.dedupe.pair_classifier import PairClassifier, join_encodable_words
from caribcheck.transforms.dedupe.split_groups import build_variant_keys, find_near_duplicate_edges

IntArray = NDArray[np.int64]
# The members of a connected component, and its edges.
_Component = tuple[IntArray, IntArray]

# Minimum cosine similarities of candidate pairs.
_MIN_LEXICAL_COSINE, _MIN_SEMANTIC_COSINE = 0.5, 0.75
# A new member is checked against all others, so this bounds the work per row. Rows with equal text keys count once.
MAX_CLUSTER_SIZE = 200
# Weaker edges, mostly from short claims on one subject, would chain a whole topic into one split group.
_MIN_GROUP_EDGE_SCORE = 1.3
_PAIRS_PER_JOB, _COMPONENTS_PER_JOB = 8192, 256


class RowGroups(NamedTuple):
    """Two ids per row. Every cluster lies within one split group."""

    clusters: IntArray
    split_groups: IntArray


def cluster_rows(rows: pd.DataFrame, encoder: SentenceEncoder | None) -> IntArray:
    return group_rows(rows, encoder).clusters


def group_rows(rows: pd.DataFrame, encoder: SentenceEncoder | None, row_cache: RowCache = NO_ROW_CACHE) -> RowGroups:
    """Groups rows by `text`, `language` and `text_en`. Only lexical if `encoder` is None."""
    claims, claim_indices = get_distinct_claims(rows, row_cache)
    # A text longer than MAX_CHARACTERS clusters only with rows that have the same text key.
    short_indices = [index for index, claim in enumerate(claims) if len(claim.text) <= MAX_CHARACTERS]
    cluster_ids = np.arange(len(claims))
    if not short_indices:
        return RowGroups(claim_indices, claim_indices)
    short_claims, group_ids = [claims[index] for index in short_indices], cluster_ids.copy()
    roots, strong_edges = _cluster_claims(short_claims, encoder, row_cache)
    cluster_ids[short_indices] = cluster_ids[short_indices][roots]
    variant_keys = [keys for (keys,) in row_cache.map_rows("keying-variants", _key_variants, short_claims)]
    edges = np.vstack([np.column_stack([np.arange(len(roots)), roots]), strong_edges])
    edges = np.vstack([edges, find_near_duplicate_edges(variant_keys)])
    component_ids = connected_components(_build_graph(len(roots), edges), directed=False)[1]
    group_ids[short_indices] = len(claims) + component_ids
    return RowGroups(cluster_ids[claim_indices], group_ids[claim_indices])


def get_distinct_claims(rows: pd.DataFrame, row_cache: RowCache = NO_ROW_CACHE) -> tuple[list[Claim], IntArray]:
    """Returns one claim per text key, sorted by key, and the index of each row's claim."""
    columns = zip_columns(rows["text"], rows["language"], rows["text_en"])
    keyed_rows = row_cache.map_rows("unwrapping-claims", _normalize_row, columns)
    claims: dict[str, Claim] = {}
    for key, *fields in keyed_rows:
        claim = Claim(*fields)
        claims[key] = max(claim, claims.get(key, claim), key=lambda candidate: (bool(candidate.english), candidate))
    index_by_key = {key: index for index, key in enumerate(sorted(claims))}
    return [claims[key] for key in index_by_key], np.array([index_by_key[row[0]] for row in keyed_rows], np.int64)


def _normalize_row(text: str, language: str, english_text: str | None) -> Row:
    claim = Claim.from_row(text, language, english_text)
    return get_text_key(claim.text), *claim


def _key_variants(text: str, language: str, english_text: str) -> Row:
    return (build_variant_keys(Claim(text, language, english_text)),)


def _cluster_claims(
    claims: Sequence[Claim], encoder: SentenceEncoder | None, row_cache: RowCache
) -> tuple[IntArray, IntArray]:
    """Returns the index of each claim's cluster root, and the pairs that are near-duplicates despite any conflict."""
    code_hash = hash_module_code(__name__)
    features = row_cache.map_batches("reading-claims", _extract_features, claims, code_hash)
    encoder_texts, words, vector_buffers = zip(*features, strict=True)
    claim_indices = np.repeat(np.arange(len(claims)), [len(buffer) // DIMENSIONS for buffer in vector_buffers])
    lexical_vectors = np.frombuffer(b"".join(vector_buffers), np.int8).reshape(-1, DIMENSIONS)
    lexical_pairs = claim_indices[find_similar_pairs(lexical_vectors, _MIN_LEXICAL_COSINE)]
    del features, vector_buffers, lexical_vectors
    classifier = PairClassifier(claims, encoder_texts, words, encoder)
    del encoder_texts
    pairs = np.vstack([lexical_pairs, find_similar_pairs(classifier.vectors, _MIN_SEMANTIC_COSINE)])
    pairs = dedupe_pairs(pairs[pairs[:, 0] != pairs[:, 1]])

    claim_keys = hash_rows(map(tuple, claims))[:, 0]
    cache_version = f"{code_hash} {encoder and encoder.get_cache_version()}"
    score_columns = row_cache.get_or_compute_columns(
        "weighing-pairs", claim_keys[pairs], lambda indices: _score_pairs(classifier, pairs[indices]), cache_version
    )
    scores = score_columns[0].to_numpy() if score_columns else np.zeros(0)
    edges = pairs[np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]]

    cluster_ids = np.arange(len(claims))
    components = list(_iter_components(len(claims), edges))
    keys = hash_rows((claim_keys[members].tobytes(), local_edges.tobytes()) for members, local_edges in components)

    def compute_roots(indices: Iterable[int]) -> Iterator[list[Row]]:
        return _cluster_components(classifier, [components[index] for index in indices])

    for column in row_cache.get_or_compute_columns("joining-claims", keys, compute_roots, cache_version):
        for (members, _), roots in zip(components, column.to_pylist(), strict=True):
            cluster_ids[members] = members[roots]
    return cluster_ids, pairs[scores >= _MIN_GROUP_EDGE_SCORE]


def _extract_features(rows: Sequence[Row]) -> list[Row]:
    """Returns each claim's encoder text, its words, and one lexical vector per statement."""
    claims = [Claim(*row) for row in rows]
    statement_groups = [claim.parse_statements() for claim in claims]
    vectors = iter(build_lexical_vectors(list(chain.from_iterable(statement_groups))))
    return [
        (claim.encoder_text, join_encodable_words(statements), b"".join(next(vectors).tobytes() for _ in statements))
        for claim, statements in zip(claims, statement_groups, strict=True)
    ]


def _score_pairs(classifier: PairClassifier, pairs: IntArray) -> Iterator[list[Row]]:
    classifier.encode_words(np.flatnonzero(np.bincount(pairs.ravel())).tolist())
    # Pairs that share claims are batched together, so that a claim is rarely parsed twice.
    ranks = np.argsort(reverse_cuthill_mckee(_build_graph(int(pairs.max()) + 1, pairs)))
    order = np.argsort(ranks[pairs].min(axis=1), kind="stable")
    jobs = np.array_split(pairs[order], len(pairs) // _PAIRS_PER_JOB + 1)
    batches = map_parallel(lambda job: [classifier.score_pair(*pair) for pair in job.tolist()], jobs, "scoring pairs")
    scores = np.empty(len(pairs))
    scores[order] = np.fromiter(chain.from_iterable(batches), float)
    for start in range(0, len(pairs), _PAIRS_PER_JOB):
        yield list(zip(scores[start : start + _PAIRS_PER_JOB].tolist()))


def _build_graph(node_count: int, pairs: IntArray) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(pairs), bool), tuple(pairs.T)), (node_count, node_count))


def _iter_components(node_count: int, edges: IntArray) -> Iterator[_Component]:
    """Yields each connected component's members and its edges, in input order, as indices into the members."""
    component_ids = connected_components(_build_graph(node_count, edges), directed=False)[1][edges[:, 0]]
    order = np.argsort(component_ids, kind="stable")
    for local_edges in np.split(edges[order], np.flatnonzero(np.diff(component_ids[order])) + 1) if len(edges) else ():
        members = np.array(sorted(set(local_edges.ravel().tolist())))
        yield members, np.searchsorted(members, local_edges)


def _cluster_components(classifier: PairClassifier, components: Sequence[_Component]) -> Iterator[list[Row]]:
    def find_roots(component: _Component) -> Row:
        members, edges = component[0].tolist(), component[1].tolist()
        is_incompatible = cache(lambda left, right: classifier.is_incompatible(members[left], members[right]))
        return (_merge_clusters(len(members), edges, is_incompatible),)

    classifier.encode_words(np.concatenate([members for members, _ in components]).tolist())
    jobs = split_into_batches(components, _COMPONENTS_PER_JOB)
    return map_parallel(lambda job: list(map(find_roots, job)), jobs, "clustering claims")


def _merge_clusters(node_count: int, edges: list[list[int]], has_conflict: Callable[[int, int], object]) -> list[int]:
    """Merges two clusters only if no pair of their members conflicts, so transitive edges cannot bridge a conflict."""
    cluster_ids = list(range(node_count))
    members: dict[int, list[int]] = {}
    rejected_merges: set[tuple[int, int]] = set()
    for left, right in edges:
        target, source = sorted((cluster_ids[left], cluster_ids[right]))
        if target == source or (target, source) in rejected_merges:
            continue
        target_members, source_members = members.get(target, [target]), members.get(source, [source])
        conflicts = (has_conflict(*sorted(pair)) for pair in product(target_members, source_members))
        if len(target_members) + len(source_members) > MAX_CLUSTER_SIZE or any(conflicts):
            rejected_merges.add((target, source))
            continue
        members[target] = target_members + members.pop(source, source_members)
        for index in source_members:
            cluster_ids[index] = target
    return cluster_ids
