"""Redacts the identifiers of a post's author, forwarders and addressees."""

import re

from caribcheck.core.text.phone_numbers import redact_phone_numbers
from caribcheck.core.text.urls import get_host, is_in_domain
from caribcheck.nlp.cleaning import strip_forward_headers
from caribcheck.tables.chats import WHATSAPP_PREFIX, strip_chat_prefix

NAME_PLACEHOLDER = "[name]"
# A URL on these hosts identifies a person.
_PLATFORMS = (
    *("twitter.com", "x.com", "facebook.com", "fb.com", "fb.me", "instagram.com", "tiktok.com", "t.me", "wa.me"),
    *("whatsapp.com", "threads.net", "bsky.app", "reddit.com", "linkedin.com", "youtube.com"),
)
_EMAIL = re.compile(r"(?<![\w.+@-])[\w.+-]++@[\w-]++(?>(?:\.[\w-]++)+)")
# Wider than `patterns.LINK`: a short link may lead to a profile, and a post's URL contains its author's handle.
_LINK = re.compile(r"(?:https?://|\bwww\.)\S++|(?<![\w.-])(?>(?:[\w-]++\.)+)[a-z]{2,}+/\S*+", re.I)
# WhatsApp encloses a mentioned name in U+2068 and U+2069.
_HANDLE = re.compile(
    r"(?:[@＠](?:\u2068[^\u2069]{0,80}\u2069|\w++(?>(?:[.@-]\w++)*))(?: (?=@\w))?)+|(?<![\w/])/?u/[\w-]++"
)


def anonymize_text(text: str) -> str:
    """Returns `text` redacted, on one line. Names in running text remain; `AuthorRedactor` handles those."""
    text = strip_forward_headers(WHATSAPP_PREFIX.sub(" ", "\n".join(map(strip_chat_prefix, text.splitlines()))))
    text = _HANDLE.sub(NAME_PLACEHOLDER, _EMAIL.sub("[e-mail]", _LINK.sub("[link]", text)))
    return " ".join(redact_phone_numbers(text).split())


def is_personal_url(url: str) -> bool:
    return any(is_in_domain(get_host(url), platform) for platform in _PLATFORMS)
