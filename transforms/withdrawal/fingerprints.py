"""Hashes claims and articles, ignoring case, accents and punctuation. Tombstones store the hashes: never change them.

An exact fingerprint is one hash. A partial fingerprint is `CONDITION:SENTENCE,SENTENCE,…`, and matches an article that
has enough of the sentence hashes and meets CONDITION: one of its `list_conditions`, or the hash of a lead sentence.
"""

import hashlib
import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from caribcheck.core.records.schema import Item
from caribcheck.core.text.phrase_matcher import normalize_phrase, split_words
from caribcheck.core.text.urls import get_page_key
from caribcheck.transforms.extract.imports.ratings import lookup_verdict

_SENTENCE_BOUNDARY = re.compile(r"(?<=[.!?])\s+|\n")
_MIN_SENTENCE_WORDS, _MAX_SENTENCES = 6, 32
_MIN_KEYWORD_LENGTH, _MIN_LEAD_KEYWORDS = 4, 2
# A shorter body, such as a paywall notice, identifies no story without its headline.
_MIN_BODY_SENTENCES = 5
_IMPORTED, _UNLINKED, _ANY_VERDICT, _NO_VERDICT = "<imported>", "<unlinked>", "<any>", "<none>"


class RowContent(NamedTuple):
    id: str
    text: str
    url: str | None
    import_id: str | None
    rating: str | None
    # True for the headline of an archived page. Headlines recur, so only its article identifies it.
    is_headline: bool = False

    @classmethod
    def from_item(cls, item: Item) -> "RowContent":
        is_headline = item.kind == "headline" and item.edition is not None
        return cls(item.id, item.text, item.url, item.import_id, item.rating, is_headline)


class Article(NamedTuple):
    site: str
    title: str
    # An ISO date, or empty if it is unknown.
    day: str
    body: str


def get_site(url: str) -> str:
    return get_page_key(url).partition("/")[0]


def fingerprint_row(row: RowContent, is_import_target: bool) -> list[str]:
    """Returns the fingerprints that a tombstone stores for `row`. `list_row_keys` returns those that match a copy."""
    text = normalize_phrase(row.text)
    if is_import_target:
        # Another verdict makes a row a correction. A missing verdict does not.
        verdicts = (verdict, _NO_VERDICT) if (verdict := _get_verdict(row)) else (_ANY_VERDICT,)
        return [_hash_fields(_IMPORTED, text, verdict) for verdict in verdicts]
    # The same claim with a link to another site is another publisher's fact-check.
    scoped_hash = _hash_fields(get_site(row.url), text) if row.url else _hash_fields(_IMPORTED, text, _ANY_VERDICT)
    return [scoped_hash, _hash_fields(_UNLINKED, text)]


def list_row_keys(row: RowContent) -> list[str]:
    if row.is_headline or not (text := normalize_phrase(row.text)):
        return []
    verdicts = (_get_verdict(row) or _NO_VERDICT, _ANY_VERDICT) if row.import_id else ()
    site_hash = _hash_fields(get_site(row.url) if row.url else _UNLINKED, text)
    return [site_hash, *(_hash_fields(_IMPORTED, text, verdict) for verdict in verdicts)]


def fingerprint_article(article: Article, boilerplate_hashes: Collection[str]) -> Iterator[str]:
    """`boilerplate_hashes` are the sentences that the site repeats under other headlines."""
    yield from list_article_keys(article)
    sentences = hash_sentences(article.body)
    site_condition, title_condition = list_conditions(article)
    if sentences:
        yield f"{site_condition}:{','.join(list(sentences)[:_MAX_SENTENCES])}"
    if not (own_hashes := [key for key in sentences if key not in boilerplate_hashes][:_MAX_SENTENCES]):
        return
    yield f"{title_condition}:{','.join(own_hashes)}"
    # Stories share stock paragraphs, so a copy under another headline must have the sentence that restates this one.
    keywords = {word for word in split_words(article.title) if len(word) >= _MIN_KEYWORD_LENGTH}
    keyword_counts = {key: len(keywords.intersection(split_words(sentences[key]))) for key in own_hashes}
    lead_hash = max(own_hashes, key=keyword_counts.__getitem__)
    if keyword_counts[lead_hash] >= _MIN_LEAD_KEYWORDS and len(own_hashes) > 1:
        yield f"{lead_hash}:{','.join(own_hashes)}"
    if len(own_hashes) >= _MIN_BODY_SENTENCES:
        yield hash_body_text(article)


def hash_body_text(article: Article) -> str:
    return _hash_fields("<body>", normalize_phrase(article.body))


def list_article_keys(article: Article) -> list[str]:
    """Returns exact fingerprints: of the headline with the body, and of the headline with its site and day."""
    title = normalize_phrase(article.title)
    keys = [_hash_fields("<article>", title, normalize_phrase(article.body))] if article.body else []
    return [*keys, _hash_fields("<day>", article.site, title, article.day)] if title and article.day else keys


def list_conditions(article: Article) -> tuple[str, str]:
    """Returns the hashes of the headline on its site, and of the headline on any site."""
    title = normalize_phrase(article.title)
    return _hash_fields("<title>", article.site, title), _hash_fields("<title>", title)


def hash_sentences(body: str) -> dict[str, str]:
    """Returns the sentences of `body` by hash, in order. Short ones, such as bylines, are omitted."""
    sentences = ((sentence, split_words(sentence)) for sentence in _SENTENCE_BOUNDARY.split(body))
    return {_hash_fields(*words): sentence for sentence, words in sentences if len(words) >= _MIN_SENTENCE_WORDS}


def _get_verdict(row: RowContent) -> str | None:
    return lookup_verdict(row.rating) if row.rating else None


def _hash_fields(*fields: str) -> str:
    return hashlib.sha256("\n".join(fields).encode(errors="surrogatepass")).hexdigest()[:16]
