"""Extracts a page's declared metadata: titles, author, date, section and URL."""

import re
from collections.abc import Iterator
from datetime import datetime, tzinfo
from itertools import chain

from caribcheck.core.text.urls import get_host
from caribcheck.nlp.partial_dates import find_url_date
from caribcheck.transforms.extract.html.dates import find_element_date, find_text_date, parse_first_date
from caribcheck.transforms.extract.html.lines import Line, iter_line_elements
from caribcheck.transforms.extract.html.markup import Element, clean_markup, get_text
from caribcheck.transforms.extract.html.schema import Node, get_types, to_list, to_string
from caribcheck.transforms.extract.html.title import MAX_TITLE_LENGTH

_DATE_TAGS = ["datepublished", "og:published_time", "og:article:published_time", "parsely-pub-date", "sailthru.date"]
_DATE_TAGS += ["pubdate", "publishdate", "publish-date", "publish_date", "dc.date.issued", "dcterms.issued"]
_GENRES = {"OpinionNewsArticle": "opinion", "SatiricalArticle": "satire", "AdvertiserContentArticle": "sponsored"}
_ARTICLE_TYPES = ("Article", "BlogPosting")
_AUTHOR_PAGE = re.compile(r"/(?:authors?|autor|autores|auteurs?|staff)/.")
_BY = re.compile(r"^(?:(?i:(?:fact-checked |written )?by|por|par|door|autora?)(?:: ?| )|by(?=[A-Z]))")
_BYLINE = re.compile(rf"{_BY.pattern}([A-ZÀ-Þ][\w.'’-]*(?: (?:de |del |van )?[A-ZÀ-Þ][\w.'’-]*){{1,3}})")


class PageMetadata:
    def __init__(self, root: Element, nodes: list[Node]) -> None:
        self.root, self.nodes = root, nodes
        self.tags: dict[str, str] = {}
        for tag in root.iter("meta"):
            for name in (tag.get("property"), tag.get("name"), tag.get("itemprop")):
                if name and (content := tag.get("content", "").strip()):
                    self.tags.setdefault(name.lower(), content)
        self.types = {node_type for node in nodes for node_type in get_types(node)}
        self.articles = [
            node for node in nodes if any(node_type.endswith(_ARTICLE_TYPES) for node_type in get_types(node))
        ]
        self.article = next(iter(self.articles), {})

    def get_tag(self, *names: str) -> str:
        return next((self.tags[name] for name in names if name in self.tags), "")

    def get_titles(self) -> list[str]:
        document_title = next((title.text for title in self.root.iter("title")), None) or ""
        headline = to_string(self.article.get("headline"))
        titles = [self.get_tag("og:title"), headline, self.get_tag("twitter:title"), document_title]
        return [clean_markup(title[:MAX_TITLE_LENGTH]) for title in dict.fromkeys(titles) if title]

    def get_site_names(self, url: str | None) -> list[str]:
        host = get_host(url or "").removeprefix("www.")
        names = [to_string(node.get("name")) for node in self.nodes if "WebSite" in get_types(node)][:1]
        names += [self.get_tag("og:site_name"), self.get_tag("application-name"), *self._get_names("publisher")[:1]]
        domain = re.sub(r"(\.(com?|org|gov|net))?\.\w+$", "", host).rpartition(".")[2]
        return [host, domain, *(name[:MAX_TITLE_LENGTH] for name in names)]

    def get_summary(self) -> str:
        return " ".join(self.get_tag("og:description", "description").split())

    def get_declared_urls(self) -> list[str]:
        links = (link.get("href", "") for link in self.root.iter("link") if link.get("rel", "").lower() == "canonical")
        return [next(links, ""), self.get_tag("og:url")]

    def get_section(self) -> str:
        names = [*map(to_string, to_list(self.article.get("articleSection"))[:10]), self.get_tag("article:section")]
        names += [_GENRES.get(node_type, "") for node_type in get_types(self.article)[:10]]
        return ", ".join(dict.fromkeys(clean_markup(name[:MAX_TITLE_LENGTH]) for name in names if name))

    def find_author(self, layout_author: str, byline_lines: list[Line]) -> str | None:
        candidates = chain([layout_author], self._iter_authors(byline_lines))
        names = (clean_markup(name[:MAX_TITLE_LENGTH]) for name in candidates if name and "://" not in name)
        return next(filter(None, (_BY.sub("", name).partition(" | ")[0] for name in names)), None)

    def _iter_authors(self, byline_lines: list[Line]) -> Iterator[str]:
        # If `author` is the outlet, `creator` may name the person.
        yield ", ".join(dict.fromkeys(self._get_names("creator") or self._get_names("author")))
        for element in iter_line_elements(byline_lines):
            is_link = element.tag == "a" and _AUTHOR_PAGE.search(element.get("href", ""))
            if is_link or "author" in (element.get("rel"), element.get("itemprop")):
                name = " ".join(get_text(element).split())
                yield name if len(name) < 60 else ""
        yield from map(self.get_tag, ("author", "article:author", "articleauthors", "dc.creator", "parsely-author"))
        yield from (match[1] for line in byline_lines if (match := _BYLINE.match(line.text[:100])))

    def find_declared_date(self, byline_lines: list[Line], timezone: tzinfo | None) -> datetime | None:
        """Returns the publication date that the markup declares."""
        texts = [self.get_tag("article:published_time"), to_string(self.article.get("datePublished"))]
        page_nodes = (node for node in self.nodes if {"WebPage", "ClaimReview"}.intersection(get_types(node)))
        texts += [*(to_string(node.get("datePublished")) for node in page_nodes), *map(self.get_tag, _DATE_TAGS)]
        return parse_first_date(texts, timezone) or find_element_date(byline_lines, timezone)

    def infer_date(self, url: str | None, byline_lines: list[Line], timezone: tzinfo | None) -> datetime | None:
        """Skips text far from the headline: page headers show the crawl date."""
        return (
            find_url_date(url or "", timezone)
            or find_text_date(byline_lines, timezone)
            or parse_first_date([self.get_tag("dc.date", "dcterms.date", "date")], timezone)
        )

    def _get_names(self, role: str) -> list[str]:
        names = []
        for entry in to_list(self.article.get(role))[:10]:
            if isinstance(entry, dict) and "name" not in entry and (reference := entry.get("@id")):
                entry = next((node for node in self.nodes if node.get("@id") == reference and "name" in node), {})
            names.append(to_string(entry.get("name") if isinstance(entry, dict) else entry))
        return [name for name in names if name]
