"""Builds the sample's pages and source declarations from the site files."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import yaml

from caribcheck.core.text.normalize import fold_text

NOTICE = "Model-written fiction for caribcheck's sample. This outlet, its stories and its verdicts are invented."
_NEWEST_DATE = datetime(2026, 6, 30, 12, tzinfo=UTC)
_HTML_CONTENT_TYPE = "text/html; charset=utf-8"


class Page(NamedTuple):
    status: int
    content_type: str
    body: str


@dataclass(frozen=True)
class SampleArticle:
    url: str
    published: datetime
    title: str
    text: str = ""
    rating: str | None = None
    section: str = "news"
    paragraphs: tuple[str, ...] = ()
    updated: datetime | None = None


NOT_FOUND = Page(404, _HTML_CONTENT_TYPE, "<h1>Not found</h1>")
_SCRIPT_ONLY_BODY = '<html><body><div id="app"></div><script src="/app.js"></script></body></html>'
# Each of the first sites lists one of these pages in its feed.
_BROKEN_PAGES = {
    "news/deleted": NOT_FOUND,
    "news/server-error": Page(500, _HTML_CONTENT_TYPE, "<h1>Internal error</h1>"),
    "news/script-only": Page(200, _HTML_CONTENT_TYPE, _SCRIPT_ONLY_BODY),
    "members/robots-keep-out": Page(200, _HTML_CONTENT_TYPE, "<h1>For members</h1>"),
    "news/not-a-page": Page(200, "application/pdf", "%PDF-1.4"),
}


def load_sites() -> list[dict[str, Any]]:
    files = sorted(Path(__file__).with_name("sites").iterdir())
    return [yaml.load(file.read_bytes(), yaml.CSafeLoader) for file in files]


def build_declarations() -> dict[str, dict[str, Any]]:
    return {site["name"]: build_declaration(site, f"http://{site['host']}") for site in load_sites()}


def build_declaration(site: dict[str, Any], base_url: str) -> dict[str, Any]:
    return {
        **{key: site[key] for key in ("title", "kind", "territories")},
        "url": f"{base_url}/",
        "languages": [site["language"]],
        "presume_real": site["kind"] == "outlet",
        "discovery": [{"feed": f"{base_url}/feed.xml"}],
    }


def build_pages() -> dict[str, Page]:
    """Returns all sample pages, keyed by URL."""
    pages: dict[str, Page] = {}
    broken_pages = list(_BROKEN_PAGES.items())
    for site in load_sites():
        base_url = f"http://{site['host']}"
        articles = [build_article(site, base_url, entry, index) for index, entry in enumerate(site["stories"])]
        pages |= {article.url: render_article_page(site, article) for article in articles}
        if broken_pages:
            path, pages[f"{base_url}/{path}"] = broken_pages.pop()
            articles.append(SampleArticle(f"{base_url}/{path}", articles[-1].published, path))
        pages[f"{base_url}/feed.xml"] = render_feed_page(site, articles)
        pages[f"{base_url}/robots.txt"] = Page(200, "text/plain", "User-agent: *\nDisallow: /members/\n")
    return pages


def render_article_page(site: dict[str, Any], article: SampleArticle) -> Page:
    html = _load_templates().get_template("article.html").render(site=site, article=article)
    return Page(200, _HTML_CONTENT_TYPE, html)


def render_feed_page(site: dict[str, Any], articles: Sequence[SampleArticle]) -> Page:
    feed = _load_templates().get_template(f"{site['feed']}.xml").render(site=site, entries=articles)
    return Page(200, f"application/{site['feed']}+xml", feed)


@cache
def _load_templates() -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(Path(__file__).with_name("templates"))
    templates = jinja2.Environment(loader=loader, autoescape=True)
    templates.globals |= {"notice": NOTICE, "rfc822": format_datetime}
    return templates


def build_article(site: dict[str, Any], base_url: str, entry: dict[str, Any], index: int) -> SampleArticle:
    """Builds the article for the site file's `entry`. `index` 0 is the newest."""
    text = entry.get("claim") or entry["headline"]
    section = entry.get("section", "checks" if "claim" in entry else "news")
    slug = "-".join(re.findall("[a-z0-9]+", fold_text(text)))
    paragraphs = site["paragraphs"]
    return SampleArticle(
        url=f"{base_url}/{section}/{slug}",
        published=_NEWEST_DATE - timedelta(hours=29 * index),
        title=f"{entry['rating']}: “{text}”" if "claim" in entry else text,
        text=text,
        rating=entry.get("rating"),
        section=section,
        paragraphs=tuple(paragraphs[(index + offset) % len(paragraphs)] for offset in range(3)),
    )
