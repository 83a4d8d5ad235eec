"""Reads a claim file, a table or ClaimReview JSON, into rows, and selects the column that holds the claims."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from statistics import median

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.rated_kind import get_rated_kind
from caribcheck.core.text.data_files import load_yaml
from caribcheck.nlp.explanations import select_explanation
from caribcheck.tables import formats, headers
from caribcheck.tables.headers import HEADLINE_HEADERS, normalize_header
from caribcheck.tables.reader import Row, Table, parse_table
from caribcheck.transforms.extract.html.claims import clean_publisher, read_claim_reviews
from caribcheck.transforms.extract.html.markup import clean_markup
from caribcheck.transforms.extract.html.schema import iter_nodes
from caribcheck.transforms.extract.imports.identity import ID_VERSION

# A text column whose median cell length exceeds this contains articles.
_MIN_ARTICLE_LENGTH = 600
# A `source` column with one of these headers may name the claim's origin, or a member of staff.
_NON_PUBLISHER_HEADERS = ("source", "fuente", "bron", "outlet", "medio", "média", "checked by")
_MAX_CELL_LENGTH = 5000
_MARKUP = re.compile(r'"claimReview"\s*:\s*[\[{]|"reviewRating"\s*:|"(https?:\\?/\\?/schema.org\\?/)?ClaimReview"')


def parse_claim_table(content: bytes, file_name: str, mapped_headers: Mapping[str, str], sheet: str | None) -> Table:
    # Explicitly mapped columns come first, so that no other role takes their headers.
    columns: dict[str, Sequence[str]] = {role: [header] for role, header in mapped_headers.items()}
    disabled_columns = ("verdict", "label", "flag") if "rating" in columns else ()
    for column, names in _load_headers().items():
        columns.setdefault(column, [] if column in disabled_columns else names)
    try:
        return parse_table(content, file_name, columns, list({"claim": "", **mapped_headers}), sheet)
    except headers.EmptyTableError:
        raise
    except headers.MissingHeaderError as error:
        raise CaribcheckError(f"{error}. Add a header row, or select a column with --column claim=HEADER") from None


def parse_claim_reviews(content: bytes, file_name: str) -> Table | None:
    """Returns ClaimReview JSON as a table, or None if `content` is in another format."""
    if formats.is_workbook(content):
        return None
    text = formats.decode_text(content, file_name)
    if not (formats.is_json(text) and _MARKUP.search(text)):
        return None
    unit, values = formats.parse_json_values(text, file_name)
    table = Table("json", {"claim": "claimReviewed", "rating": "reviewRating", "date": "datePublished", "url": "url"})
    empty_cells = dict.fromkeys(_load_headers(), "")
    for number, value in values:
        if value is None:
            table.malformed_rows.append((f"{unit} {number}", "not a JSON object"))
        for review in read_claim_reviews(iter_nodes(value)):
            location = f"line {number}" if unit == "line" else f"review {len(table.rows) + 1}"
            cells = dict(zip(table.columns, review[:4], strict=True)) | {"headline": "\n".join(review.headlines)}
            explanation = select_explanation(
                clean_markup(review.claim[:_MAX_CELL_LENGTH]), review.rating, review.explanations
            )
            cells |= {"publisher": review.publisher, "explanation": explanation or ""}
            table.rows.append(Row(number, location, empty_cells | cells))
    return table if table.rows else None


def select_text_column(table: Table, id_version: int) -> str:
    if id_version == ID_VERSION and "checked_claim" in table.columns and is_headline_header(table.columns["claim"]):
        return "checked_claim"
    has_articles = table.rows and median(len(row.cells["claim"]) for row in table.rows) > _MIN_ARTICLE_LENGTH
    # Next to a column named "claim", the headline is the fact-check's own and has the opposite polarity.
    is_generic_header = normalize_header(table.columns["claim"]).startswith(("text", "conten"))
    return "headline" if has_articles and is_generic_header and "headline" in table.columns else "claim"


def may_be_headline(row: Row, text_column: str, text: str) -> bool:
    """Returns whether the row's `text` is in a column of headlines, or repeats the row's headline."""
    headline = row.cells["headline"][:2000]
    if headline and get_rated_kind(text, [clean_markup(headline)]) == "rated_headline":
        return True
    return is_headline_header(row.headers.get(text_column, ""))


def read_publisher(row: Row, is_mapped: bool) -> str:
    """`is_mapped` is True if the user selected the `source` column."""
    column = "publisher" if "publisher" in row.cells else "source"
    return _clean_publisher_cell(row.cells[column], "" if is_mapped else row.headers.get(column, ""))


@lru_cache(maxsize=10_000)
def _clean_publisher_cell(cell: str, header: str) -> str:
    return "" if not cell or headers.matches_header(header, _NON_PUBLISHER_HEADERS) else clean_publisher(cell)


def read_explanation(row: Row, text: str, rating: str | None) -> str | None:
    """Falls back on the fact-check's headline, if the row is rated and has one beside its claim."""
    cells = [row.cells["explanation"], *(row.cells["headline"].split("\n", 2)[:2] if rating else ())]
    explanation, *headlines = (cell and clean_markup(cell[:_MAX_CELL_LENGTH]) for cell in cells)
    return select_explanation(text, rating, [explanation], headlines)


@lru_cache(maxsize=100)
def is_headline_header(header: str) -> bool:
    return headers.matches_header(header, HEADLINE_HEADERS)


@cache
def _load_headers() -> dict[str, Sequence[str]]:
    text_headers = {
        "claim": headers.TEXT_HEADERS,
        "checked_claim": headers.CHECKED_CLAIM_HEADERS,
        "headline": HEADLINE_HEADERS,
    }
    return {**text_headers, **load_yaml(Path(__file__).with_name("claim_columns.yaml"))}
