"""Groups the captures that have a key in common and similar content, in linear time."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator

from caribcheck.transforms.extract.captures import Version

# A capture is compared with this many clusters: those published last before it.
_MAX_COMPARISONS = 8
# Less than a day, so that daily bulletins differ; more than the shift that a change of time zone causes.
_MAX_DATE_DIFFERENCE_SECONDS = 20 * 3600


def iter_clusters(
    versions: Iterable[Version],
    get_key: Callable[[Version], Hashable],
    is_similar: Callable[[Version, Version], bool],
) -> Iterator[list[Version]]:
    """Yields, in archive order, each cluster that spans several addresses. Equal pages are always similar."""
    buckets = defaultdict(list)
    for version in versions:
        buckets[get_key(version)].append(version)
    for bucket in buckets.values():
        if len(bucket) == 1 or count_addresses(bucket) == 1:
            continue
        clusters: list[list[Version]] = []
        clusters_by_content: dict[tuple[str, str], list[Version]] = {}
        for version in sorted(bucket, key=lambda version: version.summary.published_at or 0):
            content = version.summary.title, version.summary.body_digest
            if not (version.summary.body_length and (cluster := clusters_by_content.get(content))):
                candidates = reversed(clusters[-_MAX_COMPARISONS:])
                cluster = next((other for other in candidates if is_similar(other[0], version)), [])
            if not cluster:
                clusters.append(cluster)
            cluster.append(version)
            clusters_by_content[content] = cluster
        for cluster in clusters:
            if count_addresses(cluster) > 1:
                yield sorted(cluster, key=lambda version: version.position)


def count_addresses(versions: Iterable[Version]) -> int:
    return len({version.address for version in versions})


def has_different_date(first: Version, second: Version) -> bool:
    first_time, second_time = first.summary.published_at, second.summary.published_at
    return bool(first_time and second_time and abs(first_time - second_time) > _MAX_DATE_DIFFERENCE_SECONDS)
