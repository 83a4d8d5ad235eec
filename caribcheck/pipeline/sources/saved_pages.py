"""Parses saved pages and formats the extracted fields."""

import gzip
import textwrap
import zlib
from pathlib import Path
from typing import Any

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.verdicts import get_verdict
from caribcheck.core.text.urls import normalize_url
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.registry import find_source_for_url, load_sources_or_builtin
from caribcheck.crawlers.warc import MAX_PAGE_BYTES
from caribcheck.crawlers.wayback_urls import parse_wayback_url
from caribcheck.transforms.extract.page import Page, read_page


def read_saved_pages(paths: list[Path], url: str | None, workspace: Workspace) -> list[dict[str, Any]]:
    """Parses `paths` with the layouts and time zone of the source that owns `url`, or else the canonical URL."""
    if url and not (url := _normalize_option(url)):
        raise CaribcheckError("--url is not a valid HTTP or HTTPS URL")
    sources = list(load_sources_or_builtin(workspace).values())
    pages = []
    for path in paths:
        try:
            with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as stream:
                content = stream.read(MAX_PAGE_BYTES + 1)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise CaribcheckError(f"{path} is truncated or corrupt") from error
        if content.startswith(b"WARC/"):
            raise CaribcheckError(f"{path} is a WARC file of many pages: use `caribcheck import`")
        if len(content) > MAX_PAGE_BYTES:
            raise CaribcheckError(f"{path} is larger than the limit of {MAX_PAGE_BYTES // 2**20} MiB for a page")
        content_type = "application/json" if path.suffix.lower() == ".json" else ""
        page = read_page(content, url, content_type, find_source_for_url(url, sources) if url else None)
        if not url and page.url and (source := find_source_for_url(page.url, sources)):
            page = read_page(content, None, content_type, source)
        pages.append({"file": str(path), **serialize_page(page)})
    return pages


def _normalize_option(url: str) -> str | None:
    url = parse_wayback_url(url.strip()).original_url
    return normalize_url(url if "://" in url else f"https://{url}")


def serialize_page(page: Page) -> dict[str, Any]:
    fact_checks = [
        {"claim": check.claim, "rating": check.rating, "verdict": get_verdict(check.rating)}
        for check in page.fact_checks
    ]
    fields = {name: getattr(page, name) for name in ("url", "problem", "title", "author", "published", "body")}
    return fields | {"fact_checks": fact_checks}


def format_page(page: dict[str, Any], include_full_body: bool) -> str:
    lines = [f"{name:<10}{value}" for name, value in page.items() if value and name not in ("body", "fact_checks")]
    for check in page["fact_checks"]:
        lines += [f"claim     {check['claim']}", f"rating    {check['rating']} ({check['verdict'] or 'unknown'})"]
    if page["body"]:
        lines.append(f"\n{page['body']}" if include_full_body else f"body      {textwrap.shorten(page['body'], 200)}")
    return "\n".join(lines) + "\n"
