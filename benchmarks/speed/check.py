"""Times a warm check of a 100-word message against 100,000 claims: `python -m benchmarks.speed.check`.

The messages are real posts, cut to 100 words, that no cache has seen. The pool has their real claims, and synthetic
ones with random vectors, which cost the same to search and take no time to encode. The workspace has no articles or
detector: `benchmarks.quality.evidence` times the evidence.
"""

import tempfile
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.speed.synthetic_claims import generate_claims
from caribcheck.api import Checker
from caribcheck.checking.claim_parser import ClaimParser
from caribcheck.checking.message import extract_sentences
from caribcheck.checking.retrieval.fact_check_index import update_index
from caribcheck.core.workspace import Workspace
from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.inference.vectors import Vectors, quantize_vectors
from caribcheck.pipeline.workspace_init import initialise_workspace
from scripts.fit.datasets.common import PARAMS, create_claim_parser
from scripts.fit.datasets.pools import build_fact_checks, write_pool
from scripts.fit.datasets.posts import DEV, load_post_data, load_posts

_CLAIM_COUNT, _WORD_COUNT, _MESSAGE_COUNT = 100_000, 100, 150


def build_workspace(workspace: Workspace) -> None:
    real_texts = load_post_data().claims.query("has_post_source").index.tolist()
    synthetic_claims = islice(generate_claims({"en": 6, "es": 3, "fr": 1}), _CLAIM_COUNT - len(real_texts))
    texts = [*real_texts, *(claim.text for claim in synthetic_claims)]
    write_pool(build_fact_checks(range(len(texts)), texts, published=datetime.now(UTC)), workspace=workspace)

    def encode_claims(claims: Sequence[Claim]) -> Vectors:
        vectors = create_claim_parser().encode_claims(claims[: len(real_texts)])
        random_vectors = np.random.default_rng(0).standard_normal(
            (len(claims) - len(vectors), vectors.shape[1]), np.float32
        )
        return np.concatenate([vectors, quantize_vectors(random_vectors)])

    parser = ClaimParser(workspace, PARAMS)
    with patch.object(parser, "encode_claims", encode_claims):
        update_index(workspace, parser)


def load_messages() -> list[str]:
    word_lists = (
        " ".join(dict.fromkeys(extract_sentences(text))).split()
        for text in load_posts(DEV)["message"].sample(frac=1, random_state=0)
    )
    return [
        *islice((" ".join(words[:_WORD_COUNT]) for words in word_lists if len(words) >= _WORD_COUNT), _MESSAGE_COUNT)
    ]


def measure_checks(checker: Checker, messages: Sequence[str]) -> None:
    checker.warm()
    seconds = []
    for message in messages:
        start_time = time.perf_counter()
        checker.check(message)
        seconds.append(time.perf_counter() - start_time)
    median, p95 = np.percentile(seconds, [50, 95]) * 1000
    print(f"{len(messages)} messages: median {median:.0f} ms, p95 {p95:.0f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        workspace = Workspace(Path(directory))
        initialise_workspace(workspace.root, sample=False)
        build_workspace(workspace)
        measure_checks(Checker(workspace.root), load_messages())


if __name__ == "__main__":
    main()
