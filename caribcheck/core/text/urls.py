"""URL normalization, page identity and host classification."""

import ipaddress
import re
from urllib.parse import parse_qsl, unquote, unquote_plus, urlencode, urlsplit, urlunsplit

from caribcheck.core.text.patterns import WORD

_TRACKING = re.compile(r"(utm|itm|mc|pk|at)_\w+|[fg]b?clid|msclkid|igshid|traffic_source|xtor|amp|outputtype", re.I)
_HOST = re.compile(r"[\w-]+(\.[\w-]+)*\.?|[0-9a-f:.]+")
# A link in running text ends at a space, a quotation mark, or a separator that another link follows.
_LINK_TAIL = r"(?:(?![,;|]https?://|\]\()[^\s\"<>“”«»\u200b-\u200f])+"
_LINK, _SCHEMELESS_LINK = (re.compile(start + _LINK_TAIL, re.I) for start in ("https?://", r"\bwww\."))
_TRAILING_PUNCTUATION = ".,;:!?'‘’*|…。([{"
_OPENING_BRACKETS = {")": "(", "]": "[", "}": "{"}
_PRIVATE_SUFFIXES = (".localhost", ".local", ".internal", ".lan", ".intranet", ".corp", ".home.arpa")


def normalize_url(url: str) -> str | None:
    """Returns `url` without credentials, fragment or tracking parameters, or None if it is not an HTTP(S) URL."""
    try:
        url_parts = urlsplit(url.strip())
        host, port = url_parts.hostname or "", url_parts.port
    except ValueError:
        return None
    if url_parts.scheme not in ("http", "https") or not _HOST.fullmatch(host):
        return None
    netloc = f"[{host}]" if ":" in host else host
    if port not in (None, 80, 443):
        netloc += f":{port}"
    # Other parameters are kept: some sites identify a page only by its query string.
    pairs = [pair for pair in url_parts.query.split("&") if not _TRACKING.fullmatch(unquote_plus(pair.split("=")[0]))]
    return urlunsplit(
        (url_parts.scheme, netloc, re.sub("/{2,}", "/", url_parts.path) or "/", "&".join(pairs), "")
    ).rstrip()


def extract_url(cell: str) -> str | None:
    """Returns the first URL in a free-text `cell`, normalized. A cell with only a URL may omit the scheme."""
    match = re.search(r"https?://\S+", cell, re.I) or re.fullmatch(r"[\w-]+(\.[\w-]+)+/\S*", cell.strip())
    if not match:
        return None
    return normalize_url(match[0] if match[0].lower().startswith(("http://", "https://")) else f"https://{match[0]}")


def find_link(cell: str) -> str | None:
    """Like `extract_url`, for text that a person typed: the punctuation around a link is not part of it."""
    match = _LINK.search(cell) or _SCHEMELESS_LINK.search(cell)
    return extract_url(trim_url(match[0] if match else cell.strip()))


def trim_url(url: str) -> str:
    """Cuts `url` at the first closing bracket that it did not open, and strips trailing punctuation."""
    open_counts = dict.fromkeys(_OPENING_BRACKETS.values(), 0)
    for bracket in re.finditer(r"[][(){}]", url):
        opening = _OPENING_BRACKETS.get(bracket[0], bracket[0])
        open_counts[opening] += 1 if opening == bracket[0] else -1
        if open_counts[opening] < 0:
            url = url[: bracket.start()]
            break
    return url.rstrip(_TRAILING_PUNCTUATION)


def format_section(url: str | None, section_name: str) -> str:
    return f"{urlsplit(url or '').path} {section_name}".strip()


def get_slug_words(url: str) -> list[str]:
    """Returns the words of the path segment that has the most words."""
    return max(map(WORD.findall, unquote(urlsplit(url).path).lower().split("/")), key=len)


def get_page_key(url: str) -> str:
    """Returns a key shared by a normalized URL's http, https, www and AMP variants. Never change it: ids use it."""
    url_parts = urlsplit(url)
    path = "/".join(segment for segment in unquote(url_parts.path).split("/") if segment not in ("", "amp"))
    query = urlencode(sorted(parse_qsl(url_parts.query, keep_blank_values=True)))
    return f"{url_parts.netloc.removeprefix('www.').removeprefix('amp.')}/{path}" + (f"?{query}" if query else "")


def get_host(url: str) -> str:
    return (urlsplit(url).hostname or "").rstrip(".")


def is_in_domain(host: str, domain: str) -> bool:
    return host == domain or host.endswith(f".{domain}")


def is_sample_url(url: str) -> bool:
    return is_in_domain(get_host(url), "example")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_public_url(url: str) -> bool:
    """Returns whether the host of `url` is a global IP address or a public domain name."""
    host = get_host(url)
    try:
        return ipaddress.ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith(_PRIVATE_SUFFIXES)
