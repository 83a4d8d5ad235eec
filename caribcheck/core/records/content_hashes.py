"""Content hashes that distinguish a publisher's correction from a change in how the same bytes are parsed.

A row's `seen` column holds three short hashes: of its capture, of its published text, and of its rating.
"""

import hashlib

from caribcheck.core.text.phrase_matcher import normalize_phrase


def compute_content_hash(capture_digest: str, text: str, rating: str) -> str:
    fields = (capture_digest, normalize_phrase(text), normalize_phrase(rating))
    return "-".join(hashlib.sha256(field.encode(errors="surrogatepass")).hexdigest()[:8] for field in fields)


def matches_published_text(content_hash: str, text: str) -> bool:
    return content_hash.split("-")[1] == compute_content_hash("", text, "").split("-")[1]


def get_capture_hash(content_hash: str) -> str:
    return content_hash.partition("-")[0]


def is_corrected(old_hash: str, new_hash: str) -> bool:
    """Returns whether both capture and content changed. A parser fix changes only the text, an ad only the capture."""
    is_new_capture = get_capture_hash(old_hash) != get_capture_hash(new_hash)
    return is_new_capture and old_hash.partition("-")[2] != new_hash.partition("-")[2]


def is_rerated(old_hash: str, new_hash: str) -> bool:
    return is_corrected(old_hash, new_hash) and old_hash.rpartition("-")[2] != new_hash.rpartition("-")[2]
