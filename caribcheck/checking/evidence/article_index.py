"""Search index of the archived articles that may be quoted as evidence.

Headlines use hybrid search, with the vectors cached by the dedupe stage. Bodies use SQLite full-text search, so their
sentences are encoded only when a query retrieves them.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import date
from itertools import accumulate, chain, zip_longest
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from isal import isal_zlib

from caribcheck.cache.artifact_cache import copy_previous_file
from caribcheck.cache.code_hash import hash_module_code
from caribcheck.cache.row_cache import Row, RowCache
from caribcheck.checking.claim_parser import ClaimParser
from caribcheck.checking.retrieval.fact_check_index import parse_claims_cached
from caribcheck.checking.retrieval.hybrid_index import HybridIndex, write_index
from caribcheck.core.records.reviews import load_current_reviews
from caribcheck.core.text.urls import get_page_key
from caribcheck.core.workspace import POOL_CLAIMS, Workspace
from caribcheck.nlp.inference.vectors import Vectors
from caribcheck.transforms.label.headlines import parse_headline

_DATABASE_NAME = "articles.sqlite"
# An article's `id` is stable while its content is unchanged. `row` is its position in this version of the index.
_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS articles (id INTEGER PRIMARY KEY, fields BLOB);
CREATE TABLE IF NOT EXISTS positions (id INTEGER PRIMARY KEY, row INTEGER UNIQUE, digest BLOB);
CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(text, content='', tokenize='porter unicode61 remove_diacritics 2');
"""
_COLUMNS = ["url", "source", "title", "published", "body"]
_BATCH_SIZE = 1024
_MAX_BODY_LENGTH = 50_000
# Hits from each of the two searches.
_HIT_COUNT = 4
_MIN_HEADLINE_SCORE = 0.25
# FTS ranks every article that contains a query word, so the most frequent words are dropped above this total.
_MAX_RANKED_ARTICLES = 3000
_MAX_QUERY_WORDS = 24


class Article(NamedTuple):
    url: str
    source: str
    title: str
    published: date | None
    language: str
    body: str
    # Claims that the article checks and does not rate true. Its body necessarily repeats them.
    disputed_claims: list[str]
    # Whether it has disputed claims, or its headline may be a debunk or a denial.
    has_dispute: bool


class _PoolRow(NamedTuple):
    url: str
    text: str
    language: str
    text_en: str | None
    verdict: str | None
    label: int | None
    needs_review: bool


class ArticleIndex:
    def __init__(self, directory: Path) -> None:
        self._headline_index = HybridIndex(directory)
        self.database_path = (directory / _DATABASE_NAME).resolve()

    def __len__(self) -> int:
        return len(self._headline_index)

    def search_articles(
        self, texts: Sequence[str], vectors: Vectors, words: Sequence[Sequence[str]]
    ) -> Iterator[list[Article]]:
        """Yields the ranked articles for each claim, given its text, vector and content words."""
        headline_hits = self._headline_index.search_texts(texts, vectors, _HIT_COUNT)
        with closing(sqlite3.connect(f"{self.database_path.as_uri()}?immutable=1", uri=True)) as db:
            for hits, query_words in zip(headline_hits, words, strict=True):
                rows = hits.rows[hits.scores >= _MIN_HEADLINE_SCORE].tolist()
                hit_ids = [db.execute("SELECT id FROM positions WHERE row = ?", (row,)).fetchone()[0] for row in rows]
                article_ids = dict.fromkeys(chain(*zip_longest(hit_ids, _search_full_text(db, query_words))))
                yield [_load_article(db, article_id) for article_id in article_ids if article_id is not None]


def get_input_paths(workspace: Workspace) -> list[Path]:
    """Returns the input files of `write_article_index`, excluding the tombstones."""
    articles_path = workspace.get_records_path("extract", "articles")
    return [articles_path, workspace.get_records_path("extract"), workspace / POOL_CLAIMS]


def write_article_index(directory: Path, workspace: Workspace, parser: ClaimParser) -> None:
    """Updates a copy of the previous index, since reindexing every body would dominate a daily run."""
    copy_previous_file(database := directory / _DATABASE_NAME, hash_module_code(__name__))
    headlines: list[Row] = []
    with closing(sqlite3.connect(database)) as db:
        db.executescript(_SCHEMA)
        # Larger FTS segments need less merging.
        db.execute("INSERT INTO words (words, rank) VALUES ('hashsize', ?)", (1 << 26,))
        previous_ids = dict(db.execute("SELECT digest, id FROM positions"))
        positions = []
        for headline, article in _iter_quotable_articles(workspace):
            digest = hashlib.blake2b(f"{article._replace(body='')}{article.body}".encode(), digest_size=16).digest()
            positions.append((previous_ids.pop(digest, None) or _insert_article(db, article), len(headlines), digest))
            headlines.append(headline)
        for removed_id in sorted(previous_ids.values()):
            _delete_article(db, removed_id)
        db.execute("DELETE FROM positions")
        db.executemany("INSERT INTO positions VALUES (?, ?, ?)", positions)
        db.commit()
    claims = parse_claims_cached(headlines, parser, RowCache(workspace), "indexing-headlines")
    write_index(directory, [f"{claim.text} {claim.english}" for claim in claims], parser.encode_claims(claims))


def _iter_quotable_articles(workspace: Workspace) -> Iterator[tuple[Row, Article]]:
    """Yields (headline, article) for pages in the released pool, so rows that failed validation are never quoted."""
    articles_path, items_path, pool_path = get_input_paths(workspace)
    row_cache = RowCache(workspace)
    rows_by_page = _group_rows_by_page(pool_path, _find_withdrawn_pages(workspace, items_path), row_cache)
    with pq.ParquetFile(articles_path) as file:
        page_keys = row_cache.map_rows("sorting-articles", _get_news_page_key, _to_rows(file.read(["url", "title"])))
        pages = (page for batch in file.iter_batches(_BATCH_SIZE, columns=_COLUMNS) for page in _to_rows(batch))
        for (key,), (url, source, title, published_at, body) in zip(page_keys, pages, strict=True):
            if rows := rows_by_page.pop(key, None):
                disputed_claims = [row.text for row in rows if row.label == 1 or row.verdict not in (None, "true")]
                has_dispute, first_row = bool(disputed_claims) or any(row.needs_review for row in rows), rows[0]
                body, published_at = body[:_MAX_BODY_LENGTH], published_at and published_at.date()
                article = Article(
                    url, source, title or "", published_at, first_row.language, body, disputed_claims, has_dispute
                )
                yield (first_row.text, first_row.language, first_row.text_en), article


def _get_news_page_key(url: str, title: str | None) -> Row:
    """Returns (None,) for opinion, satire and advertisements, which are not evidence."""
    return (None if parse_headline(title or "", url).kind == "not_news" else get_page_key(url),)


def _find_withdrawn_pages(workspace: Workspace, items_path: Path) -> set[str]:
    """Returns the keys of pages with any withdrawn claim. Tombstones apply before the next release."""
    rows = pd.read_parquet(items_path, columns=["id", "url", "import_id"])
    return set(rows.loc[load_current_reviews(workspace).is_withdrawn(rows), "url"].dropna().map(get_page_key))


def _group_rows_by_page(pool_path: Path, withdrawn_keys: set[str], row_cache: RowCache) -> dict[str, list[_PoolRow]]:
    rows = [_PoolRow(*row) for row in _to_rows(pq.read_table(pool_path, columns=list(_PoolRow._fields))) if row[0]]
    pages: dict[str, list[_PoolRow]] = {}
    page_keys = row_cache.map_rows("keying-pages", _get_page_key, [row[:1] for row in rows])
    for (key,), row in zip(page_keys, rows, strict=True):
        if key not in withdrawn_keys:
            pages.setdefault(key, []).append(row)
    return pages


def _get_page_key(url: str) -> Row:
    return (get_page_key(url),)


def _to_rows(table: pa.Table | pa.RecordBatch) -> list[Row]:
    return list(zip(*(column.to_pylist() for column in table.columns), strict=True))


def _insert_article(db: sqlite3.Connection, article: Article) -> int | None:
    fields = isal_zlib.compress(json.dumps(article, default=date.isoformat).encode())
    article_id = db.execute("INSERT INTO articles (fields) VALUES (?)", (fields,)).lastrowid
    db.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", (article_id, _get_indexed_text(article)))
    return article_id


def _delete_article(db: sqlite3.Connection, article_id: int) -> None:
    """The FTS table is contentless, so deleting a row requires its original text."""
    text = _get_indexed_text(_load_article(db, article_id))
    db.execute("INSERT INTO words (words, rowid, text) VALUES ('delete', ?, ?)", (article_id, text))
    db.execute("DELETE FROM articles WHERE id = ?", (article_id,))


def _get_indexed_text(article: Article) -> str:
    return f"{article.title}\n{article.body}"


def _search_full_text(db: sqlite3.Connection, words: Sequence[str]) -> list[int]:
    # Quoting prevents FTS from parsing a word as an operator.
    quoted_words = ['"{}"'.format(word.replace('"', '""')) for word in dict.fromkeys(words)][:_MAX_QUERY_WORDS]
    counts = {word: db.execute("SELECT count(*) FROM words(?)", (word,)).fetchone()[0] for word in quoted_words}
    indexed_words = sorted(filter(counts.__getitem__, counts), key=counts.__getitem__)
    if not indexed_words:
        return []
    cumulative_counts = accumulate(counts[word] for word in indexed_words)
    rare_words = [
        word for word, total in zip(indexed_words, cumulative_counts, strict=True) if total <= _MAX_RANKED_ARTICLES
    ]
    # If every word is frequent, AND keeps the result set small.
    query = " OR ".join(rare_words) or " AND ".join(indexed_words)
    sql = "SELECT id FROM words(?) CROSS JOIN positions ON id = words.rowid ORDER BY rank, row LIMIT ?"
    return [article_id for (article_id,) in db.execute(sql, (query, _HIT_COUNT))]


def _load_article(db: sqlite3.Connection, article_id: int) -> Article:
    (fields,) = db.execute("SELECT fields FROM articles WHERE id = ?", (article_id,)).fetchone()
    url, source, title, iso_date, *other_fields = json.loads(isal_zlib.decompress(fields))
    return Article(url, source, title, iso_date and date.fromisoformat(iso_date), *other_fields)
