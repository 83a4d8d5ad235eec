"""Fits the check-worthiness weights, and scores them on the 20% holdout set and on the test sets.

python -m scripts.fit.check_worthiness            # fit, then score
python -m scripts.fit.check_worthiness --score    # score the shipped weights
"""

import argparse

import numpy as np
import pandas as pd
import torch
from sklearn.metrics import average_precision_score, f1_score
from torch import nn

from caribcheck.checking.check_worthiness import (
    THRESHOLD,
    WEIGHTS_PATH,
    score_check_worthiness,
)
from caribcheck.nlp.claims.preprocessing import normalize_for_encoder
from caribcheck.nlp.inference.model_ids import ENCODER
from caribcheck.nlp.inference.shipped_weights import save_weights
from caribcheck.nlp.lexical_features import BUCKET_COUNT, hash_features
from scripts.fit.datasets.check_worthiness import is_held_out, load_test_sets, load_training_sentences
from scripts.fit.datasets.common import create_cached_encoder

# Weights of a negative and a positive sentence, by kind. A false negative costs more than a false positive.
SAMPLE_WEIGHTS = {
    "claimbuster": (1, 1.5),
    "tweets": (0.3, 3),
    "checked": (0, 0.75),
    "flores": (0, 0.6),
    "forwarded": (6, 12),
}
HIDDEN_SIZE, EPOCHS, BATCH_SIZE = 128, 6, 256
# Scales the components of an int8 vector to about 1.
SCALE = 20 / 127


def encode_sentences(table: pd.DataFrame) -> np.ndarray:
    return create_cached_encoder().encode([normalize_for_encoder(text) for text in table["text"]])


def fit_weights(table: pd.DataFrame, vectors: np.ndarray | None) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    buckets = [torch.tensor(hash_features(text)) for text in table["text"]]
    labels = torch.tensor(table["worthy"].to_numpy(np.float32))
    sample_weights = torch.tensor(
        [
            SAMPLE_WEIGHTS[kind][is_check_worthy]
            for kind, is_check_worthy in zip(table["kind"], table["worthy"], strict=True)
        ]
    )
    bucket_weights, bias = torch.zeros(BUCKET_COUNT, 1, requires_grad=True), torch.zeros(1, requires_grad=True)
    hidden_layer, output_layer = nn.Linear(384, HIDDEN_SIZE), nn.Linear(HIDDEN_SIZE, 1, bias=False)
    network = nn.Sequential(nn.Dropout(0.1), hidden_layer, nn.ReLU(), nn.Dropout(0.3), output_layer)
    groups = [{"params": [bucket_weights, bias], "lr": 0.1, "weight_decay": 0}, {"params": network.parameters()}]
    optimiser = torch.optim.AdamW(groups, lr=2e-3, weight_decay=0.1, fused=True)
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(table)).split(BATCH_SIZE)]
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, len(batches))
    for batch in batches:
        bags = [buckets[row] for row in batch.tolist()]
        sizes = torch.tensor([len(bag) for bag in bags])
        sums = nn.functional.embedding_bag(torch.cat(bags), bucket_weights, sizes.cumsum(0) - sizes, mode="sum")[:, 0]
        logits = sums / sizes.sqrt() + bias
        if vectors is not None:
            logits = logits + network(torch.tensor(vectors[batch.numpy()]) * SCALE)[:, 0]
        loss = nn.functional.binary_cross_entropy_with_logits(logits, labels[batch], sample_weights[batch])
        optimiser.zero_grad()
        (loss + 6e-6 * bucket_weights.square().sum()).backward()
        optimiser.step()
        schedule.step()
    if vectors is None:
        weights = {"alone.slots": bucket_weights[:, 0], "alone.bias": bias}
    else:
        weights = {"slots": bucket_weights[:, 0], "bias": bias, "output": output_layer.weight[0]}
        weights |= {"hidden": hidden_layer.weight.T * SCALE, "hidden_bias": hidden_layer.bias}
    return {name: tensor.detach().half().contiguous().numpy() for name, tensor in weights.items()}


def print_scores(name: str, table: pd.DataFrame, weights: dict[str, np.ndarray] | None = None) -> None:
    summaries, is_check_worthy = [], table["worthy"].to_numpy()
    for vectors in (encode_sentences(table), None):
        scores = score_check_worthiness(table["text"].tolist(), vectors, weights)
        is_selected = scores >= THRESHOLD
        summaries.append(f"recall {is_selected[is_check_worthy].mean():.3f}")
        if not is_check_worthy.all():
            summaries[-1] += (
                f", specificity {1 - is_selected[~is_check_worthy].mean():.3f}"
                f", F1 {f1_score(is_check_worthy, is_selected):.3f}"
            )
            summaries[-1] += f", AP {average_precision_score(is_check_worthy, scores):.3f}"
    print(f"{name} ({len(table):,}): {summaries[0]}; lexical features only: {summaries[1]}")


def fit_both_variants(table: pd.DataFrame) -> dict[str, np.ndarray]:
    return fit_weights(table, encode_sentences(table)) | fit_weights(table, None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--score", action="store_true")
    if not parser.parse_args().score:
        table = load_training_sentences()
        holdout_mask = is_held_out(table)
        holdout_weights = {
            name: array.astype(np.float32) for name, array in fit_both_variants(table[~holdout_mask]).items()
        }
        for kind, rows in table[holdout_mask].groupby("kind"):
            print_scores(f"held-out {kind}", rows, holdout_weights)
        save_weights(fit_both_variants(table), WEIGHTS_PATH, ENCODER)
    for name, rows in load_test_sets().items():
        print_scores(name, rows)


if __name__ == "__main__":
    main()
