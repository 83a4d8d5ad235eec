"""Language detection for short claims and headlines.

Each character n-gram profile, from langdetect or this package, is treated as a Markov model of word spelling.
These models give normalized probabilities, so a 5-gram profile is comparable with a trigram profile.
"""

import json
import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from langdetect import PROFILES_DIRECTORY
from langdetect.utils.ngram import NGram
from scipy import sparse

from caribcheck.core.text.normalize import fold_text

PROFILES_DIR = Path(__file__).with_name("profiles")
NGRAM_ORDER = 5
MAX_CHARACTERS = 2000  # Longer input costs more and does not improve accuracy.
BATCH_SIZE = 1024

# Log priors, in nats, relative to a language that is rare in the region.
LOG_PRIORS = {"en": 6.0, "es": 4.5, "fr": 4.0, "nl": 4.0, "ht": 4.0, "pap": 3.0, "pt": 2.0, "gcf": 2.0, "jam": 1.0}
DECLARED_LOG_PRIOR = 7.0
# These two profiles have little training data, so each is interpolated with a closely related language.
RELATED_LANGUAGE_WEIGHTS = {("jam", "en"): 0.03, ("gcf", "ht"): 0.1}
LOANWORD_SOURCES = ("en", "es", "fr", "nl")

_MARKUP = re.compile(r"(?:https?://|www\.|[@#])\S+|&#?\w{1,8};", re.IGNORECASE)
# These are so frequent in the small Jamaican corpus that they would dominate a short English headline.
_IGNORED_WORDS = frozenset(("jamaica", "jamaican", "jamaicans"))
# An n-gram's key is the dot product of its code points with these, modulo 2**64.
_HASH_MULTIPLIERS = np.uint64(0x9E3779B97F4A7C15) ** np.arange(1, NGRAM_ORDER + 1, dtype=np.uint64)


class Detection(NamedTuple):
    language: str  # ISO 639-1, else 639-3; "und" if confidence is low or the text has no letters
    confidence: float


class _Model(NamedTuple):
    languages: np.ndarray  # of each profile
    keys: np.ndarray  # of every n-gram, sorted
    weights: sparse.csr_array  # n-grams by profiles
    mixture: sparse.csr_array  # profiles by profiles: how often the column's language uses a word of the row's


class _Alphabet(dict[int, str]):
    """A `str.translate` table to the unaccented letters of langdetect's profiles. Other characters become spaces."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)[0]
        # From Devanagari to Thai, marks are vowels; elsewhere they are optional.
        if category == "L" or (category == "M" and 0x900 <= code < 0xE80):
            letter = fold_text(NGram.normalize(character))[:1]
            self[code] = letter.upper() if character.isupper() and letter.isascii() else letter
        else:
            self[code] = "" if category == "M" else " "
        return self[code]


_ALPHABET = _Alphabet()


def detect_languages(texts: Sequence[str], expected: Sequence[str | None] | None = None) -> list[Detection]:
    """Detects each text's language. `expected[i]`, the language that its source declares, acts as a prior."""
    detections: list[Detection] = []
    for start in range(0, len(texts), BATCH_SIZE):
        batch = texts[start : start + BATCH_SIZE]
        declared_codes = [None] * len(batch) if expected is None else expected[start : start + BATCH_SIZE]
        detections += _detect_batch(_load_model(PROFILES_DIR), batch, declared_codes)
    return detections


def tokenize_words(text: str) -> list[str]:
    """Returns the words in the profiles' alphabet. Possible names keep their capitals."""
    text = _MARKUP.sub(" ", unicodedata.normalize("NFKC", text[:MAX_CHARACTERS])).translate(_ALPHABET)
    tokens = (text.lower() if text.isupper() else text).split()
    if len(tokens) == 1 or (tokens and tokens[1].islower()):
        tokens[0] = tokens[0].lower()
    return tokens


def _detect_batch(model: _Model, texts: Sequence[str], language_tags: Sequence[str | None]) -> list[Detection]:
    vocabulary: dict[str, int] = {}
    content_words = ((word for word in tokenize_words(text) if word.lower() not in _IGNORED_WORDS) for text in texts)
    rows = [[vocabulary.setdefault(word, len(vocabulary)) for word in row] for row in content_words]
    if not vocabulary:
        return [Detection("und", 0.0)] * len(texts)
    word_ids, row_offsets = [word for row in rows for word in row], np.cumsum([0, *map(len, rows)])
    word_counts = sparse.csr_array((np.ones(len(word_ids)), word_ids, row_offsets))
    log_likelihoods, script_score = _score_words(model, list(vocabulary))

    declared_codes = np.array([re.split("[-_]", str(code).lower())[0] for code in language_tags])
    base_priors = [LOG_PRIORS.get(code, 0.0) for code in model.languages]
    priors = base_priors + DECLARED_LOG_PRIOR * (declared_codes[:, None] == model.languages)
    codes = np.unique(model.languages)
    profile_languages = sparse.csr_array(model.languages[:, None] == codes)
    probabilities = _exponentiate_scores(word_counts @ log_likelihoods + priors) @ profile_languages
    confidence = probabilities.max(axis=1) / probabilities.sum(axis=1) * (word_counts @ script_score > 0)
    return [
        Detection(code, round(score, 4)) if score > 0.5 else Detection("und", 0.0)
        for code, score in zip(codes[probabilities.argmax(axis=1)].tolist(), confidence.tolist(), strict=True)
    ]


def _score_words(model: _Model, vocabulary: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Returns each word's log-likelihood under each profile, and a score that is positive if its script is known."""
    code_points = np.frombuffer(f" {' '.join(vocabulary).lower()}{' ' * NGRAM_ORDER}".encode("utf-32-le"), np.uint32)
    windows = np.lib.stride_tricks.sliding_window_view(code_points, NGRAM_ORDER)
    ngrams = np.cumsum(windows * _HASH_MULTIPLIERS, axis=1)[:-1]
    unique_keys, inverse_indices = np.unique(ngrams, return_inverse=True)  # Searching sorted, unique keys is faster.
    indices, is_known = (array[inverse_indices] for array in _find_keys(model.keys, unique_keys))
    starts = np.flatnonzero(code_points == ord(" "))[: len(vocabulary) + 1]
    ends = np.append(0, is_known.sum(axis=1).cumsum())[starts]
    counts = sparse.csr_array((np.ones(ends[-1]), indices[is_known], ends), shape=(len(vocabulary), len(model.keys)))
    likelihoods = _exponentiate_scores((counts @ model.weights).toarray())
    # Any word may be a loanword, a foreign name or noise, so smoothing stops one word from dominating.
    is_name = np.array([word != word.lower() for word in vocabulary])
    probability = likelihoods @ model.mixture + (0.5 * is_name * likelihoods.mean(axis=1))[:, None] + 1e-5
    # Thai and the East Asian scripts have no spaces: count one word per two characters.
    length = np.maximum(1, np.add.reduceat(code_points >= 0xE00, starts[:-1]) / 2)
    # A third of the letters suffices, since the profiles lack many Chinese characters. Exclude the leading space.
    script_score = 3 * (np.add.reduceat(is_known[:, 0], starts[:-1]) - 1) - (np.diff(starts) - 1)
    return np.log(probability) * length[:, None], script_score


@cache
def _load_model(directory: Path) -> _Model:
    paths = sorted(Path(PROFILES_DIRECTORY).iterdir()) + sorted(directory.glob("*.json"))
    languages = np.array([path.stem.split("-")[0] for path in paths])
    ngrams, values = zip(*(_compute_weights(json.loads(path.read_bytes())["freq"]) for path in paths), strict=True)
    keys, rows = np.unique(np.concatenate(ngrams), return_inverse=True)
    columns = np.repeat(np.arange(len(paths)), [len(profile_keys) for profile_keys in ngrams])

    # Profiles of one language share words, so that a text may mix spellings.
    is_same_language, is_source = languages[:, None] == languages, np.isin(languages, LOANWORD_SOURCES)[:, None]
    mixture = 0.7 * np.eye(len(paths)) + 0.3 * is_same_language / is_same_language.sum(axis=0)
    mixture += 0.005 * is_source / is_source.sum()
    for (borrower, source), weight in RELATED_LANGUAGE_WEIGHTS.items():
        mixture[:, languages == borrower] *= 1 - weight
        mixture[np.ix_(languages == source, languages == borrower)] += weight / np.sum(languages == source)
    # Sparse products avoid BLAS, whose threads stall on a busy machine.
    weights = sparse.csr_array((np.concatenate(values), (rows, columns)))
    return _Model(languages, keys, weights, sparse.csr_array(mixture))


def _compute_weights(counts: dict[str, int]) -> tuple[np.ndarray, np.ndarray]:
    """Returns n-gram keys, and weights that sum over a word's n-grams to its log-likelihood, up to a constant.

    The model is interpolated: P(c | ab) = discounted(abc) + backoff(ab) * P(c | b). An n-gram's weight is its gain over
    backing off, times its own backoff as the next letter's context. Unseen n-grams therefore have zero weight.
    """
    code_points = np.array([" ", *counts], dtype=f"U{NGRAM_ORDER}").view(np.uint32).reshape(-1, NGRAM_ORDER)
    codes = np.unique(code_points)
    # Symbols in langdetect's n-grams must not become spaces, which would match across words.
    folded_codes = [
        code if code <= ord(" ") else ord(_ALPHABET[code].strip().lower() or "?") for code in codes.tolist()
    ]
    letters = np.array(folded_codes, np.uint64)[np.searchsorted(codes, code_points)]
    keys, first_index, inverse_indices = np.unique(letters @ _HASH_MULTIPLIERS, return_index=True, return_inverse=True)
    letters, count = letters[first_index], np.bincount(inverse_indices, [1, *counts.values()])
    ngram_length = np.count_nonzero(letters, axis=1)
    prefix, has_prefix = _find_keys(
        keys, keys - letters[np.arange(len(keys)), ngram_length - 1] * _HASH_MULTIPLIERS[ngram_length - 1]
    )
    suffix, has_suffix = _find_keys(keys, letters[:, 1:] @ _HASH_MULTIPLIERS[:-1])
    is_usable = has_prefix & has_suffix
    # Profiles omit the space, and langdetect's count some n-grams less often than their continuations.
    context_count = np.maximum(count, np.bincount(prefix, count * is_usable, len(keys)))
    discounted_probability = is_usable * 0.97 * (count - 0.9) / context_count[prefix]
    backoff = 1 - np.bincount(prefix, discounted_probability, len(keys))
    unseen_probability = 1e-6
    probability = context_count / context_count[ngram_length == 1].sum() + unseen_probability
    gain = probability / unseen_probability
    for order in range(2, NGRAM_ORDER + 1):
        mask = ngram_length == order
        backoff_probability = backoff[prefix[mask]] * probability[suffix[mask]]
        probability[mask] = discounted_probability[mask] + backoff_probability
        gain[mask] = probability[mask] / backoff_probability
    return keys, np.log(gain * backoff)


def _find_keys(keys: np.ndarray, queries: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    indices = np.searchsorted(keys, queries) % len(keys)
    return indices, keys[indices] == queries


def _exponentiate_scores(log_scores: np.ndarray) -> np.ndarray:
    return np.exp(log_scores - log_scores.max(axis=1, keepdims=True))
