"""The schema of a source declaration: the publisher, its discovery methods and its page layouts."""

import re
from datetime import date
from functools import cached_property
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from cssselect import HTMLTranslator, SelectorError
from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, Tag, model_validator
from pydantic.types import NonNegativeInt, PositiveInt

from caribcheck.core.config import ConfigModel
from caribcheck.core.text.urls import get_host, is_in_domain, normalize_url
from caribcheck.nlp.territories import get_territory_codes

GOOGLE_KEY_VARIABLE = "CARIBCHECK_GOOGLE_API_KEY"


def _validate_url(url: str) -> str:
    if not normalize_url(url):
        raise ValueError(f"{url!r} is not a URL that starts with http:// or https://")
    return url.strip()


def _validate_host(host: str) -> str:
    if not re.fullmatch(r"[\w.-]+", host):
        raise ValueError(f"{host!r} is not a bare host name such as news.example")
    return host.lower().removeprefix("www.")


def _validate_territory(code: str) -> str:
    if code.upper() not in get_territory_codes():
        raise ValueError(f"{code!r} is not the ISO 3166 code of a Caribbean territory")
    return code.upper()


def _validate_language(code: str) -> str:
    if not re.fullmatch("[a-z]{2,3}", code.lower()):
        raise ValueError(f"{code!r} is not a language code; list the codes as [en, es]")
    return code.lower()


def _validate_name(name: str) -> str:
    if not re.fullmatch("[a-z0-9][a-z0-9_-]{0,63}", name):
        raise ValueError(f"source name {name!r} must have at most 64 lower-case letters, digits and hyphens")
    return name


def _validate_selector(css: str) -> str:
    try:
        HTMLTranslator().css_to_xpath(css)
    except SelectorError as error:
        raise ValueError(f"{css!r} is not a CSS selector") from error
    return css


Url = Annotated[str, AfterValidator(_validate_url)]
Host = Annotated[str, AfterValidator(_validate_host)]
Territory = Annotated[str, AfterValidator(_validate_territory)]
Language = Annotated[str, AfterValidator(_validate_language)]
Selector = Annotated[str, AfterValidator(_validate_selector)]
Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]
OneOrMore = BeforeValidator(lambda value: value if isinstance(value, list) else [value])


class Feed(ConfigModel):
    feed: Url


class Sitemap(ConfigModel):
    # A sitemap, a sitemap index, or a robots.txt that lists sitemaps.
    sitemap: Url


class WordPress(ConfigModel):
    # The root of the REST API, which is not always /wp-json/.
    wordpress: Url


class Listing(ConfigModel):
    # Pagination follows `rel=next`, or increments {page} if the URL contains it.
    listing: Url
    links: Selector | None = None
    first_page: NonNegativeInt = 1


class Wayback(ConfigModel):
    # URL prefixes of the archived pages, without a scheme.
    wayback: Annotated[list[str], OneOrMore, Field(min_length=1)]
    until: date | None = None
    archive: Url = "https://web.archive.org"


class ClaimReviewFeed(ConfigModel):
    claimreview: Url


class GoogleFactCheck(ConfigModel):
    # Search queries.
    google: Annotated[list[str], OneOrMore, Field(min_length=1)]
    api: Url = "https://factchecktools.googleapis.com/v1alpha1/claims:search"


def get_method_kind(method: Any) -> str | None:
    """Returns the key that identifies `method`, which may be a raw mapping or a parsed model."""
    keys = method if isinstance(method, dict) else getattr(type(method), "model_fields", ())
    return next((key for key in keys if key in _KINDS), None)


def describe_method(method: "DiscoveryMethod") -> str:
    kind = get_method_kind(method) or ""
    target = getattr(method, kind)
    return f"{kind} {target}" if isinstance(target, str) else kind


_ON_SITE_KINDS = ("feed", "sitemap", "wordpress", "listing")
_KINDS = (*_ON_SITE_KINDS, "wayback", "claimreview", "google")
_INVALID_METHOD_MESSAGE = f"expected one of {', '.join(_KINDS)}"
DiscoveryMethod = Annotated[
    Annotated[Feed, Tag("feed")]
    | Annotated[Sitemap, Tag("sitemap")]
    | Annotated[WordPress, Tag("wordpress")]
    | Annotated[Listing, Tag("listing")]
    | Annotated[Wayback, Tag("wayback")]
    | Annotated[ClaimReviewFeed, Tag("claimreview")]
    | Annotated[GoogleFactCheck, Tag("google")],
    Discriminator(get_method_kind, custom_error_type="discovery_method", custom_error_message=_INVALID_METHOD_MESSAGE),
]


class Layout(ConfigModel):
    """CSS selectors for one design of a site. They override the generic extractor."""

    title: Selector | None = None
    body: Selector | None = None
    # Elements to remove from the article body.
    drop: Selector | None = None
    author: Selector | None = None
    date: Selector | None = None
    # For a fact-checker without ClaimReview markup.
    claim: Selector | None = None
    rating: Selector | None = None
    # The organization that gave the rating, on a site that collects the fact-checks of others.
    publisher: Selector | None = None
    explanation: Selector | None = None


class Source(ConfigModel):
    # Also used as a directory name in the archive and as a command argument.
    name: Annotated[str, AfterValidator(_validate_name)]
    title: str
    kind: Literal["outlet", "fact_checker", "state"] = "outlet"
    # The home page. If `discovery` is empty, the discovery methods are detected from it.
    url: Url | None = None
    # Hosts in addition to that of `url`. Subdomains are included.
    hosts: Annotated[list[Host], OneOrMore] = Field(default_factory=list)
    # The first is the default for a text whose language is ambiguous.
    languages: Annotated[list[Language], OneOrMore] = Field(default_factory=list)
    territories: Annotated[list[Territory], OneOrMore] = Field(default_factory=list)
    # Maps a host to the one territory that it serves.
    editions: dict[Host, Territory] = Field(default_factory=dict)
    # Applied to page timestamps that have no time zone.
    timezone: ZoneInfo | None = None
    presume_real: bool = False
    # Tried in order until one returns articles.
    discovery: Annotated[list[DiscoveryMethod], OneOrMore] = Field(default_factory=list)
    # Searched for in a link's path and query; only matching links are fetched.
    articles: re.Pattern[str] | None = None
    # Fetch only articles whose headline or URL names a Caribbean place.
    caribbean_only: bool = False
    layouts: Annotated[list[Layout], OneOrMore] = Field(default_factory=list)
    # The source is broken if it lists fewer articles than this.
    floor: NonNegativeInt = 1
    # The canary reports the source as silent after more than this many days without a new article.
    silent_after: PositiveInt = 45
    # Override `crawl.timeout` and `crawl.time_budget` of params.yaml, for a slow site.
    timeout: Seconds | None = None
    time_budget: Seconds | None = None
    # Whether a crawl that names no source includes this one.
    enabled: bool = True
    # Whether extraction was tested on a real saved page of the site.
    tried: bool = False
    note: str = ""

    @cached_property
    def declared_urls(self) -> list[str]:
        values = [self.url, *(value for method in self.discovery for value in method.model_dump().values())]
        return [value for value in values if isinstance(value, str) and normalize_url(value)]

    @cached_property
    def domains(self) -> list[str]:
        """The domains of the source's articles. Defaults to the hosts of its listings if no host is declared."""
        methods = self.discovery
        listings = [getattr(method, kind) for method in methods if (kind := get_method_kind(method)) in _ON_SITE_KINDS]
        listings += [f"//{url.rpartition('//')[2]}" for method in methods for url in getattr(method, "wayback", ())]
        home_urls = [self.url] if self.url else [] if self.hosts else listings
        return [*(get_host(url).removeprefix("www.") for url in home_urls), *self.hosts, *self.editions]

    def owns_url(self, url: str) -> bool:
        host = get_host(url)
        return any(is_in_domain(host, domain) for domain in self.domains)

    def is_article_url(self, url: str) -> bool:
        parsed_url = urlsplit(url)
        return not self.articles or bool(
            self.articles.search(f"{parsed_url.path}?{parsed_url.query}".removesuffix("?"))
        )

    def get_home_territories(self, url: str) -> tuple[str, ...]:
        """Returns the territories for which the page at `url` was published."""
        edition_territories = [code for host, code in self.editions.items() if is_in_domain(get_host(url), host)]
        return tuple(sorted(edition_territories or self.territories))

    @model_validator(mode="after")
    def _validate_presume_real(self) -> Self:
        if self.presume_real and self.kind != "outlet":
            raise ValueError(f"presume_real requires kind 'outlet', got {self.kind!r}")
        return self
