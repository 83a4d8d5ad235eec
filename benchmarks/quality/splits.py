"""Measures near-duplicates across splits: `python -m benchmarks.quality.splits WORKSPACE`.

Compares the released splits with those that this version gives the same rows, both as an upgrade and from scratch.
Besides the gate's measure it uses an exhaustive search, which nothing in the pipeline shares.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

from caribcheck.cache.row_cache import RowCache
from caribcheck.core.params import load_params
from caribcheck.core.records.schema import SPLITS, read_records
from caribcheck.core.workspace import POOL_CLAIMS, Workspace
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.transforms.dedupe.stage import dedupe_claims
from caribcheck.transforms.validate.leakage import find_leaked_ids

MIN_COSINE = 0.8


def count_similar_rows(pool: pd.DataFrame) -> int:
    """Counts the held-out rows whose TF-IDF word vector is within MIN_COSINE of a training row's."""
    vectors = TfidfVectorizer(stop_words="english", dtype=np.float32).fit_transform(pool["text"])
    is_train = (pool["split"] == "train").to_numpy()
    train_vectors, held_out_vectors = vectors[is_train].T.tocsr(), vectors[~is_train]
    products = (held_out_vectors[start : start + 500] @ train_vectors for start in range(0, (~is_train).sum(), 500))
    return sum(int(((product >= MIN_COSINE).sum(axis=1) > 0).sum()) for product in products)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    workspace = Workspace.open(parser.parse_args().workspace)
    params, released_pool = load_params(workspace), read_records(workspace / POOL_CLAIMS)
    encoder = SentenceEncoder(params.duplicates.encoder, workspace.get_cache_path("vectors"))
    pools = {"released": released_pool}
    for name, assignments in (("upgraded", released_pool), ("from scratch", released_pool[:0])):
        pools[name] = dedupe_claims(released_pool, assignments, params.split, encoder, RowCache(workspace))[0]
    for name, pool in pools.items():
        shares = pool["split"].value_counts(normalize=True)
        sizes = pool.get("split_group", pool["cluster"]).value_counts()
        print(
            f"{name}: {len(pool):,} rows; {', '.join(f'{split} {shares.get(split, 0):.1%}' for split in SPLITS)};",
            f"{pool['cluster'].nunique():,} clusters; {len(sizes):,} groups, the largest of {sizes.max():,} rows;",
            f"leaked rows: {len(find_leaked_ids(pool, pool[:0])):,} by the gate's measure,",
            f"{count_similar_rows(pool):,} by TF-IDF",
            flush=True,
        )


if __name__ == "__main__":
    main()
