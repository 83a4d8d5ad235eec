"""Learns word and short-phrase translations from parallel sentences.

The model is IBM Model 2 with a diagonal prior (Dyer et al. 2013), trained jointly in both directions for agreement
(Liang et al. 2006).
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from caribcheck.core.text.patterns import WORD
from caribcheck.core.text.phrase_matcher import normalize_phrase, split_words
from caribcheck.crawlers.datasets.parallel_corpora import SentencePair

Words = Sequence[str]
Sentences = Sequence[tuple[Words, Words]]

_MAX_SENTENCE_LENGTH = 80
_EM_ITERATIONS = 6
_NULL_PROBABILITY = 0.15
_DIAGONAL_TENSION = 3.0
# The pseudo-count added for two words whose phonetic keys have the same prefix.
_COGNATE_PRIOR = 1.0
_SMOOTHING = 0.002
_LINK_THRESHOLD = 0.3
_MAX_PHRASE_LENGTH = 3
# A word with a lower link rate is treated as a particle with no English equivalent.
_MIN_LINK_RATE = 0.2


class TranslationEntry(NamedTuple):
    translation: str
    # The expected number of occurrences with this translation, and their fraction of all occurrences.
    support: float
    share: float


TranslationTable = Mapping[str, TranslationEntry]


def align_lexifier(pairs: Iterable[SentencePair]) -> TranslationTable:
    """Aligns a European language to English. The table's words keep their accents."""
    return align_valid_pairs((tokenize_with_accents(pair.text), tokenize_english(pair.translation)) for pair in pairs)


def align_valid_pairs(
    sentences: Iterable[tuple[Words, Words]],
    source_key: Callable[[str], str] = normalize_phrase,
    target_key: Callable[[str], str] = normalize_phrase,
) -> TranslationTable:
    valid_pairs = [pair for pair in sentences if all(0 < len(words) < _MAX_SENTENCE_LENGTH for words in pair)]
    return align_sentences(valid_pairs, source_key, target_key)


def tokenize_with_accents(text: str) -> list[str]:
    """Keeps accents, which determine French pronunciation."""
    return WORD.findall(text.lower())


def tokenize_english(text: str) -> list[str]:
    """Expands contractions, so that each negation is a separate word."""
    text = re.sub(r"\bcan(?:'t|not)", "can not", text.lower().replace("’", "'")).replace("won't", "will not")
    return split_words(re.sub(r"'(?:s|m|re|ve|ll|d)\b", "", text.replace("n't", " not")))


def align_sentences(
    sentences: Sentences, source_key: Callable[[str], str], target_key: Callable[[str], str]
) -> dict[str, TranslationEntry]:
    """Returns the most likely translation of each word, and of each non-compositional phrase."""
    if not sentences:
        return {}
    words, word_ids = np.unique([word for text, _ in sentences for word in text], return_inverse=True)
    targets, target_ids = np.unique([word for _, target in sentences for word in target], return_inverse=True)
    source_index, target_index, prior = _build_cells(sentences)
    pairs, pair_ids = np.unique(word_ids[source_index] * len(targets) + target_ids[target_index], return_inverse=True)
    pair_word, pair_target = np.divmod(pairs, len(targets))
    prefixes = [source_key(word)[:4] for word in words.tolist()] + [target_key(word)[:4] for word in targets.tolist()]
    prefix_ids = np.unique(prefixes, return_inverse=True)[1]
    is_cognate = prefix_ids[pair_word] == prefix_ids[len(words) + pair_target]
    cognate_prior = _COGNATE_PRIOR * is_cognate * (np.char.str_len(prefixes)[pair_word] > 2)

    def compute_posteriors(
        counts: np.ndarray, conditioning_ids: np.ndarray, index: np.ndarray, emitted_ids: np.ndarray
    ) -> np.ndarray:
        """Returns, per cell, the posterior probability that its word on one side generated its word on the other."""
        likelihood = counts / (np.bincount(conditioning_ids, counts) + _SMOOTHING * len(targets))[conditioning_ids]
        weight = likelihood[pair_ids] * prior / np.bincount(index, prior)[index]
        null_weight = _NULL_PROBABILITY * (np.bincount(emitted_ids) / len(emitted_ids))[emitted_ids]
        return weight / (np.bincount(index, weight) + null_weight)[index]

    counts: np.ndarray = np.ones(len(pairs))
    for _ in range(_EM_ITERATIONS):
        forward_posteriors = compute_posteriors(counts + cognate_prior, pair_word, target_index, target_ids)
        backward_posteriors = compute_posteriors(counts + cognate_prior, pair_target, source_index, word_ids)
        joint_posteriors = np.sqrt(forward_posteriors * backward_posteriors)
        counts = np.bincount(pair_ids, joint_posteriors) + 1e-9

    occurrences, link_counts = np.bincount(word_ids), np.bincount(pair_word, counts)
    order = np.lexsort((counts, pair_word))
    best_pairs = order[np.cumsum(np.bincount(pair_word)) - 1]
    columns = words, targets[pair_target[best_pairs]], counts[best_pairs], occurrences, link_counts / occurrences
    table = {
        word: TranslationEntry(target if link_rate >= _MIN_LINK_RATE else "", support, support / count)
        for word, target, support, count, link_rate in zip(*(column.tolist() for column in columns), strict=True)
    }
    links = joint_posteriors > _LINK_THRESHOLD
    return table | dict(_extract_phrases(sentences, source_index[links], target_index[links], table))


def _build_cells(sentences: Sentences) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Returns the corpus-wide source index, target index and diagonal prior of each word pair in each sentence."""
    source_sizes, target_sizes = np.array([(len(text), len(target)) for text, target in sentences]).T
    cell_counts = source_sizes * target_sizes
    sentence_ids = np.repeat(np.arange(len(sentences)), cell_counts)
    row, column = np.divmod(
        np.arange(cell_counts.sum()) - (cell_counts.cumsum() - cell_counts)[sentence_ids], target_sizes[sentence_ids]
    )
    offset = (row + 0.5) / source_sizes[sentence_ids] - (column + 0.5) / target_sizes[sentence_ids]
    source_index = row + (source_sizes.cumsum() - source_sizes)[sentence_ids]
    target_index = column + (target_sizes.cumsum() - target_sizes)[sentence_ids]
    return source_index, target_index, np.exp(-_DIAGONAL_TENSION * np.abs(offset))


def _extract_phrases(
    sentences: Sentences, source_index: np.ndarray, target_index: np.ndarray, table: dict[str, TranslationEntry]
) -> Iterator[tuple[str, TranslationEntry]]:
    target_words = [word for _, target_sentence in sentences for word in target_sentence]
    targets, sources = defaultdict(list), defaultdict(list)
    for source, target in zip(source_index.tolist(), target_index.tolist(), strict=True):
        targets[source].append(target)
        sources[target].append(source)
    phrase_counts: Counter[str] = Counter()
    candidates: defaultdict[str, Counter[str]] = defaultdict(Counter)
    offset = 0
    for text, _ in sentences:
        for start in range(len(text)):
            for end in range(start + 1, min(start + _MAX_PHRASE_LENGTH, len(text)) + 1):
                phrase_counts[phrase := " ".join(text[start:end])] += 1
                span = range(offset + start, offset + end)
                if span[0] in targets and span[-1] in targets:
                    linked_targets = [target for index in span for target in targets.get(index, ())]
                    target_span = range(min(linked_targets), max(linked_targets) + 1)
                    back_links = (source for index in target_span for source in sources.get(index, ()))
                    if len(target_span) <= _MAX_PHRASE_LENGTH and all(source in span for source in back_links):
                        candidates[phrase][" ".join(target_words[target_span.start : target_span.stop])] += 1
        offset += len(text)
    for phrase, translations in candidates.items():
        translation, support = translations.most_common(1)[0]
        literal_words = " ".join(table[word].translation for word in phrase.split()).split()
        if support >= 2 and support >= 0.4 * phrase_counts[phrase] and translation.split() != literal_words:
            yield phrase, TranslationEntry(translation, support, support / phrase_counts[phrase])
