"""Sitemaps, feeds and JSON with the defects that real servers produce."""

import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scrapy.http import Response

from caribcheck.crawlers.discovery import claimreview
from caribcheck.crawlers.discovery.feed import parse_feed
from caribcheck.crawlers.discovery.malformed import extract_json
from caribcheck.crawlers.discovery.sitemap_parser import TruncatedSitemapError, parse_sitemap
from caribcheck.crawlers.fetch.fetcher import FetchError

BASE_URL = "https://news.test/"
ROOT_TAG = (
    '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" '
    'xmlns:news="http://www.google.com/schemas/sitemap-news/0.9">'
)
NOISE = [
    "",
    "\ufeff\n",
    "<br />\n<b>Notice</b>:  Undefined index: a[] & b in <b>/var/www/x.php</b> on line <b>7</b><br />\n",
    'Deprecated: f(): $args[0] = {"a": 1 is null\n#0 {main}\n',
    "<!-- Served from cache [0.02 s] -- {} -->",
]


def list_sitemap_paths(body):
    return [link.url.removeprefix(BASE_URL) for link in reversed(parse_sitemap(body, BASE_URL)[1])]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("<loc>/a?x=1&y=2</loc>", "a?x=1&y=2"),
        ("<loc>/a?x=1&copy=2&amp;reg=3</loc>", "a?x=1&copy=2&reg=3"),
        ("<loc><![CDATA[/a?x=1&amp=2]]></loc><b>&</b>", "a?x=1&amp=2"),
        ("<loc>/caf&eacute;</loc>", "café"),
        ("<loc>/a</loc><news:news><news:title>1 < 2 <br> \x0b</i></news:title></news:news>", "a"),
        ("<loc>/a</loc></image></url></url><url>", "a"),
        ("<image:image><image:loc>/b.jpg</image:loc></image:image><loc>/a</loc>", "a"),
    ],
)
@pytest.mark.parametrize("noise", NOISE)
def test_malformed_sitemap_entry_affects_no_other(entry, expected, noise):
    entries = f"<url>{entry}</url><url><loc>/b?x=1&amp;y=é</loc></url>"
    body = f'{noise}<?xml version="1.0" encoding="UTF-8"?>{ROOT_TAG}{entries}</urlset>{noise}'
    assert list_sitemap_paths(body.encode()) == [expected, "b?x=1&y=é"]


@given(st.lists(st.tuples(st.from_regex(r"[a-z]{1,5}=\d(&[a-z]{1,5}=\d){0,3}", fullmatch=True), st.booleans())))
def test_escaped_and_bare_ampersands_give_the_same_urls(queries):
    locations = (query.replace("&", "&amp;") if is_escaped else query for query, is_escaped in queries)
    body = "".join(f"<url><loc>/a?{location}</loc></url>" for location in locations)
    assert list_sitemap_paths(f"<urlset>{body}</urlset>".encode()) == [f"a?{query}" for query, _ in queries]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("compress", [bytes, gzip.compress])
def test_plain_text_sitemap_is_read(encoding, compress):
    body = compress(f"{BASE_URL}a?x=1&y=2\r\n\r\n# Comment\r\n {BASE_URL}é \r\n".encode(encoding))
    assert list_sitemap_paths(body) == ["a?x=1&y=2", "é"]


def test_truncated_sitemap_is_reported_with_its_complete_entries():
    with pytest.raises(TruncatedSitemapError) as error_info:
        parse_sitemap(b"<urlset><url><loc>/a</loc></url><url><lastmod>2024</lastmod><loc>/trunc", BASE_URL)
    assert [link.url for link in error_info.value.articles] == [f"{BASE_URL}a"]
    with pytest.raises(FetchError, match="not a sitemap"):
        parse_sitemap(f"<html><p>Back soon. See\n{BASE_URL}status\n</p></html>".encode(), BASE_URL)


@pytest.mark.parametrize("noise", NOISE)
def test_feed_is_read_despite_noise_and_bare_ampersands(noise):
    items = "<item><title>Q & A é</title><link>/a?x=1&copy=2</link></item><item><link>/b?x=1&amp;y=2</link></item>"
    body = f'{noise}<?xml version="1.0" encoding="UTF-8"?><rss version="2.0"><channel>{items}</channel></rss>{noise}'
    links = parse_feed(body.encode(), BASE_URL)
    assert [(link.url, link.title) for link in links] == [
        (f"{BASE_URL}a?x=1&copy=2", "Q & A é"),
        (f"{BASE_URL}b?x=1&y=2", ""),
    ]
    assert sorted(list_sitemap_paths(body.encode())) == ["a?x=1&copy=2", "b?x=1&y=2"]


@given(st.sampled_from(NOISE), st.sampled_from(NOISE), st.lists(st.text(), min_size=1, max_size=4), st.data())
def test_json_is_extracted_from_noise_but_never_from_a_truncated_document(prefix, suffix, titles, data):
    posts = [{"link": f"{BASE_URL}{index}", "title": {"rendered": title}} for index, title in enumerate(titles)]
    document = json.dumps(posts)
    assert extract_json(f"{prefix}{document}{suffix}".encode()) == posts
    with pytest.raises(ValueError, match="no complete JSON"):
        extract_json(document[: data.draw(st.integers(0, len(document) - 1))].encode())


@pytest.mark.parametrize(
    "body", [b"<html><script>x = [{}]</script></html>", b"Fatal error: [] operator not supported for strings"]
)
def test_error_page_is_not_an_empty_listing(body):
    assert (extract_json(b"{}"), extract_json(b"Notice: x\n[]<!-- y -->")) == ({}, [])
    with pytest.raises(ValueError, match="no complete JSON"):
        extract_json(body)


@pytest.mark.parametrize("template", ['\ufeff{"name": "Feed", "dataFeedElement": %s}', " %s"])
def test_streamed_claimreview_feed_gives_identical_records(template, monkeypatch):
    review = {"url": BASE_URL, "claimReviewed": "Café 🌀", "reviewRating": {"ratingValue": 1.5, "bestRating": 5}}
    body = (template % json.dumps([{"item": None}, {"item": [review]}], ensure_ascii=False)).encode()
    (expected,) = claimreview.parse_claimreview_feed(Response(BASE_URL, body=body))
    monkeypatch.setattr(claimreview, "_MAX_UNSTREAMED_BYTES", 0)
    assert claimreview.parse_claimreview_feed(Response(BASE_URL, body=body)) == [expected]
    with pytest.raises(FetchError, match="not JSON"):
        claimreview.parse_claimreview_feed(Response(BASE_URL, body=body[:-9]))
