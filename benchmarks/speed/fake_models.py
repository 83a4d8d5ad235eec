"""`caribcheck`, from extracted claims onward, with near-zero-cost fakes for the translator and the encoder.

`extract` concatenates the files in data/raw/items. The fakes' outputs are written to the real caches, so use this
only in a disposable workspace that does not train the creole students.
"""

import re
import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from types import SimpleNamespace

import numpy as np
import pandas as pd

from caribcheck.cli.app import main
from caribcheck.core.params import Params
from caribcheck.core.records.schema import read_records, write_records
from caribcheck.core.stage_stats import StageStats
from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.core.workspace import RAW, Workspace
from caribcheck.nlp.inference import sentence_encoder
from caribcheck.nlp.inference.vectors import Vectors, quantize_vectors
from caribcheck.pipeline.stages import extract
from caribcheck.transforms.translate import stage as translate

ITEMS = f"{RAW}/items"
_VECTOR_COUNT = 1 << 15


def _extract_items(workspace: Workspace, _: Params) -> StageStats:
    items = pd.concat(map(read_records, sorted((workspace / ITEMS).iterdir())), ignore_index=True)
    write_records(items, workspace.get_records_path("extract"))
    no_articles = pd.DataFrame(columns=["url", "source", "title", "author", "published", "body"])
    write_records(no_articles, workspace.get_records_path("extract", "articles"))
    return StageStats(kept=len(items))


@cache
def _generate_word_vectors() -> Vectors:
    return np.random.default_rng(0).integers(-64, 65, (_VECTOR_COUNT, 384), np.int8)


def _encode_texts(texts: list[str]) -> Iterator[tuple[str, Vectors]]:
    """Yields each text with the sum of a random vector per content word."""
    hashes = ([zlib.crc32(word.encode()) % _VECTOR_COUNT for word in _select_content_words(text)] for text in texts)
    sums = [_generate_word_vectors()[indices].sum(axis=0, dtype=np.int16) for indices in hashes]
    return zip(texts, quantize_vectors(np.array(sums, np.float32)), strict=True)


def _select_content_words(text: str) -> list[str]:
    return [word for word in split_words(text) if len(word) > 3] or [text]


def _translate_segments(segments: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Keeps names and numbers, replaces short words with a stop word, and reverses the others."""
    for segment in segments:
        yield segment, re.sub(r"\b[^\W\dA-Z]+\b", lambda word: word[0][::-1] if len(word[0]) > 3 else "of", segment)


if __name__ == "__main__":
    extract.run_stage = _extract_items
    sentence_encoder._get_engine = lambda *_: SimpleNamespace(encode_texts=_encode_texts)
    translate.Translator = lambda *_: SimpleNamespace(translate_segments=_translate_segments)
    main()
