"""Scores the stance model for unseen rumours on model-written posts, or times it.

python -m benchmarks.quality.stance WORKSPACE    # Uses the workspace's creole students, if it has them.
CARIBCHECK_DATASETS=DIR python -m benchmarks.quality.stance --posts 100000
"""

import argparse
import random
import resource
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from caribcheck.core.workspace import Workspace
from caribcheck.rumours.labels import STANCES, UNRELATED
from caribcheck.rumours.stance.matching import match_posts
from caribcheck.rumours.training.datasets import CLAIMS, load_qazvinian, load_rumoureval
from caribcheck.rumours.training.pairs import read_written_posts
from caribcheck.training.evaluation.metrics import compute_metrics


def measure_quality(workspace: Workspace) -> None:
    cases = read_written_posts(Path(__file__).with_name("rumour_cases.yaml"))
    matches = pd.concat(
        match_posts(claim, claim_cases["text"].tolist(), workspace).set_index(claim_cases.index)
        for claim, claim_cases in cases.groupby("claim")
    ).sort_index()
    is_related = cases["stance"] != UNRELATED
    print(
        f"{len(cases)} pairs, {is_related.sum()} related:",
        compute_metrics(is_related, matches["about"], ["precision", "recall"]),
    )
    is_retrieved = is_related & matches["about"]
    predictions = np.eye(len(STANCES))[matches["stance"][is_retrieved].map(STANCES.index).astype(int)]
    metrics = compute_metrics(cases["stance"][is_retrieved].map(STANCES.index), predictions, ["accuracy", "macro_f1"])
    print(f"stance of the {is_retrieved.sum()} that were found:", metrics)


def splice_tweets(tweets: list[str], post_count: int) -> list[str]:
    """Returns `count` distinct posts, each the first half of one real tweet and the second half of another."""
    rng, posts = random.Random(0), {}
    while len(posts) < post_count:
        left_words, right_words = (tweet.split() for tweet in rng.sample(tweets, 2))
        posts[" ".join(left_words[: len(left_words) // 2] + right_words[len(right_words) // 2 :])] = None
    return list(posts)


def measure_speed(post_count: int) -> None:
    related_tweets = load_qazvinian().query("rumour == 'palin'")["text"].unique().tolist()
    other_tweets = load_rumoureval()["text"].unique().tolist()
    for name, posts in (
        (
            "a tenth on the rumour",
            splice_tweets(related_tweets, post_count // 10)
            + splice_tweets(other_tweets, post_count - post_count // 10),
        ),
        ("all on the rumour", splice_tweets(related_tweets, post_count)),
    ):
        with tempfile.TemporaryDirectory() as directory:
            start_time, cpu_start_time = time.monotonic(), time.process_time()
            related_count = match_posts(CLAIMS["palin"], posts, Workspace(Path(directory)))["about"].sum()
            print(
                f"{post_count:,} distinct posts, {name}: {related_count:,} found "
                f"in {time.monotonic() - start_time:.0f} s "
                f"({time.process_time() - cpu_start_time:.0f} s of CPU), "
                f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GB at most"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    choice = parser.add_mutually_exclusive_group(required=True)
    choice.add_argument("workspace", nargs="?", type=Path)
    choice.add_argument("--posts", type=int)
    arguments = parser.parse_args()
    measure_speed(arguments.posts) if arguments.posts else measure_quality(Workspace.open(arguments.workspace))
