"""Finds the addresses that one story has had."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from caribcheck.transforms.extract.captures import BodyReader, Version
from caribcheck.transforms.extract.clustering import has_different_date, iter_clusters
from caribcheck.transforms.extract.similarity import compute_containment, extract_shingles, has_different_figures
from caribcheck.transforms.extract.versions import has_similar_title, is_same_story

Address = tuple[str, str]

# A redesign adds and removes captions and notices. Without a date, more of the body must be the same.
_MIN_SHARED_FRACTION, _MIN_UNDATED_SHARED_FRACTION = 0.7, 0.9


def group_addresses(versions: Mapping[Address, Sequence[Version]], read_body: BodyReader) -> list[list[Address]]:
    """Partitions the keys of `versions`, whose values are in archive order, into stories."""
    parents: dict[Address, Address] = {}

    def find_root(address: Address) -> Address:
        while address in parents:
            # Path halving keeps the chains short.
            parents[address] = parents.get(parents[address], parents[address])
            address = parents[address]
        return address

    for first, second in _iter_moves(versions, read_body):
        if (first_root := find_root(first.address)) != (second_root := find_root(second.address)):
            parents[second_root] = first_root
    groups = defaultdict(list)
    for address in versions:
        groups[find_root(address)].append(address)
    return list(groups.values())


def _iter_moves(
    versions: Mapping[Address, Sequence[Version]], read_body: BodyReader
) -> Iterator[tuple[Version, Version]]:
    def has_same_body(first: Version, second: Version) -> bool:
        if has_different_date(first, second):
            return False
        is_dated = bool(first.summary.published_at and second.summary.published_at)
        if not (first.summary.body_length and second.summary.body_length):
            return is_dated and first.summary.has_checks
        bodies = read_body(first), read_body(second)
        is_same_time = is_dated and first.summary.published_at == second.summary.published_at
        if not is_same_time and has_different_figures(*bodies):
            return False
        shorter, longer = sorted(map(extract_shingles, bodies), key=len)
        min_fraction = _MIN_SHARED_FRACTION if is_dated else _MIN_UNDATED_SHARED_FRACTION
        return compute_containment(shorter, longer) >= min_fraction

    def is_retitled(first: Version, second: Version) -> bool:
        return has_similar_title(first.summary.title, second.summary.title) and has_same_body(first, second)

    # A private copy must neither replace a public row nor give it its id.
    for is_public in (True, False):
        pages = [page for group in versions.values() for page in group if page.capture.redistribute == is_public]
        keyed_pages = (page for page in pages if page.summary.edit_key)
        for cluster in (
            *iter_clusters(pages, lambda page: page.summary.story_key, has_same_body),
            *iter_clusters(keyed_pages, lambda page: page.summary.edit_key, is_retitled),
        ):
            yield from ((cluster[0], page) for page in cluster[1:])
    # A deleted story can redirect to another story, so a redirect counts only if it leads to a new address.
    for target, *_ in versions.values():
        origins = versions.get((target.summary.requested_key, ""), ()) if target.summary.requested_key else ()
        origin = next((page for page in reversed(origins) if page.position < target.position), None)
        if origin and origin.capture.redistribute == target.capture.redistribute:
            is_other_check = origin.summary.has_checks and not _has_same_subject(origin, target)
            if not is_other_check and is_same_story(origin, target, read_body):
                yield origin, target


def _has_same_subject(first: Version, second: Version) -> bool:
    before, after = first.summary, second.summary
    return before.story_key == after.story_key or has_similar_title(before.title, after.title)
