"""Tokenizes English text and assigns each word a modal frame: question, wish, reported speech or hedge."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from caribcheck.core.text.data_files import load_yaml
from caribcheck.core.text.normalize import fold_text
from caribcheck.nlp.lexicon.negation import get_negations, restore_apostrophes
from caribcheck.nlp.lexicon.reported_speech import get_reported_speech_cues

_MARKUP = re.compile(r"(?:https?://|www\.)\S+|[@#](?=\w)")
# Penn Treebank tokenization, as in the training data: "did n't", "it 's".
_WORD = re.compile(r"n't\b|\w+?(?=n't\b)|'(?:s|re|m|ll|d|ve)\b|\w+(?:[.,]\d+)*|[.?!]+|[^\w\s]")
_NEGATION_KINDS = ("adverb", "indefinite", "clitic", "privative", "approximate")
_SHORT_FORMS = {"ca": "can", "wo": "will", "ai": "is"}
_ABBREVIATIONS = frozenset(("mr", "mrs", "ms", "dr", "st", "gov", "sen", "rep", "prof", "inc", "co", "corp", "vs"))
# Their scope extends to the end of the sentence.
_GOVERNORS = ("opinion", "appearance", "knowledge", "speech", "hearsay", "wish", "condition")
# The maximum distance in words from a subject to its verb.
_SUBJECT_WINDOW = 4


class Frame(NamedTuple):
    # The last preceding word that governs a clause, and whether it is negated or has a first-person subject.
    governor: str = ""
    is_negated: bool = False
    is_first_person: bool = False
    # In a question, a wish or a condition.
    is_unasserted: bool = False
    # In reported speech.
    is_reported: bool = False

    @property
    def is_hedged(self) -> bool:
        return load_cue_kinds().get(self.governor) in ("opinion", "appearance")


@cache
def load_cue_kinds() -> dict[str, str]:
    """Returns a mapping from each cue word to its kind."""
    cues = {kind: words.split() for kind, words in load_yaml(Path(__file__).with_name("belief_cues.yaml")).items()}
    cues |= {kind: get_reported_speech_cues(kind) for kind in ("speech", "hearsay", "talk")}
    cues["negation"] = get_negations(*_NEGATION_KINDS, language="en")
    return {word: kind for kind, words in cues.items() for word in words}


def tokenize_text(text: str) -> list[str]:
    normalized_text = restore_apostrophes(_MARKUP.sub(" ", text.lower() if text.isascii() else fold_text(text)))
    return [_SHORT_FORMS.get(word, word) for word in _WORD.findall(normalized_text)]


def tokenize_sentences(text: str) -> Iterator[list[str]]:
    sentence: list[str] = []
    for word in tokenize_text(text):
        previous_word = sentence[-1] if sentence else ""
        sentence.append(word)
        if word[0] in ".?!" and not (word == "." and (len(previous_word) == 1 or previous_word in _ABBREVIATIONS)):
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def assign_frames(words: Sequence[str]) -> list[Frame]:
    """Returns the frame of each word of a sentence."""
    cues = [load_cue_kinds().get(word, "") for word in words]
    initial_frame = Frame(is_unasserted=_is_question(words, cues))
    attribution_index = _find_trailing_attribution(words, cues)
    frames, frame = [], initial_frame
    for index, (word, cue) in enumerate(zip(words, cues, strict=True)):
        is_conditional = load_cue_kinds().get(frame.governor) == "condition"
        if cue == "contrast" or word in (";", "|") or (is_conditional and word in (",", ":", "then")):
            frame = initial_frame
        frames.append(frame._replace(is_reported=True) if index < attribution_index else frame)
        if cue == "talk" and list(words[index + 1 : index + 2]) in (["that"], [":"], ["has"], ["have"]):
            cue = "hearsay"
        if cue in _GOVERNORS:
            preceding_cues = cues[max(0, index - _SUBJECT_WINDOW) : index]
            # Posts often omit "I": "Think it's true."
            is_first_person = "writer" in preceding_cues or (index == 0 and not word.endswith("s"))
            is_reported = cue == "hearsay" or (cue in ("speech", "opinion") and not is_first_person)
            is_unasserted, is_negated = (
                frame.is_unasserted or cue in ("wish", "condition"),
                "negation" in preceding_cues,
            )
            frame = Frame(word, is_negated, is_first_person, is_unasserted, frame.is_reported or is_reported)
    return frames


def _is_question(words: Sequence[str], cues: Sequence[str]) -> bool:
    """Also detects inverted word order, since posts often omit the question mark."""
    auxiliaries = ("copula", "auxiliary", "modal", "possibility")
    subjects = ("you", "u", "y", "ya", "yall", "it", "he", "she", "they", "we", "there", "this", "that", "anyone")
    if "?" in words[-1] or len(words) < 3:
        return "?" in words[-1]
    is_inverted = (cues[0] in auxiliaries and words[1] in subjects) or (cues[0] == "asking" and cues[1] in auxiliaries)
    return is_inverted and words[-1][0] not in ".!"


def _find_trailing_attribution(words: Sequence[str], cues: Sequence[str]) -> int:
    """Returns the start index of a final ", the minister said" or ", according to her"; 0 if there is none."""
    last_index = len(words) - 1 - (words[-1][0] in ".?!")
    for index in range(last_index, 0, -1):
        if words[index] == "according" and words[index - 1] in ",-–—":
            return index
        if words[index] in ",-–—" and last_index - index <= 2 * _SUBJECT_WINDOW and "writer" not in cues[index:]:
            edge_cues = (cues[min(index + 1, last_index)], cues[last_index])
            if "speech" in edge_cues:
                return index
    return 0
