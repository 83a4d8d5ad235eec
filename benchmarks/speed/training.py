"""Compares fine-tuning with the Hugging Face Trainer, on the GPU if any: `python -m benchmarks.speed.training ROWS`.

ROWS is a pool, or any Parquet or JSON Lines file with `text`, `label` and `split`. Both sides get the same encoder,
rows, epochs and cores. The Trainer has its defaults and dynamic padding. It needs no Airflow, DVC or network.
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer, PrinterCallback, Trainer, TrainingArguments

from caribcheck.training.detector import ENCODER, Settings
from caribcheck.training.evaluation.metrics import bootstrap_intervals, compute_metrics
from caribcheck.training.examples import Examples, get_split_examples
from caribcheck.training.neural.device import describe_device, select_device, select_dtype
from caribcheck.training.registry import build_detector

SETTINGS = Settings(epochs=2, max_tokens=96, balanced=False)


def fit_with_caribcheck(model: str, train: Examples, test: Examples) -> tuple[float, np.ndarray]:
    detector = build_detector(model, SETTINGS, None)
    start_time = time.monotonic()
    detector.fit(train)
    seconds = time.monotonic() - start_time
    return seconds, detector.predict_risks(test.texts)


def fit_with_trainer(model: str, train: Examples, test: Examples) -> tuple[float, np.ndarray]:
    start_time = time.monotonic()
    tokenizer = AutoTokenizer.from_pretrained(model)

    def tokenize_rows(examples: Examples) -> list[dict]:
        token_ids = tokenizer(examples.texts, truncation=True, max_length=SETTINGS.max_tokens).input_ids
        return [{"input_ids": ids, "labels": label} for ids, label in zip(token_ids, examples.labels, strict=True)]

    with tempfile.TemporaryDirectory() as directory:
        # No checkpoints, because caribcheck writes none.
        arguments = TrainingArguments(
            directory, num_train_epochs=SETTINGS.epochs, save_strategy="no", disable_tqdm=True
        )
        network = AutoModelForSequenceClassification.from_pretrained(model)
        trainer = Trainer(network, arguments, train_dataset=tokenize_rows(train), processing_class=tokenizer)
        trainer.remove_callback(PrinterCallback)
        trainer.train()
        seconds = time.monotonic() - start_time
        return seconds, torch.tensor(trainer.predict(tokenize_rows(test)).predictions).softmax(1)[:, 1].numpy()


def compare_trainers(model: str, train: Examples, test: Examples) -> dict[str, tuple[float, np.ndarray]]:
    """Returns each trainer's seconds and its risks for `test`. A warm-up excludes GPU and library start-up."""
    trainers = {"caribcheck": fit_with_caribcheck, "Trainer": fit_with_trainer}
    for fit_model in trainers.values():
        fit_model(model, train.select_rows(np.arange(16)), test.select_rows(np.arange(8)))
    return {name: fit_model(model, train, test) for name, fit_model in trainers.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=Path)
    parser.add_argument("--model", default=ENCODER)
    parser.add_argument("--source", help="use only this source's rows")
    parser.add_argument("--max-rows", type=int, help="train on a random sample of this size")
    arguments = parser.parse_args()
    path = arguments.rows
    pool = pd.read_parquet(path) if path.suffix == ".parquet" else pd.read_json(path, lines=True)
    pool = pool[pool["source"] == arguments.source] if arguments.source else pool
    train, test = get_split_examples(pool, "train"), get_split_examples(pool, "test")
    train = train.select_rows(np.random.default_rng(0).permutation(len(train))[: arguments.max_rows])
    print(f"{len(train):,} training and {len(test):,} test claims, {SETTINGS.epochs} epochs")
    print(describe_device(select_device(), select_dtype(select_device())))
    speeds = []
    for trainer_name, (seconds, risks) in compare_trainers(arguments.model, train, test).items():
        speeds.append(len(train) * SETTINGS.epochs / seconds)
        f1, bounds = compute_metrics(test.labels, risks)["f1"], bootstrap_intervals(test.labels, [(risks, 0.5)])["f1"]
        print(f"{trainer_name}: {speeds[-1]:.1f} examples/s, F1 {f1} {bounds}", flush=True)
    print(f"{speeds[0] / speeds[1]:.1f}x")


if __name__ == "__main__":
    main()
