"""Steps that remove the markup of messages and posts: links, mentions, forward marks, hashtags and emoji."""

import html
import re
import unicodedata
from collections.abc import Callable, Sequence

from caribcheck.core.text.patterns import LINK
from caribcheck.tables.chats import strip_chat_prefix

# Replaces an emoji, which may serve as punctuation.
EMOJI_MARK = "¦"
RETWEET_PREFIX = r"RT @\w+:?"
# A retweet prefix, or a quotation or list marker.
_LINE_PREFIX = re.compile(rf"^(?:{RETWEET_PREFIX} |[>•·*–-]+ |\d\d?[.)] )")
_FORWARD_HEADER = re.compile(
    r"\[?\b(?:forwarded from|in reply to|reenviado de(?:sde)?|transféré de|doorgestuurd van)\b:? [^\]:\n]{1,80}[\]:\n]"
    r"|\b(?:RT|MT):? ?[@＠][\w.]++:?",
    re.I,
)
# The bracketed alternatives are the placeholders of `anonymize_text`.
_MENTION = re.compile(r"(?i)(?:\b(?:rt|via|mt):? ?)?(?:@\w+|\[(?:name|link|e-mail|phone)\]):?|\brt\b:?")
_TAG = re.compile(r"[#@](\w+)")
_CAMEL_CASE_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z])|_")


def strip_links(text: str) -> str:
    return LINK.sub(" ", text)


def strip_line_prefix(line: str) -> str:
    return _LINE_PREFIX.sub("", strip_chat_prefix(line))


def strip_forward_headers(text: str) -> str:
    """Removes each "Forwarded from NAME" or "RT @name", including the name."""
    return _FORWARD_HEADER.sub(" ", text)


def expand_tags(text: str) -> str:
    """Converts hashtags and mentions to words: "#StaySafe" becomes " Stay Safe"."""
    return _TAG.sub(lambda tag: " " + _CAMEL_CASE_BOUNDARY.sub(" ", tag[1]), text)


def find_trailing_tags(tokens: Sequence[str], is_tag: Callable[[str], object]) -> int:
    """Returns the index at which the final sequence of tags starts; `len(tokens)` if there is none."""
    start = len(tokens)
    while start and is_tag(tokens[start - 1]):
        start -= 1
    return start


def strip_symbols(line: str) -> str:
    """Replaces each emoji with EMOJI_MARK, and removes invisible characters and WhatsApp's formatting marks."""
    characters = []
    for character in unicodedata.normalize("NFKC", line):
        category = unicodedata.category(character)
        if category in ("So", "Sk", "Me") and character not in "°`":
            characters.append(f" {EMOJI_MARK} ")
        elif category not in ("Cf", "Cs", "Co") and character not in "*~\ufe0f\ufe0e":
            characters.append(character)
    return " ".join(word.strip("_") for word in "".join(characters).split())


def strip_post_markup(post: str) -> str:
    """Removes links, mentions, retweet markers and hash signs from `post`. Line breaks are preserved."""
    # A truncated post can end in a lone surrogate, which tokenizers reject.
    text = html.unescape(post).encode(errors="ignore").decode()
    text = _MENTION.sub(" ", strip_links(text)).replace("#", " ")
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
