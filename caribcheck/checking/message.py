"""Extracts the sentences of a forwarded message, without greetings, emoji and requests to share."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

from caribcheck.core.text.data_files import load_word_set
from caribcheck.core.text.normalize import clean_text
from caribcheck.core.text.patterns import WORD
from caribcheck.core.text.phrase_matcher import PhraseMatcher, split_words
from caribcheck.nlp import cleaning
from caribcheck.nlp.cleaning import EMOJI_MARK
from caribcheck.nlp.lexicon.reported_speech import get_reported_speech_cues
from caribcheck.nlp.translation.segmentation import segment_text

# WhatsApp's message length limit.
MAX_CHARACTERS = 65_536
_MAX_GREETING_CHARACTERS = 60
_MIN_REPEAT_WORDS = 3
_LEXICON_PATH = Path(__file__).with_name("message.yaml")
_ROLES = ("greetings", "audience", "conjunctions", "closings", "chatter", "fillers")
_CUE_ROLES = {"greetings", "lead_in", "closings", "chatter"}
# "— Ann Lee (@annlee) May 4, 2020", under an embedded post.
_BYLINE = re.compile(r"— ?([^—]{1,60}?) ?\(@\w+\) (\w+ \d{1,2}, \d{4})")
_BOUNDARY = re.compile(rf"[,;:!?.…|()\[\]–—{EMOJI_MARK}]| - ")
# The pair model does not see cross marks, the lying, eye-roll, clown and facepalm emoji, or WhatsApp's ~strikethrough~.
_REJECTION_MARK = re.compile(r"[❌✖✘❎🤥🙄🤡🤦]|(?<!\S)~[^\W\d][^~\n]{9,300}(?<=\S)~")
# An emoji between two statements ends a sentence.
_EMOJI_SENTENCE_BREAK = re.compile(rf"(?<=[a-z]{{3}} )(?:{EMOJI_MARK} )+(?=[A-Z][a-z]* \w+ \w+ \w)")


def extract_sentences(text: str, allow_empty: bool = True) -> list[str]:
    """Returns the sentences of `text` without boilerplate. Unless `allow_empty`, keeps it if nothing else remains."""
    lines = _iter_clean_lines(_collapse_repeats(_BYLINE.sub("\n", text)))
    segments = [segment for line in lines for segment in segment_text(line, "en")]
    sentences = _select_sentences(map(_strip_boilerplate, segments))
    return sentences if sentences or allow_empty else _select_sentences(segments)


def _collapse_repeats(text: str) -> str:
    """Keeps one copy of a passage that directly follows itself, as in a text that was pasted twice."""
    tokens = re.findall(r"\S+\s*", text)
    words = [token.rstrip() for token in tokens]
    kept_tokens: list[str] = []
    kept_words: list[str] = []
    first_indices: dict[tuple[str, ...], int] = {}
    index = 0
    while index < len(words):
        start = first_indices.setdefault(tuple(words[index : index + _MIN_REPEAT_WORDS]), len(kept_words))
        end = index + len(kept_words) - start
        may_repeat = index + _MIN_REPEAT_WORDS <= end <= len(words) and words[end - 1] == kept_words[-1]
        if may_repeat and words[index:end] == kept_words[start:]:
            kept_tokens[-1], index = f"{kept_words[-1]}\n", end
        else:
            kept_tokens.append(tokens[index])
            kept_words.append(words[index])
            index += 1
    return "".join(kept_tokens)


def _select_sentences(segments: Iterable[str]) -> list[str]:
    sentences = (" ".join(segment.replace(EMOJI_MARK, " ").split()) for segment in segments)
    return [sentence for sentence in sentences if any(map(str.isalpha, sentence))]


def extract_bylines(text: str) -> list[str]:
    """Returns the author and date of each embedded post. A check of the post often names them."""
    return [", ".join(groups) for groups in _BYLINE.findall(text)]


def has_rejection_mark(text: str) -> bool:
    return bool(_REJECTION_MARK.search(text))


def _iter_clean_lines(text: str) -> Iterator[str]:
    lines: list[str] = []
    for raw_line in text.splitlines():
        line = cleaning.strip_symbols(cleaning.strip_links(cleaning.strip_line_prefix(clean_text(raw_line))))
        line = cleaning.expand_tags(_split_trailing_hashtags(line))
        # A hard-wrapped line continues in lower case.
        is_continuation = lines and lines[-1][-1:].isalnum() and line[:1].islower()
        if is_continuation and (len(lines[-1]) > _MAX_GREETING_CHARACTERS or _strip_boilerplate(lines[-1])):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    for line in lines:
        yield from _EMOJI_SENTENCE_BREAK.sub("\n", line).splitlines()


def _split_trailing_hashtags(line: str) -> str:
    """Moves trailing hashtags to a new line. The first one stays if it follows a short word."""
    tokens = line.split()
    end = cleaning.find_trailing_tags(tokens, lambda token: token[0] in ("#", EMOJI_MARK))
    if 0 < end < len(tokens) and (end < 3 or (len(tokens[end - 1]) < 5 and tokens[end - 1].isalpha())):
        end += 1
    return " ".join(tokens[:end]) + "\n" * (end < len(tokens)) + " ".join(tokens[end:])


def _strip_boilerplate(sentence: str) -> str:
    tokens = [(match, word) for match in WORD.finditer(sentence) for word in split_words(match[0])]
    roles: list[set[str]] = [set() for _ in tokens]
    # Text may be cut only at the end of a phrase.
    is_phrase_end = [True] * len(tokens)
    for start, end, phrase_roles in _load_role_phrases().find_spans([word for _, word in tokens]):
        roles[start:end] = [set(phrase_roles)] * (end - start)
        is_phrase_end[start : end - 1] = [False] * (end - start - 1)
    if all(roles) and not _CUE_ROLES.isdisjoint(set().union(*roles)):
        return ""
    gaps = [sentence[left_match.end() : right_match.start()] for (left_match, _), (right_match, _) in pairwise(tokens)]
    has_boundary = [bool(_BOUNDARY.search(gap)) for gap in gaps]
    first_index = _count_leading_boilerplate(roles, is_phrase_end, has_boundary)
    end_index = len(tokens) - _count_trailing_boilerplate(roles[::-1], has_boundary[::-1])
    if first_index >= end_index:
        return ""
    start = tokens[first_index][0].start() if first_index else 0
    while first_index and sentence[start - 1] in "$€£¿":
        start -= 1
    stop = tokens[end_index - 1][0].end() if tokens[end_index:] else len(sentence)
    return sentence[start : stop + sentence.startswith("%", stop)]


def _count_leading_boilerplate(roles: list[set[str]], is_phrase_end: list[bool], has_boundary: list[bool]) -> int:
    count, has_cue, is_greeting, is_lead_in = 0, False, False, False
    for index, role in enumerate(roles[:-1]):
        if not role:
            break
        has_cue = has_cue or not _CUE_ROLES.isdisjoint(role)
        # In "Hello, people with diabetes…", "people" is not the addressee.
        is_greeting = "greetings" in role or (is_greeting and "audience" in role and not has_boundary[index - 1])
        is_lead_in = not is_greeting and ("lead_in" in role or (is_lead_in and "conjunctions" in role))
        if is_phrase_end[index] and (is_greeting or is_lead_in or (has_cue and has_boundary[index])):
            count = index + 1
    return count


def _count_trailing_boilerplate(roles: list[set[str]], has_boundary: list[bool]) -> int:
    """`roles` and `has_boundary` are in reverse word order."""
    count, has_cue = 0, False
    for index, role in enumerate(roles[:-1]):
        if not role:
            break
        has_cue = has_cue or not _CUE_ROLES.isdisjoint(role)
        if "closings" in role or (has_cue and has_boundary[index]):
            count = index + 1
    return count


@cache
def _load_role_phrases() -> PhraseMatcher[str]:
    entries = [(phrase, role) for role in _ROLES for phrase in load_word_set(_LEXICON_PATH, role)]
    return PhraseMatcher(entries + [(phrase, "lead_in") for phrase in get_reported_speech_cues("lead_in")])
