"""The sentences on which the belief tagger is fitted and measured, each split into train, dev and test."""

import json
import zlib
from typing import NamedTuple

import pandas as pd

from caribcheck.crawlers.datasets.resources import fetch_resource_file
from caribcheck.rumours.belief.frames import assign_frames, load_cue_kinds, tokenize_text
from caribcheck.rumours.belief.tagger import find_predicates, tag_predicates

DATASET_NAMES = ("UDS_IH2", "UW", "MEANTIME", "CommitmentBank")
# On a scale from -3 (certainly false) to 3 (certainly true).
CERTAINTY_THRESHOLD = 2


class RatedSentence(NamedTuple):
    words: list[str]
    # The mean rating of each predicate, keyed by its index in `words`.
    ratings: dict[int, float]

    def is_committed(self, index: int) -> bool:
        """UDS rates whether an event happened, so a plan also gets -3. A low rating counts only after a negation."""
        is_negated = any(load_cue_kinds().get(word) == "negation" for word in self.words[:index])
        return self.ratings[index] >= CERTAINTY_THRESHOLD or (
            self.ratings[index] <= -CERTAINTY_THRESHOLD and is_negated
        )


def load_rated_sentences(name: str, split: str) -> list[RatedSentence]:
    return _load_commitment_bank(split) if name == "CommitmentBank" else _load_factuality(name, split)


def tag_rated_predicates(name: str, split: str) -> pd.DataFrame:
    """Returns a row per rated predicate. `sure` chooses between CB and NCB, also for those tagged NA or ROB."""
    sentences = load_rated_sentences(name, split)
    words = [sentence.words for sentence in sentences]
    tagged_predicates = tag_predicates(words, [list(sentence.ratings) for sentence in sentences])
    rows = [
        (
            sentence.is_committed(index),
            predicate.tag,
            predicate.commitment * (not assign_frames(sentence.words)[index].is_hedged),
            index in detected_indices,
        )
        for sentence, predicates, detected_indices in zip(
            sentences, tagged_predicates, find_predicates(words), strict=True
        )
        for index, predicate in zip(sentence.ratings, predicates, strict=True)
    ]
    table = pd.DataFrame(rows, columns=["committed", "tag", "chance", "found"])
    return table.assign(sure=table["chance"] > 0.5)


def retokenize_words(tokens: list[str]) -> tuple[list[str], list[int]]:
    """Returns the tagger's words for `tokens`, and the index of each token's last word."""
    words: list[str] = []
    indices = []
    for token in tokens:
        words += tokenize_text(token) or ["link"]
        indices.append(len(words) - 1)
    return words, indices


def _load_factuality(name: str, split: str) -> list[RatedSentence]:
    rated_sentences = []
    for line in fetch_resource_file("factuality", f"{name}/{split}.jsonl").read_bytes().splitlines():
        sentence = json.loads(line)
        words, indices = retokenize_words(sentence["text"].split())
        rated_sentences.append(
            RatedSentence(words, {indices[target["span1"][0]]: target["label"] for target in sentence["targets"]})
        )
    return rated_sentences


def _load_commitment_bank(split: str) -> list[RatedSentence]:
    """The set rates clauses without indices, so the predicate is the first verb after the embedding verb."""
    table = pd.read_csv(fetch_resource_file("commitmentbank", "CommitmentBank-items.csv"))
    # The data set has no official split.
    splits = ("train", "train", "train", "dev", "test")
    table = table[[splits[zlib.crc32(target.encode()) % len(splits)] == split for target in table["Target"]]]
    sentences = [tokenize_text(target) for target in table["Target"]]
    rated_sentences = []
    for row, words, indices in zip(table.itertuples(), sentences, find_predicates(sentences), strict=True):
        forms = (row.Verb[:4].removesuffix("e"), _PAST_TENSES.get(row.Verb, row.Verb))
        clause, verb_indices = (
            tokenize_text(row.Prompt),
            [index for index, word in enumerate(words) if word.startswith(forms)],
        )
        # If several verbs match, selects the one followed by the most words of the clause.
        verb_index = max(
            verb_indices,
            key=lambda index: len(set(clause) & set(words[index + 1 : index + 2 + len(clause)])),
            default=None,
        )
        if later_indices := [index for index in indices if verb_index is not None and index > verb_index]:
            rated_sentences.append(RatedSentence(words, {later_indices[0]: row.Mean}))
    return rated_sentences


_PAST_TENSES = {"think": "thought", "know": "knew", "say": "said", "see": "saw", "tell": "told", "feel": "felt"}
_PAST_TENSES |= {"find": "found", "swear": "swore", "take": "took"}
