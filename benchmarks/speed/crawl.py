"""Times `caribcheck crawl` on loopback, unthrottled: `CARIBCHECK_DATASETS=DIR python -m benchmarks.speed.crawl`.

The site is a sitemap of the article benchmark's real pages, repeated under new URLs.
"""

import argparse
import asyncio
import gzip
import json
import multiprocessing
import os
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from caribcheck.core.workspace import PARAMS, SOURCES, Workspace
from caribcheck.pipeline.processes import build_cli_command
from caribcheck.pipeline.workspace_init import initialise_workspace
from scripts.fit.datasets.common import get_data_directory

URLS_PER_SITEMAP = 1000


def serve_site(listener: socket.socket, pages: list[bytes], article_count: int) -> None:
    base_url = f"http://127.0.0.1:{listener.getsockname()[1]}"

    def render_sitemap(root: str, tag: str, paths: list[str]) -> bytes:
        return f"<{root}>{''.join(f'<{tag}><loc>{base_url}/{path}</loc></{tag}>' for path in paths)}</{root}>".encode()

    def render_page(path: str) -> bytes:
        match path.strip("/").split("/"):
            case ["sitemap.xml"]:
                return render_sitemap(
                    "sitemapindex", "sitemap", [f"part/{n}" for n in range(0, article_count, URLS_PER_SITEMAP)]
                )
            case ["part", offset]:
                return render_sitemap("urlset", "url", [f"story/{int(offset) + n}" for n in range(URLS_PER_SITEMAP)])
            case ["story", number]:
                # Makes each page unique, or the crawl would report a placeholder page.
                return pages[int(number) % len(pages)].replace(b"</p>", f" {number}</p>".encode())
        return b""

    async def handle_connection(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while request := await reader.readuntil(b"\r\n\r\n"):
                body = render_page(request.split()[1].decode())
                writer.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: %d\r\n\r\n" % len(body))
                writer.write(body)

    async def run_server() -> None:
        await (await asyncio.start_server(handle_connection, sock=listener)).serve_forever()

    asyncio.run(run_server())


def measure_crawl(pages: list[bytes], article_count: int) -> None:
    with socket.create_server(("127.0.0.1", 0), backlog=256) as listener, tempfile.TemporaryDirectory() as directory:
        server = multiprocessing.Process(target=serve_site, args=(listener, pages, article_count), daemon=True)
        server.start()
        workspace = Workspace(Path(directory))
        initialise_workspace(workspace.root, sample=False)
        (workspace / PARAMS).write_text((workspace / PARAMS).read_text().replace("delay: 1", "delay: 0"))
        sitemap = f"http://127.0.0.1:{listener.getsockname()[1]}/sitemap.xml"
        (workspace / SOURCES).write_text(json.dumps({"site": {"discovery": [{"sitemap": sitemap}]}}))
        start_time = time.monotonic()
        command = build_cli_command(workspace, "crawl", "site", "--json", "--limit", str(article_count))
        with subprocess.Popen(command, stdout=subprocess.PIPE) as crawl:
            usage = os.wait4(crawl.pid, 0)[2]
            seconds, page_count = time.monotonic() - start_time, json.load(crawl.stdout)["kept"]
        server.terminate()
    print(
        f"{page_count:>7,} pages  {page_count / seconds:.0f} a second"
        f"  {page_count / (usage.ru_utime + usage.ru_stime):.0f} a CPU second"
        f"  peak {usage.ru_maxrss / 1024:.0f} MiB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="*", default=[10_000, 100_000])
    sizes = parser.parse_args().sizes
    files = sorted((get_data_directory() / "article_extraction/html").iterdir())
    pages = [gzip.decompress(file.read_bytes()) for file in files]
    print(f"Pages of {sum(map(len, pages)) / len(pages) / 1024:.0f} KiB on average")
    for article_count in sizes:
        measure_crawl(pages, article_count)


if __name__ == "__main__":
    main()
