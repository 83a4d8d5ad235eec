"""Reads the model-written training text in scripts/fit/written_pairs, and samples pairs from it.

Each line is `LANGUAGE KIND text`. In frames.txt, the text has `{}` for any claim, and the kind is `+` if the message
asserts that claim or `-` if it rejects it. The other files have blocks of lines about one claim: `=` is the claim,
`+` asserts it, `!` is its opposite, `-` rejects it, and `~` is a near miss. `{1:a|b|c}` is a slot: the same choice on
two lines keeps their relation, and another choice is a minimal edit.
"""

import random
import re
import zlib
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from caribcheck.checking.pair_model import ASSERTS, OTHER, REJECTS
from scripts.fit.datasets.posts import DEV, TRAIN

_DIRECTORY = Path(__file__).parents[1] / "written_pairs"
_FRAMES_FILE = "frames.txt"
_SLOT = re.compile(r"\{(\d):([^{}]*)\}")
# The kinds of the claim's line and of the message's line, the label, and the sampling weight.
_COMBINATIONS = (
    ("=", "=", ASSERTS, 30),
    ("=", "+", ASSERTS, 34),
    ("!", "!", ASSERTS, 2),
    ("!", "-", ASSERTS, 3),
    ("=", "-", REJECTS, 12),
    ("=", "!", REJECTS, 7),
    ("!", "=", REJECTS, 6),
    ("=", "~", OTHER, 12),
    ("~", "=", OTHER, 4),
)
_EDIT_RATE, _SAME_LANGUAGE_RATE, _FRAME_RATE = 0.38, 0.45, 0.2


class Line(NamedTuple):
    language: str
    text: str


class Pair(NamedTuple):
    claim: Line
    message: Line
    label: int
    kind: str
    # The part of the claim that the message contradicts by a substitution; "" if none does; None if unknown.
    edited_text: str | None = None


Block = dict[str, list[Line]]


def sample_written_pair(split: str, generator: random.Random) -> Pair:
    block = generator.choice(_load_blocks(split))
    combinations = [combination for combination in _COMBINATIONS if block[combination[0]] and block[combination[1]]]
    claim_kind, message_kind, label, _ = generator.choices(combinations, [weight for *_, weight in combinations])[0]
    message = generator.choice(block[message_kind])
    same_language_lines = [line for line in block[claim_kind] if line.language == message.language]
    is_monolingual = same_language_lines and generator.random() < _SAME_LANGUAGE_RATE * (
        0.5 if message_kind == "=" else 1.5
    )
    claim = generator.choice(same_language_lines if is_monolingual else block[claim_kind])
    slots = {name: options.split("|") for name, options in _SLOT.findall(claim.text)}
    choices = {name: generator.randrange(len(options)) for name, options in slots.items()}
    message_choices, edited_text = dict(choices), "" if label == ASSERTS else None
    if label == ASSERTS and generator.random() < _EDIT_RATE:
        name = generator.choice(sorted(slots))
        message_choices[name] = (choices[name] + generator.randrange(1, len(slots[name]))) % len(slots[name])
        label, edited_text = OTHER, slots[name][choices[name]]
    kind = "edit" if edited_text else f"written {claim_kind}{message_kind}"
    pair = Pair(_fill_slots(claim, choices), _fill_slots(message, message_choices), label, kind, edited_text)
    return add_frame(pair, split, generator) if message_kind in "=!" and generator.random() < _FRAME_RATE else pair


def add_frame(pair: Pair, split: str, generator: random.Random, rejection_rate: float = 0.45) -> Pair:
    """Wraps the message in a frame. One that rejects its content turns an assertion into a rejection."""
    is_rejection = pair.label == ASSERTS and generator.random() < rejection_rate
    frames = [
        line for line in _load_frames(split)["-" if is_rejection else "+"] if line.language == pair.message.language
    ]
    if not frames:
        return pair
    text = generator.choice(frames).text.replace("{}", pair.message.text.rstrip(". "))
    label = REJECTS if is_rejection else pair.label
    return pair._replace(message=pair.message._replace(text=text), label=label, kind=f"framed {pair.kind}")


def _fill_slots(line: Line, choices: dict[str, int]) -> Line:
    return line._replace(text=_SLOT.sub(lambda match: match[2].split("|")[choices[match[1]]], line.text))


def _get_split(text: str) -> str:
    return DEV if zlib.crc32(text.encode()) % 5 == 0 else TRAIN


def _parse_lines(lines: list[str]) -> Block:
    block = defaultdict(list)
    for language, kind, text in (line.split(" ", 2) for line in lines if line and not line.startswith("#")):
        block[kind].append(Line(language, text))
    return block


@cache
def _load_frames(split: str) -> Block:
    lines = (_DIRECTORY / _FRAMES_FILE).read_text(encoding="utf-8").splitlines()
    return _parse_lines([line for line in lines if _get_split(line) == split])


@cache
def _load_blocks(split: str) -> list[Block]:
    paths = sorted(path for path in _DIRECTORY.glob("*.txt") if path.name != _FRAMES_FILE)
    texts = (text for path in paths for text in path.read_text(encoding="utf-8").split("\n\n"))
    return [block for text in texts if _get_split(text) == split and (block := _parse_lines(text.splitlines()))]
