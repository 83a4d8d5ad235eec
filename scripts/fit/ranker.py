"""Fits the ranker of `check` on the dev split: `python -m scripts.fit.ranker`."""

from collections.abc import Iterator, Sequence

from caribcheck.checking.query import Query, build_queries
from caribcheck.checking.retrieval.fact_check_index import FactCheckIndex
from caribcheck.checking.retrieval.ranking import RANKER_PATH, Candidate, retrieve_candidates
from caribcheck.core.text.normalize import clean_text
from caribcheck.nlp.inference.model_ids import ENCODER
from caribcheck.nlp.inference.shipped_weights import save_weights
from scripts.fit.datasets.claim_pairs import PairSampler
from scripts.fit.datasets.common import WORKSPACE, create_claim_parser
from scripts.fit.datasets.pools import build_fact_checks, write_pool
from scripts.fit.datasets.posts import DEV, TEST, load_post_data, load_posts
from scripts.fit.feature_training import fit_feature_model

# Real posts seldom reject their claim or cross languages, and the ranker must find those checks too.
_PAIR_COUNTS = {"debunk": 150, "framed claim": 40, "translation": 80, "written": 330}


def retrieve_for_messages(
    messages: Sequence[str], added_claims: Sequence[str] = ()
) -> Iterator[tuple[Query, list[Candidate]]]:
    """Searches the posts' claims outside the test split. A check's id starts with its group, or with "added"."""
    claims = load_post_data().claims
    claims = claims[claims["has_post_source"] & (claims["split"] != TEST)]
    added_texts = [text for text in dict.fromkeys(map(clean_text, added_claims)) if text not in claims.index]
    write_pool(
        build_fact_checks((f"{group}-{index}" for index, group in enumerate(claims["group"])), claims.index),
        *(
            [build_fact_checks((f"added-{index}" for index in range(len(added_texts))), added_texts)]
            if added_texts
            else []
        ),
    )
    parser = create_claim_parser()
    queries = build_queries(parser, messages)
    candidate_lists = retrieve_candidates(
        FactCheckIndex(WORKSPACE, parser), [query for query in queries if query.sentences]
    )
    return ((query, next(candidate_lists) if query.sentences else []) for query in queries)


def get_group(candidate: Candidate) -> str:
    return candidate.check.id.partition("-")[0]


def build_examples() -> list[tuple[Candidate, bool]]:
    """Returns candidates, each with whether the message is about it."""
    posts = load_posts(DEV)
    results = retrieve_for_messages(posts["message"].tolist())
    examples = [
        (hit, get_group(hit) in groups)
        for groups, (_, hits) in zip(posts["groups"], results, strict=True)
        for hit in hits
    ]
    pairs = PairSampler(DEV, max_words=100, seed=1).sample_pairs(_PAIR_COUNTS)
    results = retrieve_for_messages([pair.message.text for pair in pairs], [pair.claim.text for pair in pairs])
    for pair, (_, hits) in zip(pairs, results, strict=True):
        # Another added claim may be a variant of the pair's own.
        labels = (hit.check.text == clean_text(pair.claim.text) for hit in hits)
        examples += [
            (hit, label) for hit, label in zip(hits, labels, strict=True) if label or get_group(hit) != "added"
        ]
    return examples


def fit_ranker(examples: Sequence[tuple[Candidate, bool]]) -> None:
    rows, labels = [hit.features for hit, _ in examples], [int(label) for _, label in examples]
    save_weights(fit_feature_model(rows, labels, [1.0] * len(rows), decay=4e-4), RANKER_PATH, ENCODER)


if __name__ == "__main__":
    fit_ranker(build_examples())
