"""Synthetic news pages: a synthetic claim, a body of real sentences, and typical boilerplate."""

import json
import random
from datetime import UTC, datetime, timedelta
from functools import cache
from html import escape

from benchmarks.speed.synthetic_claims import Claim, load_sentences
from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.crawlers.registry import load_builtin_sources
from caribcheck.crawlers.source import Source

_FIRST_DAY = datetime(2020, 1, 1, tzinfo=UTC)
_MENU_LINKS, _TEASERS = 150, 24


def assign_publication(claim: Claim, index: int) -> tuple[Source, str, datetime]:
    """Returns the claim's source, URL and publication time."""
    sources = _select_sources(claim.language, bool(claim.rating))
    source, published_at = sources[index % len(sources)], _FIRST_DAY + timedelta(minutes=2 * index)
    slug = "-".join(split_words(claim.text)[:9])
    return source, f"https://{source.domains[0]}/{published_at:%Y/%m/%d}/{slug}-{index}/", published_at


def render_page(claim: Claim, source: Source, url: str, published_at: datetime) -> bytes:
    rng, title = random.Random(url), escape(claim.text)
    body_sentences = rng.choices(load_sentences(claim.language), k=rng.randrange(10, 36))
    body = "".join(
        f"<p>{escape(' '.join(body_sentences[index : index + 2]))}</p>" for index in range(0, len(body_sentences), 2)
    )
    base_fields = {"@context": "https://schema.org", "url": url, "datePublished": published_at.isoformat()}
    nodes = [
        base_fields
        | {"@type": "NewsArticle", "headline": claim.text, "author": {"@type": "Person", "name": "A Reporter"}}
    ]
    if claim.rating:
        rating = {"@type": "Rating", "alternateName": claim.rating}
        nodes.append(base_fields | {"@type": "ClaimReview", "claimReviewed": claim.text, "reviewRating": rating})
    scripts, menu, teasers = _render_boilerplate(claim.language)
    return f"""<!doctype html><html lang="{claim.language}"><head><meta charset="utf-8">
<title>{title} | {escape(source.title)}</title><link rel="canonical" href="{escape(url)}">
<meta property="og:title" content="{title}"><meta property="og:site_name" content="{escape(source.title)}">
<meta property="og:type" content="article"><meta name="description" content="{escape(body_sentences[0])}">
<script type="application/ld+json">{json.dumps(nodes).replace("<", chr(92) + "u003c")}</script>{scripts}</head>
<body><header class="site-header"><nav>{menu}</nav></header><main><article class="post"><h1>{title}</h1>
<div class="byline">By A Reporter <time datetime="{published_at.isoformat()}">{published_at:%d %B %Y}</time></div>
<div class="entry-content">{body}</div></article><aside class="sidebar">{teasers}</aside></main>
<footer class="site-footer">{menu}</footer></body></html>""".encode()


@cache
def _select_sources(language: str, is_fact_check: bool) -> list[Source]:
    kind = "fact_checker" if is_fact_check else "outlet"
    candidates = [
        source
        for source in load_builtin_sources().values()
        if source.kind == kind and source.domains and not source.layouts
    ]
    return [source for source in candidates if language in source.languages] or candidates[:1]


@cache
def _render_boilerplate(language: str) -> tuple[str, str, str]:
    rng = random.Random(language)
    lines = [escape(line[:80]) for line in rng.sample(load_sentences(language), _MENU_LINKS + _TEASERS)]
    rules = "".join(
        f".block-{index} .inner>a{{margin:{index % 9}px auto;color:#{index % 999:03}}}" for index in range(400)
    )
    code = "".join(
        f"window.slots.push({{id:'slot-{index}',sizes:[[300,250],[728,90]],lazy:true}});" for index in range(200)
    )
    links = "".join(
        f'<li class="menu-item menu-item-{index}"><a href="/category/{index}/"><span>{line.split()[0]}</span></a></li>'
        for index, line in enumerate(lines[:_MENU_LINKS])
    )
    teasers = "".join(
        f'<div class="card"><figure><img src="/uploads/{index}.jpg" alt="" loading="lazy"></figure>'
        '<div class="card-body">'
        f'<h3><a href="/story-{index}/">{line}</a></h3><span class="date">{index} hours ago</span></div></div>'
        for index, line in enumerate(lines[_MENU_LINKS:])
    )
    return f"<style>{rules}</style><script>{code}</script>", f'<ul class="menu">{links}</ul>', teasers
