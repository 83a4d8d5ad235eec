"""Fetches a few articles from a source without storing them."""

import re
from collections import Counter
from typing import Any
from urllib.parse import urljoin

import yaml

from caribcheck.core.config import parse_config
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.params import load_params
from caribcheck.core.progress import log
from caribcheck.core.text.urls import get_host, get_slug_words, is_loopback, is_sample_url, normalize_url
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.failure import format_reason_counts
from caribcheck.crawlers.job import CrawlJob
from caribcheck.crawlers.registry import find_source_for_url, load_sources
from caribcheck.crawlers.source import Source
from caribcheck.nlp.language_id.detector import detect_languages
from caribcheck.nlp.territories import get_territory_codes
from caribcheck.pipeline.sources.crawl import fetch_newest_pages, select_sources
from caribcheck.pipeline.sources.saved_pages import serialize_page
from caribcheck.transforms.extract.page import Page


def probe_source(workspace: Workspace, target: str, limit: int) -> dict[str, Any]:
    """Returns the pages extracted from `target` and, if it is an undeclared URL, a tested source declaration."""
    params = load_params(workspace)
    sources = load_sources(workspace, params.sample)
    is_url = target not in sources and "." in target
    url = normalize_url(target if "://" in target else f"https://{target}") if is_url else None
    declared_source = find_source_for_url(url, sources.values()) if url else None
    is_undeclared = url and not declared_source
    if url and is_undeclared:
        name = re.sub(r"[^a-z0-9]+", "-", get_host(url).removeprefix("www.")).strip("-")[:64]
        declaration = {"name": name, "title": get_host(url), "url": _get_start_url(url)}
        sources = {name: parse_config(Source, declaration, target)}
        if params.sample and not is_sample_url(url):
            log.info("  %s is not a sample site, so its declaration belongs in another workspace", get_host(url))
            # The sample turns throttling off, which suits only its own server.
            delay = params.crawl.delay if is_loopback(get_host(url)) else max(params.crawl.delay, 1)
            params = params.model_copy(
                update={"sample": False, "crawl": params.crawl.model_copy(update={"delay": delay})}
            )
    else:
        name = declared_source.name if declared_source else target
        if declared_source:
            log.info("  host %s belongs to the declared source %s; probing that source", get_host(url or ""), name)
    (source,) = select_sources(sources, [name], params.sample)
    ((job, pages),) = fetch_newest_pages([source], params, limit)
    if not pages:
        cause = job.failure.message if job.failure else format_reason_counts(job.stats.reasons) or "none is listed"
        raise CaribcheckError(f"{target} returned no articles: {cause}")
    return {
        "source": name,
        "problems": job.warnings,
        "pages": [serialize_page(page) for page in pages],
        "declaration": _build_declaration(job, pages) if is_undeclared else None,
    }


def _get_start_url(url: str) -> str:
    """Returns the site root if `url` looks like an article, which lists no other articles; otherwise `url`."""
    return (
        urljoin(url, "/") if len(get_slug_words(url)) > 3 and not url.endswith((".xml", ".gz", ".rss", ".txt")) else url
    )


def _build_declaration(job: CrawlJob, pages: list[Page]) -> str:
    source = job.source
    declaration: dict[str, Any] = {"title": source.title, "url": source.url}
    has_fact_checks = any(page.fact_checks for page in pages)
    declaration["kind"] = "fact_checker" if has_fact_checks else "outlet"
    detections = detect_languages([f"{page.title} {page.body}" for page in pages])
    languages = Counter(detection.language for detection in detections)
    declaration["languages"] = [code for code, _ in languages.most_common() if code != "und"]
    suffix = get_host(source.url or "").rpartition(".")[2].upper()
    declaration["territories"] = [suffix] if suffix in get_territory_codes() else []
    declaration["discovery"] = [job.discovery_method.model_dump(exclude_defaults=True)] if job.discovery_method else []
    text = yaml.safe_dump({source.name: declaration}, sort_keys=False, allow_unicode=True)
    comment = "# Such as [JM]. With none, only claims that name a place count."
    text = text.replace("territories: []", f"territories: []  {comment}")
    return text if has_fact_checks else f"{text}  presume_real: false  # True labels its ordinary news as real.\n"
