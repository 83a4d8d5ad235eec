"""Detects bot challenges and block pages that are served instead of the requested page."""

import re

_SCANNED_BYTES = 32_000
_TITLE = re.compile(rb"<title[^<>]{0,200}>([^<]{0,200})<")
# Must match the full title, because a headline may begin with the same words.
_BLOCK_PAGE_TITLE = re.compile(
    rb"(just a moment|un momento?|un instant|even geduld|one moment,? please|please wait"
    rb"|(attention required!|please wait\.*) \| cloudflare|access denied( \| \S+ used cloudflare to restrict access)?"
    rb"|access to this page has been denied|(403 )?(- )?forbidden|429 too many requests|request rejected"
    rb"|sucuri website firewall.*|you are being redirected|ddos-guard|pardon our interruption|robot challenge screen"
    rb"|(human|bot) verification|are you a (robot|human)|(re|h)?captcha|(vercel )?security check(point)?"
    rb"|verify(ing)? (that )?you are (a )?human|checking your browser( before accessing.*)?"
    rb"|making sure you.{1,6}re not a bot"
    rb"|your access to this site has been limited.*|error: the request could not be satisfied)(\W|&hellip;)*"
)
# These occur only in the vendors' interstitials. Their scripts for ordinary pages (/cdn-cgi/challenge-platform/,
# _Incapsula_Resource?SWJIYLWA, reCAPTCHA under a comment form) are deliberately excluded.
_VENDOR_MARKERS = (
    b"window._cf_chl_opt",
    b'id="cf-error-details"',
    b"cf-browser-verification",
    b"sucuri_cloudproxy_js",
    b"incapsula incident id",
    b"errors.edgesuite.net",
    b"errors&#46;edgesuite&#46;net",
    b'id="sec-if-cpt-container"',
    b"captcha-delivery.com",
    b'id="px-captcha"',
    b"/.well-known/sgcaptcha/",
    b"window.gokuprops",
)
_ARTICLE_MARKERS = (b"og:title", b"ld+json", b"claimreview", b"<article")
_LISTING_MARKERS = (b"<rss", b"<feed", b"<urlset", b"<sitemapindex")


def is_challenge(body: bytes) -> bool:
    prefix = body[:_SCANNED_BYTES].lower()
    # An article may quote a block page or share its title, but a block page has no article markup.
    if prefix.lstrip()[:1] in (b"{", b"[") or any(marker in prefix for marker in _ARTICLE_MARKERS + _LISTING_MARKERS):
        return False
    if (title := _TITLE.search(prefix)) and _BLOCK_PAGE_TITLE.fullmatch(title[1].strip()):
        return True
    is_bare_script = len(body) < 1000 and b"_incapsula_resource" in prefix and b"<p" not in prefix
    return is_bare_script or any(marker in prefix for marker in _VENDOR_MARKERS)
