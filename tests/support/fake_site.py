"""A fake news site on loopback with every discovery method. Its text is model-written; tests inject its faults."""

import json
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

START = datetime(2024, 1, 1, 12, tzinfo=UTC)
FILLER = (
    "Residents told reporters that the work had gone on all year and that they were glad to see it finished. "
    "The council said that it would meet again next month to agree on the costs, and that all may attend."
)
CHALLENGE = (
    "<html><head><title>Just a moment...</title></head><body>Enable JavaScript and cookies to continue"
    "<script>window._cf_chl_opt={cType:'managed'}</script></body></html>"
)


class FakeResponse(NamedTuple):
    body: str | bytes = ""
    status: int = 200
    headers: dict = {}  # noqa: RUF012
    # Seconds between the bytes of the body.
    byte_interval: float = 0


class RecordedRequest(NamedTuple):
    path: str
    query: dict
    time: float
    user_agent: str


def list_range(first_number, last_number):
    """Returns the article numbers from `first_number` to `last_number`, inclusive."""
    return list(range(first_number, last_number + 1))


def build_json_response(value, **headers):
    return FakeResponse(json.dumps(value), headers={"Content-Type": "application/json", **headers})


def build_redirect(location, status=302, **headers):
    return FakeResponse(status=status, headers={"Location": location, **headers})


def render_article(title, published_at=START, rating=None, head=""):
    review = {"@type": "ClaimReview", "claimReviewed": title, "reviewRating": {"alternateName": rating}}
    head += f'<script type="application/ld+json">{json.dumps(review)}</script>' if rating else ""
    return (
        f'<html><head><meta charset="utf-8"><title>{escape(title)}</title><meta property="og:type" content="article">'
        f'<meta property="article:published_time" content="{published_at.isoformat()}">{head}</head>'
        f"<body><article><h1>{escape(title)}</h1><p>{FILLER}</p><p>{FILLER[::-1]}</p></article></body></html>"
    )


class Server(ThreadingHTTPServer):
    request_queue_size = 256

    def handle_error(self, request, client_address):
        """Ignores errors, because clients disconnect deliberately in these tests."""


class FakeSite:
    """Article N is published N days after START. `faults` maps a path to a response, a function or a queue."""

    def __init__(self, article_count=0, faults=None):
        self.article_count, self.faults = article_count, faults or {}
        self.corrected = {}
        self.requests = []
        site = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def do_GET(self):
                url = urlsplit(self.path)
                site.requests.append(
                    RecordedRequest(url.path, dict(parse_qsl(url.query)), time.time(), self.headers["User-Agent"])
                )
                response = site.build_response(site.requests[-1])
                body = response.body.encode() if isinstance(response.body, str) else response.body
                headers = {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(body)} | response.headers
                self.send_response(response.status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                if response.byte_interval:
                    for byte in body:
                        self.wfile.write(bytes([byte]))
                        time.sleep(response.byte_interval)
                else:
                    self.wfile.write(body if self.command == "GET" else b"")
                self.close_connection = int(headers["Content-Length"]) != len(body)

            do_HEAD = do_GET

            def log_message(self, *arguments):
                pass

        self._server = Server(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def build_source(self, *kinds, **fields):
        methods = {
            "feed": {"feed": f"{self.url}/feed"},
            "sitemap": {"sitemap": f"{self.url}/sitemap.xml"},
            "wordpress": {"wordpress": f"{self.url}/api/"},
            "listing": {"listing": f"{self.url}/page/{{page}}/", "links": "h2 a"},
            "next": {"listing": f"{self.url}/page/1/"},
        }
        return {"url": self.url, "discovery": [methods[kind] for kind in kinds], **fields}

    def get_path(self, number):
        return f"/news/harbour-wall-is-mended-{number}"

    def get_title(self, number):
        return f"Harbour wall number {number} is mended in Jamaica"

    def get_published_time(self, number):
        return START + timedelta(days=number)

    def get_modified_time(self, number):
        return self.get_published_time(number) + timedelta(days=1000 * (number in self.corrected))

    def get_requests(self, path):
        return [request for request in self.requests if request.path == path]

    def build_response(self, request):
        fault = self.faults.get(request.path) or self.faults.get(request.path.rpartition("/")[0] + "/*")
        if isinstance(fault, list):
            fault = fault.pop(0)
        if response := fault(request) if callable(fault) else fault:
            return response
        match request.path.strip("/").split("/"):
            case ["news", slug] if 0 < (number := int(slug.rpartition("-")[2])) <= self.article_count:
                return FakeResponse(
                    render_article(self.get_title(number), self.get_published_time(number), self.corrected.get(number))
                )
            case ["feed"]:
                return self._render_feed(self._list_article_numbers()[:40])
            case ["sitemap.xml"]:
                return self._render_sitemap_index()
            case ["sitemaps", sitemap_index]:
                return self._render_sitemap(self._list_sitemap_ranges()[int(sitemap_index)])
            case ["api", "wp", "v2", "posts"]:
                return self._render_posts(int(request.query["page"]), int(request.query["per_page"]))
            case ["page", page]:
                return self._render_listing(int(page))
        return FakeResponse("<h1>Not found</h1>", 404)

    def _list_article_numbers(self):
        return list(range(self.article_count, 0, -1))

    def _list_sitemap_ranges(self):
        return [range(start, min(start + 50, self.article_count + 1)) for start in range(1, self.article_count + 1, 50)]

    def _render_feed(self, numbers):
        items = "".join(
            f"<item><title>{self.get_title(n)}</title><link>{self.url}{self.get_path(n)}?utm_source=rss</link>"
            f"<description>{self.corrected.get(n)}</description><pubDate>{format_datetime(self.get_published_time(n))}</pubDate></item>"
            for n in numbers
        )
        return FakeResponse(
            f'<rss version="2.0"><channel>{items}</channel></rss>', headers={"Content-Type": "text/xml"}
        )

    def _render_xml(self, root, tag, entries):
        body = "".join(
            f"<{tag}><loc>{self.url}{path}</loc><lastmod>{modified_at.isoformat()}</lastmod></{tag}>"
            for path, modified_at in entries
        )
        xml = f'\n<?xml version="1.0"?><{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{body}</{root}>'
        return FakeResponse(xml, headers={"Content-Type": "text/xml"})

    def _render_sitemap_index(self):
        entries = [
            (f"/sitemaps/{index}", max(map(self.get_modified_time, numbers)))
            for index, numbers in enumerate(self._list_sitemap_ranges())
        ]
        return self._render_xml("sitemapindex", "sitemap", entries)

    def _render_sitemap(self, numbers):
        return self._render_xml("urlset", "url", [(self.get_path(n), self.get_modified_time(n)) for n in numbers])

    def _render_posts(self, page, page_size):
        numbers = sorted(self._list_article_numbers(), key=self.get_modified_time, reverse=True)[
            (page - 1) * page_size : page * page_size
        ]
        if not numbers and page > 1:
            return build_json_response({"code": "rest_post_invalid_page_number"})._replace(status=400)
        return build_json_response(
            [
                {
                    "link": self.url + self.get_path(n),
                    "title": {"rendered": self.get_title(n)},
                    "date_gmt": f"{self.get_published_time(n):%Y-%m-%dT%H:%M:%S}",
                    "modified_gmt": f"{self.get_modified_time(n):%Y-%m-%dT%H:%M:%S}",
                }
                for n in numbers
            ]
        )

    def _render_listing(self, page):
        numbers = self._list_article_numbers()[(page - 1) * 12 : page * 12]
        if not numbers:
            return FakeResponse("<h1>Not found</h1>", 404)
        cards = "".join(
            f'<h2><a href="{self.get_path(n)}">{self.corrected.get(n, "")} {self.get_title(n)}</a></h2>'
            for n in numbers
        )
        next_link = f'<a rel="next" href="/page/{page + 1}/">Older</a>' if numbers[-1] > 1 else ""
        return FakeResponse(f'<html><body><a href="/about">About us</a>{cards}{next_link}</body></html>')
