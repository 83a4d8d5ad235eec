"""The sample's sites, with daily changes. New articles join halves of the sample's at random.

One loopback proxy serves all sites, so URLs have no port, and ids and splits are deterministic.
"""

import random
import threading
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import timedelta
from typing import Any

from caribcheck.crawlers.sample.pages import (
    NOT_FOUND,
    Page,
    SampleArticle,
    build_article,
    build_declaration,
    load_sites,
    render_article_page,
    render_feed_page,
)
from caribcheck.crawlers.sample.server import serve_pages

ARTICLES_PER_DAY = 2
_FEED_LENGTH = 40
_UNAVAILABLE_PAGE = Page(503, "text/plain", "Down for maintenance")
# The maximum delay of a blocked response, which is below the crawl's timeout.
_MAX_DELAY_SECONDS = 280


class Site:
    def __init__(self, definition: dict[str, Any], home: str) -> None:
        self._definition, self.name, self.home = definition, definition["name"], home
        # Newest first, keyed by URL. Dead links are listed too.
        articles = [
            build_article(definition, self.home, entry, index) for index, entry in enumerate(definition["stories"])
        ]
        self.articles = {article.url: article for article in articles}
        self.dead_urls: set[str] = set()
        self.is_down = False
        # The last rating of each article that a crawl could have fetched by the end of a day, keyed by URL.
        self.expected_ratings: dict[str, str | None] = {}
        self.blocked_url: str | None = None
        # Bytes appended to the blocked response.
        self.padding_bytes = 0
        self.request_blocked, self.request_released = threading.Event(), threading.Event()

    @property
    def declaration(self) -> dict[str, Any]:
        return build_declaration(self._definition, self.home)

    @property
    def announces_corrections(self) -> bool:
        return self._definition["kind"] == "fact_checker" and self._definition["feed"] == "atom"

    def publish_article(self, rng: random.Random) -> SampleArticle:
        newest_article = next(iter(self.articles.values()))
        while True:
            first_entry, second_entry = rng.sample(self._definition["stories"], 2)
            key = "claim" if "claim" in first_entry else "headline"
            first_words, second_words = (
                first_entry[key].split(),
                (second_entry.get("claim") or second_entry["headline"]).split(),
            )
            text = " ".join(first_words[: len(first_words) // 2] + second_words[len(second_words) // 2 :])
            article = build_article(self._definition, self.home, first_entry | {key: text}, 0)
            if article.url not in self.articles:
                article = replace(article, published=newest_article.published + timedelta(hours=8))
                self.articles = {article.url: article} | self.articles
                return article

    def correct_rating(self, rng: random.Random) -> None:
        """Changes the rating of a recent fact-check."""
        recent_articles = [
            article
            for article in list(self.articles.values())[:12]
            if article.rating and article.url in self.expected_ratings
        ]
        article = rng.choice([article for article in recent_articles if article.url not in self.dead_urls])
        rating = rng.choice(
            sorted({candidate.rating for candidate in self.articles.values() if candidate.rating} - {article.rating})
        )
        updated_at = (article.updated or article.published) + timedelta(hours=1)
        self.articles[article.url] = replace(
            article, rating=rating, title=f"{rating}: “{article.text}”", updated=updated_at
        )

    def record_expected_ratings(self) -> None:
        if not self.is_down:
            self.expected_ratings |= {
                url: article.rating for url, article in self.articles.items() if url not in self.dead_urls
            }

    def get_page(self, url: str) -> Page:
        if url == self.blocked_url:
            self.request_blocked.set()
            self.request_released.wait(_MAX_DELAY_SECONDS)
            if self.padding_bytes:
                page = render_article_page(self._definition, self.articles[url])
                return page._replace(body=f"{page.body}<!-- {random.randbytes(self.padding_bytes).hex()} -->")
        if self.is_down:
            return _UNAVAILABLE_PAGE
        if url == f"{self.home}/feed.xml":
            return render_feed_page(self._definition, list(self.articles.values())[:_FEED_LENGTH])
        is_live = url in self.articles and url not in self.dead_urls
        return render_article_page(self._definition, self.articles[url]) if is_live else NOT_FOUND


class ChangingWeb:
    def __init__(self, servers: ExitStack, seed: int, names: Collection[str] = ()) -> None:
        """`names` are those of the sample's sites to serve; by default, all."""
        self._rng = random.Random(seed)
        sites = [Site(site, f"http://127.0.0.{number}") for number, site in enumerate(load_sites(), 2)]
        self.sites = [site for site in sites if not names or site.name in names]
        self.env = {"http_proxy": servers.enter_context(serve_pages(self._get_page)), "no_proxy": "localhost,127.0.0.1"}
        for site in self.sites:
            site.record_expected_ratings()

    @property
    def expected_ratings(self) -> dict[str, str | None]:
        return {url: rating for site in self.sites for url, rating in site.expected_ratings.items()}

    def advance_day(self, down_sites: Collection[str] = ()) -> None:
        """Publishes articles on every site. One site corrects a rating, one deletes a page, one lists a dead link."""
        rng = self._rng
        rng.choice([site for site in self.sites if site.announces_corrections]).correct_rating(rng)
        deleting_site, dead_link_site = rng.choice(self.sites), rng.choice(self.sites)
        deleting_site.dead_urls.add(rng.choice(list(deleting_site.expected_ratings)))
        dead_link_site.dead_urls.add(dead_link_site.publish_article(rng).url)
        for site in self.sites:
            site.is_down = site.name in down_sites
            for _ in range(ARTICLES_PER_DAY):
                site.publish_article(rng)
            site.record_expected_ratings()

    @contextmanager
    def block_newest_article(self) -> Iterator[threading.Event]:
        """Delays one article's response until the block ends. Yields an event that is set when it is requested."""
        site = next(site for site in self.sites if not site.is_down)
        site.blocked_url, site.padding_bytes = next(iter(site.articles)), 0
        site.request_blocked.clear()
        site.request_released.clear()
        try:
            yield site.request_blocked
        finally:
            site.blocked_url = None
            site.request_released.set()

    def _get_page(self, url: str) -> Page:
        return next((site.get_page(url) for site in self.sites if url.startswith(f"{site.home}/")), NOT_FOUND)
