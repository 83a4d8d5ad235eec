"""The URL allowlist of a crawl. Crawled pages control links and redirects, so both are untrusted."""

import ipaddress
from collections.abc import Sequence
from enum import StrEnum
from typing import ClassVar
from urllib.parse import urlsplit
from urllib.request import getproxies

from scrapy.resolver import CachingThreadedResolver
from twisted.internet.defer import Deferred
from twisted.internet.error import DNSLookupError

from caribcheck.core.text.urls import get_host, is_loopback, is_public_url, is_sample_url, normalize_url
from caribcheck.core.workspace import is_offline
from caribcheck.crawlers.source import Source


class UrlViolation(StrEnum):
    """The values are stored as rejection reasons."""

    INVALID_URL = "not a web address"
    UNDECLARED_HOST = "undeclared host"
    UNDECLARED_PORT = "undeclared port"
    PRIVATE_ADDRESS = "private address"
    OFFLINE = "CARIBCHECK_OFFLINE is set"


def find_url_violation(url: str, source: Source, sample: bool) -> UrlViolation | None:
    normalized_url = normalize_url(url)
    if not normalized_url:
        return UrlViolation.INVALID_URL
    declared_hosts = {urlsplit(normalize_url(declared_url) or "").netloc for declared_url in source.declared_urls}
    if urlsplit(normalized_url).netloc not in declared_hosts:
        if not source.owns_url(normalized_url):
            return UrlViolation.UNDECLARED_HOST
        # A private host or a non-default port must be declared exactly.
        if urlsplit(normalized_url).port or not is_public_url(normalized_url):
            return UrlViolation.UNDECLARED_PORT if is_public_url(normalized_url) else UrlViolation.PRIVATE_ADDRESS
    if is_offline() and not (sample and is_sample_url(normalized_url)) and not is_loopback(get_host(normalized_url)):
        return UrlViolation.OFFLINE
    return None


class PublicResolver(CachingThreadedResolver):
    """Rejects host names that resolve to a private address. The checked address is the one used to connect."""

    # Twisted reports any failure of a resolver as "not found".
    rejected_hosts: ClassVar[set[str]] = set()

    def getHostByName(self, name: str, timeout: Sequence[int] = ()) -> Deferred[str]:
        return super().getHostByName(name, timeout).addCallback(self._validate_address, name)

    def _validate_address(self, address: str, hostname: str) -> str:
        proxy_urls = [url for scheme, url in getproxies().items() if scheme != "no"]
        proxies = {get_host(f"//{url.rpartition('//')[2]}") for url in proxy_urls}
        # An IP literal or `localhost` reaches this point only if the source declares it.
        if ipaddress.ip_address(address).is_global or hostname in (address, "localhost", *proxies):
            return address
        self.rejected_hosts.add(hostname)
        raise DNSLookupError(hostname)
