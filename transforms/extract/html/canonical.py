"""Selects the canonical URL of an article."""

import re
from urllib.parse import parse_qsl, unquote, urljoin, urlsplit

from caribcheck.core.text.normalize import fold_text
from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.core.text.urls import extract_url, get_host, get_page_key, normalize_url

_ALIAS_HOST_PREFIX = re.compile(r"^(?:(?:www\d?|amp|m|mobile)\.)+")
# Query parameters that select a view of a page. Any other parameter may identify the article.
_VIEW_PARAMETERS = {"ref", "source", "src", "share", "fb_comment_id", "replytocom"}
_VIEW_PARAMETERS |= {"print", "output", "m", "noamp", "_amp"}
_AMP_SUFFIX = re.compile(r"[._-]amp(?=\.html?$|$)")
_LISTING = re.compile(r"/(?:category|categoria|categorie|tags?|etiqueta|author|autor|where)/[^/]+/?$|^/page/\d+/?$")


def select_canonical_url(url: str | None, declared_urls: list[str], title: str) -> str | None:
    """Returns the first plausible URL of `declared_urls`, or else `url`. A wrong one would merge two articles."""
    for link in declared_urls:
        candidate = _resolve_link(link[:2000], url)
        if candidate and not is_index_url(candidate) and (url is None or _is_same_article(url, candidate, title)):
            return candidate
    return url


def is_index_url(url: str) -> bool:
    """Returns whether `url` is a home page or the listing of a section, tag or author."""
    is_home = get_page_key(url).partition("/")[2] in ("", "index.html", "index.php", "home")
    return is_home or bool(_LISTING.search(urlsplit(url).path))


def _resolve_link(link: str, base_url: str | None) -> str | None:
    try:
        if url := normalize_url(link):
            return url
        return normalize_url(urljoin(base_url or "https:", link)) if link.startswith("/") else extract_url(link)
    except ValueError:
        return None


def _is_same_article(url: str, candidate: str, title: str) -> bool:
    if _ALIAS_HOST_PREFIX.sub("", get_host(url)) != _ALIAS_HOST_PREFIX.sub("", get_host(candidate)):
        return False
    (path, query), (new_path, new_query) = _split_url(url), _split_url(candidate)
    if path == new_path:
        return query <= new_query
    # A short link or a moved article: the new URL has the same slug or numeric id, or contains the headline.
    slug = split_words(max(new_path, key=len, default="").removesuffix(".html"))
    if len(slug) > 2 and sum(word in split_words(title) for word in slug) >= 0.75 * len(slug):
        return True
    if not query <= new_query or not path or not new_path or path[: len(new_path)] == new_path:
        return False
    # A number of eight digits is more likely a date.
    numbers = set(re.findall(r"\d{5,}", path[-1])) & set(re.findall(r"\d{5,}", new_path[-1]))
    return (path[-1] == new_path[-1] and path[-1].count("-") > 2) or any(len(number) != 8 for number in numbers)


def _split_url(url: str) -> tuple[list[str], set[tuple[str, str]]]:
    url_parts = urlsplit(url)
    segments = fold_text(unquote(url_parts.path)).split("/")
    path = [_AMP_SUFFIX.sub("", segment) for segment in segments if segment not in ("", "amp")]
    return path, {
        pair for pair in parse_qsl(url_parts.query, keep_blank_values=True) if pair[0] not in _VIEW_PARAMETERS
    }
