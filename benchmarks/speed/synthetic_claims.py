"""Synthetic claims from a Markov chain over real ones, with a realistic duplicate rate."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from caribcheck.core.params import DatasetParams
from caribcheck.core.text.normalize import clean_text
from caribcheck.crawlers.datasets.claims import read_datasets
from caribcheck.crawlers.datasets.parallel_corpora import read_pairs
from caribcheck.crawlers.datasets.resources import read_resource_table
from scripts.fit.datasets.common import load_flores_test, load_tico

# In the pool of the default data sets, 12% of the rows repeat another's claim.
_COPY_RATE, _EDIT_RATE = 0.13, 0.05
_NEW_NAME_RATE, _FACT_CHECK_RATE = 0.1, 0.15
_CLAIM_SETS = {
    "en": ("coaid", "poynter_ifcn", "politifact", "isot_sample"),
    "es": ("puerto_rico_news",),
    "fr": ("afp_factuel",),
}
_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.!?]) (?=[A-Z])")


class Claim(NamedTuple):
    text: str
    language: str
    # None for a headline.
    rating: str | None


def generate_claims(weights: Mapping[str, float]) -> Iterator[Claim]:
    """Yields an infinite, deterministic sequence. `weights` maps each language to its sampling weight."""
    rng, history = random.Random(0), defaultdict(list)
    while True:
        (language,) = rng.choices(list(weights), list(weights.values()))
        random_value, previous_texts = rng.random(), history[language]
        if previous_texts and random_value < _COPY_RATE:
            words = _make_near_copy(rng.choice(previous_texts).split(), _generate_words(language, rng), rng)
        elif previous_texts and random_value < _COPY_RATE + _EDIT_RATE:
            words = rng.choice(previous_texts).split()
            words[rng.randrange(len(words))] = rng.choice(_generate_words(language, rng))
        else:
            words = _generate_words(language, rng)
            if rng.random() < _NEW_NAME_RATE:
                # Simulates the vocabulary growth of a real pool.
                names = (rng.choice(_collect_names()) for _ in range(2))
                words.insert(rng.randrange(1, len(words)), next(names)[:4] + next(names)[-4:].lower())
        previous_texts.append(text := " ".join(words))
        yield Claim(
            text,
            language,
            rng.choice(["False", "False", "Misleading", "True"]) if rng.random() < _FACT_CHECK_RATE else None,
        )


@cache
def load_sentences(language: str) -> list[str]:
    """Returns real sentences from the public data sets."""
    texts = read_datasets([DatasetParams(name=name) for name in _CLAIM_SETS.get(language, ())])[0]["text"].tolist()
    if language == "en":
        prose = [*read_resource_table("isot_sample", "True_sample.csv", text="text")["text"]]
    elif language == "es":
        prose = [*read_resource_table("puerto_rico_news", "medios_pr.csv", text="summary")["text"]]
        prose += [*read_resource_table("checkthat2021_es", "dataset_train.csv", text="tweet_text")["text"]]
    else:
        prose = [
            pair.text
            for name in ("haiti_sms", "pap_en_croes")
            for pair in read_pairs(name)
            if pair.language == language
        ]
    prose += load_flores_test(language) + [
        text for text, _ in (load_tico(language) if language in ("es", "fr") else ())
    ]
    texts += [sentence for text in prose for sentence in _SENTENCE_END.split(clean_text(text))]
    return sorted({text for text in texts if 30 < len(text) < 300 and "http" not in text})


@cache
def _build_markov_chain(language: str) -> dict[tuple[str, ...], list[str]]:
    """Maps each unigram and bigram to the words that follow it. An empty word marks a sentence boundary."""
    followers = defaultdict(list)
    for sentence in load_sentences(language):
        for (previous_word, word), (_, next_word) in pairwise(pairwise(["", "", *sentence.split(), ""])):
            followers[previous_word, word].append(next_word)
            followers[word,].append(next_word)
    return dict(followers)


def _generate_words(language: str, rng: random.Random) -> list[str]:
    followers = _build_markov_chain(language)
    while True:
        words, max_words = ["", ""], rng.randrange(10, 28)
        while len(words) < max_words:
            bigram_followers = rng.random() < 0.6 and followers.get((words[-2], words[-1]))
            if not (word := rng.choice(bigram_followers or followers[words[-1],])):
                break
            words.append(word)
        if len(words) >= 8:
            return words[2:]


def _make_near_copy(words: list[str], extra_words: list[str], rng: random.Random) -> list[str]:
    """Returns `words` unchanged, with a tag or two words added, or truncated."""
    return rng.choice([words, words, ["BREAKING:", *words], words + extra_words[-2:], words[: max(5, len(words) - 3)]])


@cache
def _collect_names() -> list[str]:
    return sorted({word for sentence in load_sentences("en") for word in re.findall(r" ([A-Z][a-z]{4,})\b", sentence)})
