"""Tags each predicate of an English text with its author's level of belief.

CB is committed belief and NCB non-committed belief. One linear model finds predicates; another separates CB from NCB.
The rules of `frames` take precedence: NA (asked, wished for or supposed), ROB (reported), and NCB after "I think".
`python -m scripts.fit.belief` fits the weights.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file
from scipy import sparse
from scipy.special import expit
from sklearn.feature_extraction import FeatureHasher

from caribcheck.nlp.lexicon.negation import get_negations
from caribcheck.rumours.belief.frames import Frame, assign_frames, load_cue_kinds, tokenize_sentences

TAGS = ("CB", "NCB", "NA", "ROB")
WEIGHTS_PATH = Path(__file__).with_name("tagger.safetensors")
_HASHER = FeatureHasher(2**17, input_type="string", alternate_sign=False, dtype=np.float32)
_TEXTS_PER_BATCH = 1000
# The maximum distance in words from a cue to a predicate after it.
_CUE_WINDOW = 8
# Below 0.5, since out-of-vocabulary verbs score like nouns.
_PREDICATE_THRESHOLD = 0.35
_POLARITY_WORDS = get_negations("adverb", "clitic", language="en") | {"do", "does", "did"}


class Predicate(NamedTuple):
    word: str
    tag: str
    # The model's probability of committed belief, before the rules apply.
    commitment: float


def tag_texts(texts: Sequence[str]) -> list[list[Predicate]]:
    predicates_by_text: list[list[Predicate]] = [[] for _ in texts]
    for start in range(0, len(texts), _TEXTS_PER_BATCH):
        batch = range(start, min(start + _TEXTS_PER_BATCH, len(texts)))
        sentences = [(text_index, words) for text_index in batch for words in tokenize_sentences(texts[text_index])]
        token_lists = [words for _, words in sentences]
        predicate_lists = tag_predicates(token_lists, find_predicates(token_lists))
        for (text_index, _), predicates in zip(sentences, predicate_lists, strict=True):
            predicates_by_text[text_index] += predicates
    return predicates_by_text


def count_tags(texts: Sequence[str]) -> np.ndarray:
    """Returns a count matrix with a row per text and a column per entry of `TAGS`."""
    counts = [
        [sum(predicate.tag == tag for predicate in predicates) for tag in TAGS] for predicates in tag_texts(texts)
    ]
    return np.array(counts, int).reshape(len(texts), len(TAGS))


def find_predicates(sentences: Sequence[Sequence[str]]) -> list[list[int]]:
    """Returns the indices of each sentence's predicates: action verbs, and "be" where it is not an auxiliary."""
    rows = (row for words in sentences for row in extract_word_features(words))
    probabilities = iter(_predict_probabilities("predicate", rows))
    return [[index for index in range(len(words)) if next(probabilities) > _PREDICATE_THRESHOLD] for words in sentences]


def tag_predicates(sentences: Sequence[Sequence[str]], index_lists: Sequence[Sequence[int]]) -> list[list[Predicate]]:
    """Tags the words at `index_lists`, which holds the predicate indices of each sentence."""
    framed_sentences = list(zip(sentences, index_lists, map(assign_frames, sentences), strict=True))
    targets = ((words, index, frames[index]) for words, indices, frames in framed_sentences for index in indices)
    probabilities = iter(_predict_probabilities("commitment", starmap(extract_commitment_features, targets)))
    return [
        [_build_predicate(words[index], frames[index], next(probabilities)) for index in indices]
        for words, indices, frames in framed_sentences
    ]


def _build_predicate(word: str, frame: Frame, commitment: float) -> Predicate:
    is_committed = commitment > 0.5 and not frame.is_hedged
    tag = "NA" if frame.is_unasserted else "ROB" if frame.is_reported else "CB" if is_committed else "NCB"
    return Predicate(word, tag, commitment)


def extract_word_features(words: Sequence[str]) -> Iterator[list[str]]:
    padded_words = ["^", "^", *words, "$", "$"]
    # An initial "does" or "can" implies a later main verb.
    starts_with_auxiliary = load_cue_kinds().get(padded_words[2]) in ("auxiliary", "modal", "possibility")
    for left2, left, word, right, right2 in zip(*(padded_words[shift:] for shift in range(5)), strict=False):
        suffix, kind = word[-2:], load_cue_kinds().get(word, word[-1])
        yield [
            *("bias", f"w {word}", f"2 {suffix}", f"3 {word[-3:]}", f"4 {word[-4:]}", f"s {word[:5]}"),
            *(f"l {left}", f"r {right}", f"f {left2}", f"b {right2}", f"lw {left} {word}", f"wr {word} {right}"),
            *(f"l2 {left} {suffix}", f"r2 {suffix} {right}", f"ll {left[-2:]} {kind}", f"rr {kind} {right[-2:]}"),
            *(f"bb {kind} {right[-1]} {right2[-2:]}", f"ff {left2} {left[-2:]}"),
            *(f"o {starts_with_auxiliary} {suffix}", f"o {starts_with_auxiliary}"),
        ]


def extract_commitment_features(words: Sequence[str], index: int, frame: Frame) -> list[str]:
    """Excludes the predicate's own negation, which would bias deniers towards lower commitment."""
    word, kinds = words[index], load_cue_kinds()
    left_context = [token for token in words[max(0, index - _CUE_WINDOW) : index] if token not in _POLARITY_WORDS][::-1]
    left_word, left_word2, *_ = [*left_context, "^", "^"]
    right_word = next((token for token in words[index + 1 : index + 4] if token not in _POLARITY_WORDS), ".")
    frame_key = f"{kinds.get(frame.governor)} {frame.is_negated} {frame.is_first_person}"
    cues = [(kinds[token], token, distance // 3) for distance, token in enumerate(left_context) if token in kinds]
    return [
        *("bias", f"w {word}", f"2 {word[-2:]}", f"l {left_word}", f"f {left_word2}", f"fl {left_word2} {left_word}"),
        *(
            f"l2 {left_word} {word[-2:]}",
            f"r {right_word}",
            f"g {frame.governor}",
            f"gn {frame.governor} {frame.is_negated}",
        ),
        *(f"k {frame_key}", f"kl {frame_key} {left_word}", f"u {frame.is_unasserted} {frame.is_reported}"),
        *(f"e {'?' in words[-1]}", f"ku {frame_key} {frame.is_unasserted}"),
        *(f"gu {frame.governor} {frame.is_negated or frame.is_unasserted}", f"c {[kind for kind, _, _ in cues[:2]]}"),
        *(f"ck {kind} {distance}" for kind, _, distance in cues),
        *(f"cw {token} {distance > 0}" for _, token, distance in cues),
    ]


def hash_features(rows: Iterable[list[str]]) -> sparse.csr_matrix:
    return _HASHER.transform(rows)


def _predict_probabilities(model_name: str, rows: Iterable[list[str]]) -> list[float]:
    feature_rows = list(rows)
    return expit(hash_features(feature_rows) @ _load_weights()[model_name]).tolist() if feature_rows else []


@cache
def _load_weights() -> dict[str, np.ndarray]:
    return {name: weights.astype(np.float32) for name, weights in load_file(WEIGHTS_PATH).items()}
