"""Serialized WARC records of model-written articles."""

from caribcheck.crawlers.warc import Download, serialize_record
from tests.support.fake_site import render_article


def build_record(url, body):
    return serialize_record(Download(url, {"Content-Type": "text/html", "Set-Cookie": "a=b"}, body), "link", "stamp")


RECORDS = [
    build_record(f"https://news.test/{n}", render_article(f"Story number {n} of Jamaica").encode()) for n in range(3)
]
