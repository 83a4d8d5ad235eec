"""Fits the pair model's adapter on the train split: `python -m scripts.fit.pair_adapter`. An interrupted run resumes.

Refit the head afterwards, with `python -m scripts.fit.pair_head`.
"""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from caribcheck.cache.item_cache import get_user_cache_dir
from caribcheck.checking.claim_parser import ClaimParser
from caribcheck.checking.message import extract_sentences
from caribcheck.checking.pair_model import ADAPTER_PATH
from caribcheck.checking.spans import join_sentences
from caribcheck.nlp.inference.model_ids import PAIR_MODEL, resolve_model
from caribcheck.nlp.inference.shipped_weights import save_weights
from scripts.fit.adapter_training import AdaptedModel, Example, Schedule, train_adapter
from scripts.fit.datasets.claim_pairs import PairSampler
from scripts.fit.datasets.common import create_claim_parser
from scripts.fit.datasets.posts import TRAIN
from scripts.fit.datasets.written_pairs import Pair

PAIR_COUNTS = {
    "post": 5100,
    "post, other claim": 4400,
    "post, edited claim": 1200,
    "framed post": 2100,
    "debunk": 8000,
    "debunk, other claim": 900,
    "correction": 1350,
    "restatement": 2350,
    "framed claim": 7300,
    "edited claim": 3100,
    "shortened claim": 600,
    "partial claim": 1400,
    "question": 700,
    "among sentences": 4000,
    "translation": 2600,
    "edited translation": 2000,
    "written": 35_300,
}
# Spans are shorter than in `check`, which halves the training time.
MAX_WORDS, _MAX_TOKENS = 44, 128


def build_examples(pairs: Sequence[Pair], parser: ClaimParser, tokenizer: Any) -> Iterator[Example]:
    for pair in pairs:
        claim = parser.parse_claim(pair.claim.text, pair.claim.language).encoder_text
        sentences = extract_sentences(pair.message.text, allow_empty=False)
        span = join_sentences(
            [
                text
                for sentence in sentences
                if (text := parser.parse_claim(sentence, pair.message.language).encoder_text)
            ]
        )
        encoding = tokenizer(claim, span, truncation=True, max_length=_MAX_TOKENS, return_offsets_mapping=True)
        start = -1 if pair.edited_text is None else claim.lower().find(pair.edited_text.lower())
        end = start + len(pair.edited_text or "")
        edit_labels = [
            int(left < end and right > start) if start >= 0 and text_index == 0 else -100
            for (left, right), text_index in zip(encoding["offset_mapping"], encoding.sequence_ids(), strict=True)
        ]
        yield Example(encoding["input_ids"], pair.label, edit_labels)


def main() -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    name, revision = resolve_model(PAIR_MODEL)
    pairs = PairSampler(TRAIN, MAX_WORDS, seed=0).sample_pairs(PAIR_COUNTS)
    examples = list(
        build_examples(pairs, create_claim_parser(), AutoTokenizer.from_pretrained(name, revision=revision))
    )
    torch.manual_seed(0)
    schedule, checkpoint_path = Schedule(), get_user_cache_dir() / "pair-adapter-checkpoint.pt"
    model = AdaptedModel(
        AutoModelForSequenceClassification.from_pretrained(name, revision=revision), schedule.first_layer
    )
    for progress, loss in train_adapter(
        model.to("cuda" if torch.cuda.is_available() else "cpu"), examples, schedule, checkpoint_path
    ):
        logging.info("%.0f%% of %s pairs: loss %.3f", 100 * progress, len(examples), loss)
    save_weights({key: tensor.numpy() for key, tensor in model.export_weights().items()}, ADAPTER_PATH, PAIR_MODEL)
    checkpoint_path.unlink()


if __name__ == "__main__":
    main()
