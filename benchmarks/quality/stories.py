"""Measures the junk and move rules on real headlines, summaries, URLs and dates, in a minimal HTML template.

CARIBCHECK_DATASETS=DIR python -m benchmarks.quality.stories
"""

import csv
import json
from collections import defaultdict
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pandas as pd

from caribcheck.cache.item_cache import ItemCache
from caribcheck.core.text.urls import get_host, get_page_key, normalize_url
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.archive import Archive
from caribcheck.crawlers.warc import Download, serialize_record
from caribcheck.transforms.extract.stage import extract_items
from scripts.fit.datasets.common import get_data_directory

# Every nth article is used in the scenarios that crawl twice.
SAMPLE_STEP = 8


class Article(NamedTuple):
    url: str
    title: str
    body: str
    date: str


def load_articles(directory: Path) -> list[Article]:
    with (directory / "puerto_rico_news/medios_pr.csv").open() as stream:
        records = list(csv.DictReader(stream))
    records += [
        record for file in sorted(directory.glob("suriname_news/*.json")) for record in json.loads(file.read_bytes())
    ]
    articles = (Article(*(record[name] for name in ("link", "title", "summary", "date"))) for record in records)
    return list({get_page_key(article.url): article for article in articles if normalize_url(article.url)}.values())


def extract_rows(*crawls: list[Article]) -> tuple[pd.DataFrame, dict[str, int]]:
    with TemporaryDirectory() as directory:
        archive, file = Archive(Workspace(Path(directory))), Path(directory) / "crawl"
        for articles in crawls:
            file.write_bytes(b"".join(map(serialize_article, articles)))
            archive.add_crawled_file("news", file)
        items, _, stats = extract_items(archive.iter_captures(), [], {}, False, ItemCache(file.with_name("cache"), ""))
    return items.set_index("id"), stats.reasons


def serialize_article(article: Article) -> bytes:
    title, date = escape(article.title), f'<meta property="article:published_time" content="{article.date}">'
    html = f"<meta charset=utf-8><title>{title}</title>{date}<h1>{title}</h1><p>{escape(article.body)}</p>"
    return serialize_record(Download(article.url, {"Content-Type": "text/html"}, html.encode()), "", "")


def main() -> None:
    articles = load_articles(get_data_directory())
    rows, reasons = extract_rows(articles)
    print(f"{len(articles)} articles give {len(rows)} rows; rejected: {reasons}")
    articles = articles[::SAMPLE_STEP]
    rows = extract_rows(articles)[0]
    print(f"A sample of {len(articles)} gives {len(rows)} rows")
    articles_by_host = defaultdict(list)
    for article in articles:
        articles_by_host[get_host(article.url)].append(article)
    pairs = [pair for group in articles_by_host.values() for pair in zip(group, group[1:] + group[:1], strict=True)]
    moved = [
        article._replace(url=f"https://{get_host(article.url)}/p/{index}") for index, article in enumerate(articles)
    ]
    new_rows = extract_rows(articles, moved)[0]
    print(f"All move: {len(new_rows)} rows, of which {new_rows.index.isin(rows.index).sum()} have their first id")
    scenarios = {
        "Every URL serves the site's next article": [other._replace(url=article.url) for article, other in pairs],
        "Every headline is replaced": [article._replace(title=other.title) for article, other in pairs],
    }
    for name, crawl in scenarios.items():
        new_texts = extract_rows(articles, crawl)[0]["text"].reindex(rows.index)
        changed_count = (new_texts.notna() & (new_texts != rows["text"])).sum()
        print(f"{name}: {changed_count} texts change, {new_texts.isna().sum()} rows are lost")


if __name__ == "__main__":
    main()
