"""Measures how `check` ranks earlier fact-checks: `python -m benchmarks.quality.matching`.

Tune with `--split train` and `--split dev` only. The baseline is TF-IDF on character n-grams plus the same encoder.
"""

import argparse
import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

from benchmarks.markdown import print_header, print_row
from benchmarks.quality.pools import build_engine
from caribcheck.crawlers.datasets.resources import fetch_resource_file
from caribcheck.nlp.claims.preprocessing import normalize_for_encoder
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.nlp.inference.vectors import compute_cosine_similarities
from scripts.fit.datasets.common import PARAMS, WORKSPACE
from scripts.fit.datasets.pools import build_fact_checks
from scripts.fit.datasets.posts import read_checkthat_2020_claims, read_checkthat_2020_posts


class RankingTask(NamedTuple):
    name: str
    # Texts by id.
    claims: pd.Series
    posts: pd.Series
    # The claims' ids, by post.
    gold: pd.Series


def load_checkthat(split: str) -> Iterator[RankingTask]:
    claims, (posts, qrels) = read_checkthat_2020_claims(), read_checkthat_2020_posts(split)
    yield RankingTask(f"CheckThat! 2020 {split}, claims", claims["vclaim"], posts, qrels)
    if split == "test":
        yield RankingTask(
            f"CheckThat! 2020 {split}, claims with titles", claims["vclaim"] + " " + claims["title"], posts, qrels
        )


def load_semeval() -> Iterator[RankingTask]:
    """Yields tasks on the original posts and claims, without the data set's translations."""
    claims, posts, pairs = (
        pd.read_csv(fetch_resource_file("semeval2025_task7_trial", f"trial_{name}.csv"), index_col=0).fillna("('',)")
        for name in ("fact_checks", "posts", "data_mapping")
    )

    def parse_cell(cell: str) -> Sequence:
        return ast.literal_eval(cell.replace("\n", "\\n"))

    texts = posts["text"].map(lambda cell: parse_cell(cell)[0])
    texts += posts["ocr"].map(lambda cell: "".join(f"\n{image[0]}" for image in parse_cell(cell)))
    is_cross_lingual = pairs["pair_lang"].map(lambda codes: len(set(codes.split("-"))) > 1)
    for name, mask in (("one language", ~is_cross_lingual), ("across languages", is_cross_lingual)):
        qrels = pairs[mask].groupby(level=0)["fact_check_id"].agg(set)
        yield RankingTask(
            f"SemEval 2025 trial, {name}", claims["claim"].map(lambda cell: parse_cell(cell)[0]), texts, qrels
        )


def rank_with_engine(task: RankingTask) -> list[list[int]]:
    engine = build_engine(build_fact_checks(task.claims.index, task.claims))
    return [
        [int(match.id) for match in answer.matches]
        for answer in engine.check_messages(task.posts[task.gold.index].tolist())
    ]


def rank_with_peer(task: RankingTask) -> list[list[int]]:
    claims, posts = task.claims.tolist(), task.posts[task.gold.index].tolist()
    vectorizer = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5), sublinear_tf=True).fit(claims)
    encoder = SentenceEncoder(PARAMS.duplicates.encoder, WORKSPACE.get_cache_path("vectors"))
    scores = (vectorizer.transform(posts) @ vectorizer.transform(claims).T).toarray()
    scores += compute_cosine_similarities(
        *(encoder.encode(list(map(normalize_for_encoder, texts))) for texts in (posts, claims))
    )
    return task.claims.index.to_numpy()[np.argsort(-scores, axis=1, kind="stable")[:, :5]].tolist()


def compute_map_at_5(rankings: list[list[int]], qrels: pd.Series) -> float:
    def compute_average_precision(ranking: list[int], relevant_ids: set[int]) -> float:
        ranks = [rank for rank, claim_id in enumerate(ranking[:5], 1) if claim_id in relevant_ids]
        return sum(hit_count / rank for hit_count, rank in enumerate(ranks, 1)) / len(relevant_ids)

    return float(np.mean(list(map(compute_average_precision, rankings, qrels))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("train", "dev", "test"), default="test")
    split = parser.parse_args().split
    print_header("MAP@5", "Posts", "Claims", "TF-IDF and encoder", "`check`")
    for task in (*load_checkthat(split), *(load_semeval() if split == "test" else ())):
        scores = (f"{compute_map_at_5(rank(task), task.gold):.3f}" for rank in (rank_with_peer, rank_with_engine))
        print_row(task.name, len(task.gold), f"{len(task.claims):,}", *scores)


if __name__ == "__main__":
    main()
