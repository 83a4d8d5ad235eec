"""Parses a web page into its article, metadata and fact-checks."""

from dataclasses import dataclass, field, replace
from datetime import tzinfo

from w3lib.encoding import html_to_unicode

from caribcheck.core.text.urls import normalize_url
from caribcheck.crawlers.fetch.challenge import is_challenge
from caribcheck.crawlers.source import Layout, Source
from caribcheck.crawlers.wayback_urls import parse_wayback_url
from caribcheck.transforms.extract.html import claims, markup, page_type, schema
from caribcheck.transforms.extract.html.body import BodyExtractor
from caribcheck.transforms.extract.html.canonical import select_canonical_url
from caribcheck.transforms.extract.html.claims import FactCheck
from caribcheck.transforms.extract.html.dates import parse_first_date
from caribcheck.transforms.extract.html.lines import render_lines
from caribcheck.transforms.extract.html.markup import Element, clean_markup, get_text, select_elements, select_text
from caribcheck.transforms.extract.html.metadata import PageMetadata
from caribcheck.transforms.extract.html.schema import Node
from caribcheck.transforms.extract.html.title import MAX_TITLE_LENGTH, find_headline

UNREADABLE_REVIEW = "unreadable ClaimReview"


@dataclass(frozen=True)
class Page:
    url: str | None
    # Why the page has no article: "challenge page", "soft 404", "listing page", "empty page" or "too deeply nested".
    # With `UNREADABLE_REVIEW`, the other fields are still set.
    problem: str | None = None
    title: str = ""
    # One line per paragraph.
    body: str = ""
    author: str | None = None
    published: str | None = None
    section: str = ""
    fact_checks: list[FactCheck] = field(default_factory=list)
    # Whether the markup, or the source's layout, declares a publication date.
    has_declared_date: bool = False
    # Whether the page has an <article> element with its heading, or an Article in JSON-LD.
    has_article_markup: bool = False
    # Whether the page has a login form or declares a paywall.
    is_gated: bool = False


def read_page(content: bytes, url: str | None, content_type: str = "", source: Source | None = None) -> Page:
    """Parses `content`; never raises. Uses only the time zone and layouts of `source`, which key the page cache."""
    url = normalize_url(parse_wayback_url(url.strip()).original_url) if url else None
    timezone = source.timezone if source else None
    if is_challenge(content):
        return Page(url, "challenge page")
    if "json" in content_type.lower():
        nodes = schema.decode_json([content.decode("utf-8-sig", errors="replace")])
        checks = claims.extract_fact_checks(nodes, [url], timezone)
        return Page(url, None if checks else "empty page", fact_checks=checks)
    html = html_to_unicode(content_type, content)[1]
    try:
        root = markup.parse_html(html)
    except markup.NestingError:
        return Page(url, "too deeply nested")
    if root is None:
        return Page(url, "empty page")
    layout = _select_layout(root, source.layouts if source else [])
    # Most pages have no microdata review, and a substring search is far cheaper than a tree traversal.
    microdata = schema.extract_microdata_reviews(root) if "ClaimReview" in html else []
    page = _parse_document(root, url, layout, timezone, microdata)
    return replace(page, is_gated=page_type.is_gated(html))


def _select_layout(root: Element, layouts: list[Layout]) -> Layout:
    """Returns the first layout whose primary selector matches, or an empty layout (as after a redesign)."""
    for layout in layouts:
        selector = layout.claim or layout.title or layout.body or layout.date or layout.author or layout.drop
        if select_elements(root, selector):
            return layout
    return Layout()


def _parse_document(
    root: Element, fetched_url: str | None, layout: Layout, timezone: tzinfo | None, microdata: list[Node]
) -> Page:
    scripts = schema.list_json_ld(root)
    metadata = PageMetadata(root, schema.decode_json(scripts))
    has_article_markup = bool(metadata.articles) or root.find(".//article//h1") is not None
    layout_checks = claims.extract_layout_checks(root, layout, timezone)
    layout_title, layout_author = (clean_markup(select_text(root, css)) for css in (layout.title, layout.author))
    date_nodes = select_elements(root, layout.date)[:1]
    layout_dates = [text for node in date_nodes for text in (node.get("datetime"), get_text(node), *node.values())]
    for element in select_elements(root, layout.drop):
        element.clear(keep_tail=True)

    lines, blocks = render_lines(root)
    titles = [layout_title[:MAX_TITLE_LENGTH]] if layout_title else metadata.get_titles()
    declared_urls = [parse_wayback_url(link).original_url for link in metadata.get_declared_urls()]
    site_names = metadata.get_site_names(fetched_url or normalize_url(declared_urls[0]))
    title, headline_index = find_headline(lines, titles, site_names)
    title = layout_title or title
    extractor = BodyExtractor(lines, blocks, headline_index)
    body_elements = select_elements(root, layout.body)[:1]
    layout_block = next((block for block in blocks if block.element in body_elements), None)
    block = layout_block or extractor.find_body_block(metadata.get_summary())
    body = _build_body(extractor.extract_paragraphs(block) if block else [], metadata)
    has_only_teasers = not body_elements and extractor.has_only_teasers(block)

    url = select_canonical_url(fetched_url, declared_urls, title[:MAX_TITLE_LENGTH])
    checks = claims.extract_fact_checks(metadata.nodes + microdata, [url, fetched_url], timezone) or layout_checks
    may_be_teasers = has_only_teasers and (len(checks) > 1 or any(check.url for check in checks))
    if (may_be_teasers or not checks) and page_type.is_listing(fetched_url or url, metadata, has_only_teasers):
        return Page(fetched_url or url, "listing page")
    if not checks and page_type.is_soft_404([title[:MAX_TITLE_LENGTH], *titles], body):
        return Page(fetched_url or url, "soft 404")
    if not checks and not (title and body):
        return Page(url, "empty page")
    byline_lines = extractor.get_byline_lines(block)
    author = metadata.find_author(layout_author, byline_lines)
    declared_date = parse_first_date(layout_dates, timezone) or metadata.find_declared_date(byline_lines, timezone)
    published_at = declared_date or metadata.infer_date(url, byline_lines, timezone)
    is_unreadable = not checks and claims.has_review_markup(scripts, metadata.nodes + microdata)
    return Page(
        url=url,
        problem=UNREADABLE_REVIEW if is_unreadable else None,
        title=title,
        body=body,
        author=author,
        published=published_at.isoformat() if published_at else None,
        section=metadata.get_section(),
        fact_checks=checks,
        has_declared_date=bool(declared_date),
        has_article_markup=has_article_markup,
    )


def _build_body(paragraphs: list[str], metadata: PageMetadata) -> str:
    # A client-side rendered page may still have its article body in the metadata.
    declared_body = schema.to_string(metadata.article.get("articleBody")) or metadata.get_tag("articletext")
    if len(declared_body) > 4 * sum(map(len, paragraphs)):
        lines = markup.strip_tags(declared_body).splitlines()
        paragraphs = [text for line in lines if (text := " ".join(line.split()))]
    # Only long lines are deduplicated: short ones, such as table cells, can legitimately repeat.
    unique_paragraphs = {text if len(text) > 40 else index: text for index, text in enumerate(paragraphs)}
    return "\n".join(filter(None, map(markup.repair_text, unique_paragraphs.values())))
