"""Offline test data: a randomly initialized encoder, word vectors, and claims separable only by their words."""

import random

import numpy as np
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from caribcheck.training.examples import Examples

WORDS = ["ferry", "school", "harbour", "market", "bridge", "clinic", "cure", "open"]


def save_encoder(directory, words=WORDS):
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    BertTokenizer(vocab={word: index for index, word in enumerate(vocabulary)}).save_pretrained(directory)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    torch.manual_seed(0)
    BertModel(BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(directory)
    return str(directory)


def save_vectors(path):
    rows = np.random.default_rng(0).normal(size=(len(WORDS), 12))
    path.write_text("".join(f"{word} {' '.join(map(str, row))}\n" for word, row in zip(WORDS, rows, strict=True)))
    return path


def generate_examples(count, seed=0):
    """Returns synthetic examples. The word that determines the label has the same length in both classes."""
    rng = random.Random(seed)
    labels = [int(rng.random() < 0.3) for _ in range(count)]
    texts = [" ".join([*rng.choices(WORDS[:6], k=rng.randint(2, 8)), "cure" if label else "open"]) for label in labels]
    return Examples(texts, labels)
