"""Loads the posts in which a rumour is tracked, from a user's export or from the pool."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.reviews import load_current_reviews
from caribcheck.core.records.schema import MAX_FUTURE_OFFSET, read_records
from caribcheck.core.text.normalize import clean_text
from caribcheck.core.workspace import Workspace
from caribcheck.nlp.dates import AmbiguousDateError, parse_date_column
from caribcheck.nlp.territories import find_territories, get_territory_codes
from caribcheck.rumours.labels import STANCES, UNRELATED
from caribcheck.rumours.posts.formats import load_post_columns, parse_post_file
from caribcheck.storage.released_pool import get_released_pool_path
from caribcheck.tables.reader import Table, get_display_name, read_input_bytes, read_table

MAX_POSTS, MAX_LABELLED = 1_000_000, 100_000
# Longer posts are truncated.
_MAX_POST_LENGTH = 5000
_TEXT_COLUMNS = ("text", "image", "link", "more")
_AUTHOR_COLUMNS = ("author", "name", "handle", "origin")


@dataclass
class Posts:
    # Columns: `text`, `english` (a translation, or empty) and `published`; plus `place` (file) or the pool's columns.
    rows: pd.DataFrame
    is_pool: bool
    # Whether the file has a country or location column with any value.
    has_locations: bool = False
    authors: set[str] = field(default_factory=set)
    # Messages for the user about how the file was parsed.
    notices: list[str] = field(default_factory=list)

    def get_territories(self, rows: pd.DataFrame) -> list[list[str]]:
        """Returns each row's territory codes: from the location columns if present, otherwise from its text."""
        if self.is_pool:
            return [list(codes) for codes in rows["territories"]]
        if self.has_locations:
            return list(map(_resolve_territories, rows["place"]))
        return list(map(find_territories, rows["text"]))


class LabelledPosts(NamedTuple):
    texts: list[str]
    # Each is one of STANCES, or UNRELATED.
    stances: list[str]


def load_pool_posts(workspace: Workspace) -> Posts:
    pool = read_records(get_released_pool_path(workspace))
    pool = pool[~load_current_reviews(workspace).is_withdrawn(pool)].reset_index(drop=True)
    return Posts(pool.assign(english=pool["text_en"].fillna("")), is_pool=True)


def read_posts(path: Path, day_first: bool | None = None) -> Posts:
    """Returns a row per post in `path`, in file order, including posts with no text."""
    file_name, table = get_display_name(path), parse_post_file(read_input_bytes(path), path)
    _validate_table(table, file_name, MAX_POSTS)
    cells = [row.cells for row in table.rows]
    raw_texts = ["\n".join(dict.fromkeys(filter(None, map(row.get, _TEXT_COLUMNS)))) for row in cells]
    texts = {text: _clean_post(text) for text in {*raw_texts, *(row.get("english", "") for row in cells)}}
    dates = _parse_dates(table, file_name, day_first)
    locations = [(row.get("country", ""), row.get("place", "")) for row in cells]
    translations = [texts[row.get("english", "")] for row in cells]
    columns = {"text": [texts[text] for text in raw_texts], "english": translations, "place": locations}
    rows = pd.DataFrame(columns, dtype=object)
    rows["published"] = pd.to_datetime([dates[row.get("date", "")] for row in cells], utc=True)
    authors = {row.get(column, "") for row in cells for column in _AUTHOR_COLUMNS}
    mappings = [f"{role} from {header!r}" for role, header in table.columns.items() if role not in _AUTHOR_COLUMNS]
    notices = [f"Reading {', '.join(mappings)}"] if mappings else []
    if invalid_rows := [row for row in table.rows if row.cells.get("date") and not dates[row.cells["date"]]]:
        example = f"{invalid_rows[0].location}: {invalid_rows[0].cells['date'][:60]!r}"
        notices.append(f"{len(invalid_rows):,} dates are incomplete or in the future, and are ignored ({example})")
    if table.skipped_sheets:
        notices.append("Skipped sheets: " + ", ".join(map(repr, table.skipped_sheets)))
    return Posts(rows, False, any(map(any, locations)), authors, notices)


def read_labelled_posts(path: Path) -> LabelledPosts:
    """Returns the posts in `path` that have a stance. Unlabelled rows are skipped."""
    headers = {"text": load_post_columns()["text"], "stance": ["stance", "label"]}
    table = read_table(path, headers, required_columns=["text", "stance"])
    _validate_table(table, str(path), MAX_LABELLED)
    posts, valid_stances = LabelledPosts([], []), (*STANCES, UNRELATED)
    for row in table.rows:
        if stance := row.cells["stance"].lower():
            if stance not in valid_stances:
                message = f"invalid stance {stance[:60]!r}: use {', '.join(valid_stances)}"
                raise CaribcheckError(f"{path}, {row.location}: {message}")
            posts.texts.append(_clean_post(row.cells["text"]))
            posts.stances.append(stance)
    return posts


def _validate_table(table: Table, file_name: str, max_rows: int) -> None:
    table.require_valid_rows(file_name)
    if len(table.rows) > max_rows:
        raise CaribcheckError(f"{file_name} has more than {max_rows:,} posts: split it into smaller files")


def _clean_post(text: str) -> str:
    # Encoding repair is slow, and unnecessary for ASCII without HTML entities.
    lines = text[:_MAX_POST_LENGTH].splitlines()
    return "\n".join(line if line.isascii() and "&" not in line else clean_text(line) for line in lines)


def _parse_dates(table: Table, file_name: str, day_first: bool | None) -> dict[str, datetime | None]:
    cells = [row.cells.get("date", "") for row in table.rows]
    try:
        dates = parse_date_column(cells, day_first)
    except AmbiguousDateError as error:
        prefix = f"{file_name}, {table.rows[cells.index(error.cell)].location}: ambiguous date {error.cell[:60]!r}"
        raise CaribcheckError(f"{prefix}: add --day-first or --month-first") from None
    max_time = datetime.now(UTC) + MAX_FUTURE_OFFSET
    return {cell: timestamp if timestamp and timestamp <= max_time else None for cell, timestamp in dates.items()}


def _resolve_territories(cells: tuple[str, str]) -> list[str]:
    """Accepts ISO codes only from the country column: as a location, "MS" and "KY" are US states."""
    country, location = cells
    codes = get_territory_codes().intersection(re.findall(r"\w+", country.upper() if len(country) == 2 else country))
    return sorted(codes) or find_territories(country) or find_territories(location[:200])
