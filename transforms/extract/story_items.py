"""Builds the items of a story, with ids that survive its moves."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from pydantic_core import from_json

from caribcheck.core.records.schema import Item, compute_claim_id
from caribcheck.core.text.urls import normalize_url
from caribcheck.transforms.extract.captures import Version
from caribcheck.transforms.extract.stories import Story


class PageItem(NamedTuple):
    item: Item
    # The claim key of the id. Empty for a headline.
    key: str
    # True if the item belongs to another page, or comes from an API.
    is_copy: bool


def build_story_items(
    story: Story, decided_ids: Collection[str], is_withdrawn: Callable[[Item], bool]
) -> list[PageItem]:
    """Returns the items of the current version. Each has the id that a decision names, or else its first id."""
    entries = _load_items(story.current)
    # The latest version at each address, in the order in which the addresses were first archived.
    address_versions = {version.address: version for version in story.versions}
    # Version 0.4.0 derived the ids of a replayed page from the web archive's URL.
    raw_urls = filter(None, (version.capture.response.replay_url for version in story.versions))
    replay_urls = list(filter(None, map(normalize_url, raw_urls)))
    if len(address_versions) == 1 and not replay_urls and not decided_ids:
        return entries
    address_versions[story.current.address] = story.current
    earlier_entries = [_load_items(version) for version in address_versions.values() if len(address_versions) > 1]
    page_items = []
    for entry in entries:
        aliases = [replace(entry.item, id=compute_claim_id(url, entry.key), url=url) for url in replay_urls]
        if any(map(is_withdrawn, aliases)):
            continue
        ids = [*_iter_earlier_ids(entry, entries, earlier_entries), entry.item.id, *(alias.id for alias in aliases)]
        if len(entries) == 1 and not entry.is_copy:
            # The page was a headline row until its ClaimReview could be read.
            ids.append(compute_claim_id(entry.item.url, ""))
        row_id = next(filter(decided_ids.__contains__, ids), ids[0])
        page_items.append(entry._replace(item=replace(entry.item, id=row_id)))
    return page_items


def _load_items(version: Version) -> list[PageItem]:
    return [PageItem(Item.from_json(fields), *rest) for fields, *rest in from_json(version.summary.items_json)]


def _iter_earlier_ids(entry: PageItem, entries: list[PageItem], earlier_entries: list[list[PageItem]]) -> Iterator[str]:
    for others in earlier_entries:
        # The only claim of a page stays the same row when its wording is edited.
        if len(entries) == len(others) == 1:
            yield from (other.item.id for other in others if bool(other.key) == bool(entry.key))
        elif len(matches := [other for other in others if other.item.text == entry.item.text]) == 1:
            yield matches[0].item.id
