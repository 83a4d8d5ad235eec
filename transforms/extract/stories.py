"""Resolves captures into stories: rejects junk, joins the addresses of a moved story and selects its latest version."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import NamedTuple

from caribcheck.transforms.extract.captures import BodyReader, Version
from caribcheck.transforms.extract.imports.precedence import select_eligible_captures
from caribcheck.transforms.extract.moves import Address, group_addresses
from caribcheck.transforms.extract.placeholders import cluster_repeated_pages, iter_outliers, select_placeholders
from caribcheck.transforms.extract.reasons import OUTLIER_REASON, PLACEHOLDER_REASON, UNRELATED_REASON
from caribcheck.transforms.extract.versions import find_last_change, select_version, sort_versions


class Story(NamedTuple):
    current: Version
    # In archive order, at all of its addresses. Includes `current`.
    versions: list[Version]


def resolve_stories(versions: Sequence[Version], read_body: BodyReader) -> tuple[list[Story], dict[int, str]]:
    """Returns the stories, and the reason by position for each junk capture. `versions` are in archive order."""
    clusters = cluster_repeated_pages(versions, read_body)
    problems = {page.position: PLACEHOLDER_REASON for cluster in clusters for page in select_placeholders(cluster)}
    for version in iter_outliers([version for version in versions if version.position not in problems]):
        problems[version.position] = OUTLIER_REASON
    histories: dict[Address, list[Version]] = defaultdict(list)
    for version in versions:
        histories[version.address].append(version)
    current_versions: dict[Address, Version] = {}

    def resolve_addresses(addresses: Iterable[Address]) -> None:
        for address in addresses:
            history = [version for version in histories[address] if version.position not in problems]
            if len(history) > 1:
                eligible_versions = compress(history, select_eligible_captures([page.capture for page in history]))
                current, unrelated_versions = select_version(list(eligible_versions), read_body)
                problems.update((version.position, UNRELATED_REASON) for version in unrelated_versions)
                current_versions[address] = current
            elif history:
                current_versions[address] = history[0]
            else:
                current_versions.pop(address, None)

    resolve_addresses(histories)
    # A page that is junk at one address is also junk at the others, where no earlier story shows it.
    known_positions = {position for position, reason in problems.items() if reason != PLACEHOLDER_REASON}
    copies = [page for cluster in clusters for page in select_placeholders(cluster, known_positions)]
    copies = [page for page in copies if page.position not in problems]
    problems.update((page.position, PLACEHOLDER_REASON) for page in copies)
    resolve_addresses(dict.fromkeys(page.address for page in copies))

    valid_histories = {
        address: [version for version in histories[address] if version.position not in problems]
        for address in sorted(current_versions)
    }
    stories = []
    for addresses in group_addresses(valid_histories, read_body):
        if len(addresses) == 1:
            stories.append(Story(current_versions[addresses[0]], valid_histories[addresses[0]]))
            continue
        story_versions = sorted(version for address in addresses for version in valid_histories[address])
        # An old address may still serve a stale copy, so fetching it again must not undo a correction or the move.
        changes = (find_last_change(valid_histories[address], current_versions[address]) for address in addresses)
        candidates = (current_versions[change.address] for change in reversed(sort_versions(changes)))
        current = max(candidates, key=lambda version: version.summary.has_checks)
        stories.append(Story(current, story_versions))
    return stories, problems
