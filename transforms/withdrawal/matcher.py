"""Finds the tombstones that cover a row or a page, by address and by content."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from caribcheck.core.records.reviews import (
    IMPORT_PREFIX,
    PAGE_PREFIX,
    ROW_PREFIX,
    Reviews,
    format_row_key,
    split_target,
)
from caribcheck.core.records.schema import Item, compute_claim_id
from caribcheck.core.text.urls import get_page_key
from caribcheck.nlp.dates import parse_date
from caribcheck.transforms.extract.page import Page
from caribcheck.transforms.withdrawal import fingerprints
from caribcheck.transforms.withdrawal.fingerprints import Article, RowContent

# The share of a withdrawn article's sentences that makes a page its copy, with the same headline and with another.
_MIN_SHARE_WITH_TITLE, _MIN_SHARE = 1 / 2, 2 / 3


class PageContent(NamedTuple):
    # The URL that was fetched, and the canonical one.
    urls: tuple[str, str]
    import_id: str | None
    rows: list[RowContent]
    article: Article
    # The texts that explain each row's rating, by row id.
    explanations: Mapping[str, Sequence[str]] = {}

    @classmethod
    def from_page(cls, page: Page, fetched_url: str, import_id: str | None) -> "PageContent":
        url = page.url or fetched_url
        rows = [
            RowContent(compute_claim_id(link, check.key), check.claim, link, import_id, check.rating)
            for check in page.fact_checks
            for link in [check.url or url]
        ]
        explanations = {row.id: check.explanations for row, check in zip(rows, page.fact_checks, strict=True)}
        if not rows and not page.problem:
            rows = [RowContent(compute_claim_id(url, ""), page.title, url, import_id, None, is_headline=True)]
        published_at = parse_date(page.published) if page.published else None
        day = published_at.date().isoformat() if published_at else ""
        article = Article(fingerprints.get_site(url), page.title, day, page.body)
        return cls((fetched_url, url), import_id, rows, article, explanations)

    def list_explanations(self, rows: Iterable[RowContent]) -> list[str]:
        """Returns the texts that explain the ratings of `rows`, except those that only repeat the rating."""
        return [text for row in rows for text in self.explanations.get(row.id, ()) if text and text != row.rating]


class _PartialFingerprint(NamedTuple):
    target: str
    condition: str
    sentence_count: int


class TombstoneMatcher:
    """Each `find_` method returns the targets of the matching tombstones."""

    def __init__(self, reviews: Reviews) -> None:
        self.has_tombstones = bool(reviews.tombstones)
        self._exempt_imports = {target: set(entry.exempt_imports) for target, entry in reviews.coverage.items()}
        self._targets_by_address: defaultdict[str, set[str]] = defaultdict(set)
        self._targets_by_hash: defaultdict[str, set[str]] = defaultdict(set)
        self._partial_fingerprints: list[_PartialFingerprint] = []
        self._indices_by_sentence: defaultdict[str, list[int]] = defaultdict(list)
        for target in reviews.tombstones:
            for key in split_target(target):
                self._targets_by_address[key].add(target)
        for target, coverage in reviews.coverage.items():
            for row_key in coverage.row_keys:
                self._targets_by_address[ROW_PREFIX + row_key].add(target)
            for fingerprint in coverage.fingerprints:
                self._add_fingerprint(target, fingerprint)

    def is_item_withdrawn(self, item: Item) -> bool:
        return bool(self.has_tombstones and self.find_row_targets(RowContent.from_item(item)))

    def is_page_withdrawn(self, content: PageContent) -> bool:
        """Returns False for a page of which only some claims are withdrawn."""
        return bool(self.find_page_targets(content) or (content.rows and all(map(self.find_row_targets, content.rows))))

    def is_lead_sentence(self, sentence_hash: str) -> bool:
        indices = self._indices_by_sentence.get(sentence_hash, ())
        return any(self._partial_fingerprints[index].condition == sentence_hash for index in indices)

    def find_row_targets(self, row: RowContent) -> set[str]:
        row_keys = [ROW_PREFIX + row.id, ROW_PREFIX + format_row_key(row.id, row.import_id)]
        targets = self._find_by_address([row.url], row.import_id, row_keys)
        hashes = fingerprints.list_row_keys(row) if self._targets_by_hash else ()
        return targets | self._select_applicable(self._find_by_hash(hashes), row.import_id)

    def find_page_targets(self, content: PageContent) -> set[str]:
        targets = self._find_by_address(content.urls, content.import_id, [])
        if self._targets_by_hash:
            hashes = [*fingerprints.list_article_keys(content.article), fingerprints.hash_body_text(content.article)]
            content_targets = [*self._find_by_hash(hashes), *self._find_by_sentences(content.article)]
            targets |= self._select_applicable(content_targets, content.import_id)
        return targets

    def _add_fingerprint(self, target: str, fingerprint: str) -> None:
        condition, separator, sentence_list = fingerprint.partition(":")
        if not separator:
            self._targets_by_hash[fingerprint].add(target)
            return
        sentence_hashes = sentence_list.split(",")
        for sentence_hash in sentence_hashes:
            self._indices_by_sentence[sentence_hash].append(len(self._partial_fingerprints))
        self._partial_fingerprints.append(_PartialFingerprint(target, condition, len(sentence_hashes)))

    def _find_by_address(self, urls: Iterable[str | None], import_id: str | None, row_keys: list[str]) -> set[str]:
        keys = [*row_keys, f"{IMPORT_PREFIX}{import_id}", *(PAGE_PREFIX + get_page_key(url) for url in urls if url)]
        return {target for key in keys for target in self._targets_by_address.get(key, ())}

    def _find_by_hash(self, hashes: Iterable[str]) -> Iterator[str]:
        return (target for key in hashes for target in self._targets_by_hash.get(key, ()))

    def _find_by_sentences(self, article: Article) -> Iterator[str]:
        hashes = fingerprints.hash_sentences(article.body) if self._indices_by_sentence else ()
        match_counts = Counter(index for key in hashes for index in self._indices_by_sentence.get(key, ()))
        for index, match_count in match_counts.items():
            target, condition, sentence_count = self._partial_fingerprints[index]
            share, has_title = match_count / sentence_count, condition in fingerprints.list_conditions(article)
            if (has_title and share >= _MIN_SHARE_WITH_TITLE) or (condition in hashes and share >= _MIN_SHARE):
                yield target

    def _select_applicable(self, targets: Iterable[str], import_id: str | None) -> set[str]:
        """An import's tombstone covers later imports, but never a publisher's own page or a data set."""
        return {
            target
            for target in targets
            if not target.startswith(IMPORT_PREFIX) or (import_id and import_id not in self._exempt_imports[target])
        }
