"""Serves the sample on loopback as an HTTP proxy, so that pages keep their `.example` URLs."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any

from caribcheck.crawlers.sample.pages import NOT_FOUND, Page, build_pages


class _Server(ThreadingHTTPServer):
    request_queue_size = 256  # Every source connects at once.

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A crawl may disconnect during a response.
            super().handle_error(request, client_address)


def serve_sample() -> AbstractContextManager[str]:
    """Returns a context manager that serves the sample and yields the proxy URL."""
    pages = build_pages()
    return serve_pages(lambda url: pages.get(url, NOT_FOUND))


@contextmanager
def serve_pages(get_page: Callable[[str], Page]) -> Iterator[str]:

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            page = get_page(self.path.partition("?")[0])
            body = page.body.encode()
            self.send_response(page.status)
            self.send_header("Content-Type", page.content_type)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, format: str, *args: Any) -> None:
            pass

    with _Server(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
