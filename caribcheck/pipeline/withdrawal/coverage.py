"""Computes what tombstones cover: the fingerprints of their content, and the rows that are copies of it."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from caribcheck.core.records.reviews import IMPORT_PREFIX, Coverage, Reviews, format_row_key
from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.pipeline.withdrawal.contents import WorkspaceContents, to_row_contents
from caribcheck.transforms.withdrawal.fingerprints import (
    Article,
    RowContent,
    fingerprint_article,
    fingerprint_row,
    hash_sentences,
    list_row_keys,
)
from caribcheck.transforms.withdrawal.matcher import TombstoneMatcher

# A sentence that a site prints under this many other headlines belongs to its template.
_MIN_BOILERPLATE_TITLES = 2


def compute_coverage(contents: WorkspaceContents, exempt_imports: Mapping[str, Sequence[str]]) -> dict[str, Coverage]:
    """Returns the coverage of each target, which are the keys of `exempt_imports`."""
    tombstones = dict.fromkeys(exempt_imports, "")
    hashes: dict[str, set[str]] = {target: set() for target in tombstones}
    row_keys: dict[str, set[str]] = {target: set() for target in tombstones}

    def build_coverage() -> dict[str, Coverage]:
        return {
            target: Coverage(sorted(hashes[target]), sorted(row_keys[target]), sorted(exempt_imports[target]))
            for target in tombstones
        }

    def add_row_key(target: str, row: RowContent) -> None:
        if not target.startswith(IMPORT_PREFIX):
            row_keys[target].add(row.id)
        elif target != f"{IMPORT_PREFIX}{row.import_id}":
            row_keys[target].add(format_row_key(row.id, row.import_id))

    # A story that has moved keeps its first id, which leads to the captures at its first URL.
    reviews = Reviews({}, tombstones)
    matcher, claim_rows = TombstoneMatcher(reviews), contents.claims[reviews.is_withdrawn(contents.claims)]
    for row in to_row_contents(claim_rows):
        for target in matcher.find_row_targets(row):
            add_row_key(target, row)
            hashes[target].update(fingerprint_row(row, target.startswith(IMPORT_PREFIX)))

    address_coverage = {target: entry._replace(fingerprints=()) for target, entry in build_coverage().items()}
    articles: dict[Article, set[str]] = defaultdict(set)
    matcher = TombstoneMatcher(Reviews({}, tombstones, address_coverage))
    for target, row, article in iter_covered_rows(contents, matcher):
        hashes[target].update(fingerprint_row(row, target.startswith(IMPORT_PREFIX)))
        if article:
            articles[article].add(target)
    boilerplate_hashes = _find_boilerplate(contents, articles)
    for article, targets in articles.items():
        for target in targets:
            hashes[target].update(fingerprint_article(article, boilerplate_hashes[article.site]))

    for target, row, _ in iter_covered_rows(contents, TombstoneMatcher(Reviews({}, tombstones, build_coverage()))):
        add_row_key(target, row)
    return build_coverage()


def exclude_kept_rows(
    contents: WorkspaceContents, coverage: Mapping[str, Coverage], withdrawn_ids: Collection[str]
) -> dict[str, Coverage]:
    """Removes the fingerprints of the rows that an exempt import keeps, so that its later versions keep them too."""
    results = {}
    for target, entry in coverage.items():
        kept_ids = set(entry.exempt_imports).difference(withdrawn_ids)
        kept_rows = (row for row in contents.table_rows if row.import_id in kept_ids) if kept_ids else ()
        kept_hashes = {key for row in kept_rows for key in list_row_keys(row)}
        results[target] = entry._replace(fingerprints=[key for key in entry.fingerprints if key not in kept_hashes])
    return results


def iter_covered_rows(
    contents: WorkspaceContents, matcher: TombstoneMatcher
) -> Iterator[tuple[str, RowContent, Article | None]]:
    """Yields each target with a row that it covers, and with the row's article if it covers the whole page."""
    for row in contents.table_rows:
        yield from ((target, row, None) for target in matcher.find_row_targets(row))
    for _, page in contents.iter_pages():
        page_targets = matcher.find_page_targets(page)
        for row in page.rows:
            for target in page_targets | matcher.find_row_targets(row):
                yield target, row, page.article if target in page_targets or row.is_headline else None


def _find_boilerplate(contents: WorkspaceContents, articles: Mapping[Article, object]) -> defaultdict[str, set[str]]:
    """Returns, by site, the hashes of the sentences of `articles` that also appear under other headlines."""
    titles: dict[tuple[str, str], set[str]] = {
        (article.site, key): set() for article in articles for key in hash_sentences(article.body)
    }
    sites, own_titles = (
        {article.site for article in articles},
        {normalize_phrase(article.title) for article in articles},
    )
    for _, page in contents.iter_pages() if titles else ():
        site, title, _, body = page.article
        if site in sites and (title := normalize_phrase(title)) not in own_titles:
            for key in hash_sentences(body):
                titles.get((site, key), set()).add(title)
    boilerplate_hashes = defaultdict(set)
    for (site, key), other_titles in titles.items():
        if len(other_titles) >= _MIN_BOILERPLATE_TITLES:
            boilerplate_hashes[site].add(key)
    return boilerplate_hashes
