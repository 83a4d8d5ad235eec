"""Detects the pages that a site serves instead of articles, by their structure and not by their words."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from statistics import median

from caribcheck.transforms.extract.captures import BodyReader, CaptureSummary, Version
from caribcheck.transforms.extract.clustering import count_addresses, has_different_date, iter_clusters
from caribcheck.transforms.extract.similarity import compute_jaccard, extract_shingles, has_different_figures, mask_body
from caribcheck.transforms.extract.versions import MAX_NOTICE_LENGTH

_MIN_ADDRESS_COUNT = 3
_MIN_SIMILARITY = 0.6
# The number of pages on each side, in archive order, that show what a site's articles are like.
_NEIGHBOUR_COUNT = 5


def cluster_repeated_pages(versions: Sequence[Version], read_body: BodyReader) -> list[list[Version]]:
    """Returns the near-identical pages of one host, except at URLs that describe them. Ids and times may differ."""

    def is_similar(first: Version, second: Version) -> bool:
        if first.summary.has_declared_date and has_different_date(first, second):
            return False
        bodies = read_body(first), read_body(second)
        shingle_sets = (extract_shingles(mask_body(body)) for body in bodies)
        return compute_jaccard(*shingle_sets) >= _MIN_SIMILARITY and not has_different_figures(*bodies)

    candidates = (version for version in versions if not (version.summary.matches_url or version.summary.has_checks))
    # A private import must not affect public rows.
    return list(
        iter_clusters(
            candidates, lambda version: (version.summary.placeholder_key, version.capture.redistribute), is_similar
        )
    )


def select_placeholders(cluster: Sequence[Version], known_positions: Collection[int] = ()) -> Sequence[Version]:
    """Returns the placeholders in `cluster`. `known_positions` are those of captures that displaced another story."""

    def has_evidence(versions: Sequence[Version]) -> bool:
        is_known = any(version.position in known_positions for version in versions)
        return is_known or count_addresses(versions) >= _MIN_ADDRESS_COUNT

    is_dated = any(version.summary.has_declared_date for version in cluster)
    # A moved story keeps its body, whereas a request id changes in each response.
    if not is_dated and len({version.summary.body_digest for version in cluster}) >= _MIN_ADDRESS_COUNT:
        return cluster if has_evidence(cluster) else []
    # Earlier files can hold a story that moved twice, or that the site later served everywhere by mistake.
    start, repeat_start = 0, len(cluster)
    addresses: set[tuple[str, str]] = set()
    for _, group in groupby(cluster, key=lambda version: version.capture.file):
        if has_evidence(file_versions := list(group)):
            return cluster[start:] if is_dated else cluster
        addresses.update(version.address for version in file_versions)
        if not is_dated and len(addresses) >= _MIN_ADDRESS_COUNT:
            repeat_start = min(repeat_start, start)
        start += len(file_versions)
    return cluster[repeat_start:]


def iter_outliers(versions: Sequence[Version]) -> Iterator[Version]:
    """Yields the pages that have no sign of being an article, where the site's other pages have one."""
    versions_by_site = defaultdict(list)
    for version in versions:
        versions_by_site[version.summary.source, version.capture.redistribute].append(version)
    for site_versions in versions_by_site.values():
        for index, version in enumerate(site_versions):
            if not is_evident_article(version.summary):
                window = site_versions[max(index - _NEIGHBOUR_COUNT, 0) : index + _NEIGHBOUR_COUNT + 1]
                if _is_outlier(version.summary, [other.summary for other in window if other is not version]):
                    yield version


def is_evident_article(summary: CaptureSummary) -> bool:
    return summary.has_declared_date or summary.matches_url or summary.has_checks


def _is_outlier(summary: CaptureSummary, neighbours: list[CaptureSummary]) -> bool:
    is_notice = summary.body_length < MAX_NOTICE_LENGTH
    articles = list(filter(is_evident_article, neighbours))
    if len(articles) < max(2, 2 * len(neighbours) / 3):
        # Some sites have a login form beside every article.
        has_login_widget = sum(other.is_gated for other in neighbours) >= max(2, 2 * len(neighbours) / 3)
        return is_notice and summary.is_gated and not (summary.has_article_markup or has_login_widget)
    if summary.has_article_markup:
        return is_notice and summary.body_length < 0.75 * median(article.body_length for article in articles)
    return is_notice or all(article.has_article_markup for article in articles)
