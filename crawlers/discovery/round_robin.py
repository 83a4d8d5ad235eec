"""Paginates several queries round-robin, so that a limited crawl does not fetch only from the first."""

import time
from collections.abc import AsyncIterator

from caribcheck.crawlers.discovery.context import DiscoveryContext
from caribcheck.crawlers.discovery.link import Link, sort_newest_first
from caribcheck.crawlers.fetch.fetcher import FetchError

# Yields pages of links, and None after the last page of each date range.
Query = AsyncIterator[list[Link] | None]


async def interleave_queries(queries: list[Query], context: DiscoveryContext) -> AsyncIterator[list[Link]]:
    """Yields the next page of every query per batch. A failed query is recorded and dropped; raises if all fail."""
    active_queries, waiting_queries, working_count = list(queries), list[Query](), len(queries)
    while active_queries:
        batch, start_time = list[Link](), time.monotonic()
        for query in list(active_queries):
            try:
                if (links := await anext(query)) is None:
                    active_queries.remove(query)
                    waiting_queries.append(query)
                batch += links or []
            except StopAsyncIteration:
                active_queries.remove(query)
            except FetchError as error:
                active_queries.remove(query)
                if not (working_count := working_count - 1):
                    raise
                context.record_failure(error, "queries")
            if batch and time.monotonic() - start_time > context.fetcher.time_budget.max_batch_seconds:
                yield sort_newest_first(batch)
                batch, start_time = [], time.monotonic()
        yield sort_newest_first(batch)
        if not active_queries:
            active_queries, waiting_queries = waiting_queries, []
