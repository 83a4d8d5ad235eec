"""Checks a source's latest captures with the extract stage's rules, so that a crawl can fetch junk pages again."""

from dataclasses import replace

from caribcheck.core.text.urls import normalize_url
from caribcheck.crawlers.archive import Archive, Capture
from caribcheck.crawlers.source import Source
from caribcheck.crawlers.warc import Response, get_record_key
from caribcheck.transforms.extract.captures import Version, summarize_page
from caribcheck.transforms.extract.page import Page, read_page
from caribcheck.transforms.extract.page_cache import PageRef
from caribcheck.transforms.extract.stories import resolve_stories


def read_latest_pages(archive: Archive, source: Source, max_count: int) -> dict[Response, Page]:
    """Parses the latest capture of up to `max_count` pages. A page has a `problem` if it yields no item."""

    def parse_capture(capture: Capture) -> Page:
        return read_page(capture.read_body(), capture.response.url, capture.response.content_type, source)

    pages = {capture: parse_capture(capture) for capture in archive.list_latest_captures(source.name, max_count)}
    # Fact-checks have many captures and are fetched again anyway, so only other pages are compared with theirs.
    compared_captures = [capture for capture, page in pages.items() if not page.fact_checks]
    record_keys = {get_record_key(capture.response.url) for capture in compared_captures}
    link_keys = record_keys | {capture.response.link for capture in compared_captures} - {""}
    versions, bodies, problems = [], {}, {}
    for position, capture in enumerate(archive.iter_crawled_captures(source.name)):
        if capture in pages or capture.response.link in link_keys:
            page = pages.get(capture) or parse_capture(capture)
            url = normalize_url(capture.response.url) or capture.response.url
            summary = summarize_page(PageRef(capture, url, source, ""), page)
            problems[capture], bodies[position] = summary.problem, page.body
            if not summary.problem:
                versions.append(Version(position, capture, summary))
    junk_reasons = resolve_stories(versions, lambda version: bodies[version.position])[1]
    problems |= {page.capture: junk_reasons[page.position] for page in versions if page.position in junk_reasons}
    return {capture.response: replace(page, problem=problems[capture]) for capture, page in pages.items()}
