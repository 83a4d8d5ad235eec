"""Finds a table's header row, and matches its headers to the requested columns."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.text.normalize import clean_text, fold_text
from caribcheck.tables.formats import Line

# Maps each requested column to its accepted headers, in order of preference.
Columns = Mapping[str, Sequence[str]]

CHECKED_CLAIM_HEADERS = (
    "claim checked",
    "checked claim",
    "afirmación verificada",
    "frase verificada",
    "affirmation vérifiée",
)
HEADLINE_HEADERS = (
    *("headline", "title", "titular", "título", "titre", "headlines", "titulares", "titles", "títulos", "titres"),
    *("titel", "kop", "heading", "encabezado", "manchette", "article title", "fact check title", "review title"),
)
TEXT_HEADERS = (
    *("claim", "claim text", "claim reviewed", "claims", "afirmación", "afirmaciones", "affirmation", "affirmations"),
    # Poynter's database and ClaimsKG.
    *("What did you fact-check?", "claimReview_claimReviewed"),
    *("allégation", "statement", "declaración", "déclaration", "rumour", "rumor", "rumeur", "bewering"),
    *("text", "texto", "texte", "tekst", "headline", "headlines", "titular", "titulares", "title", "título", "titre"),
    *("message", "mensaje", "tweet", "post", "sentence", "frase", "phrase", "enunciado", "énoncé"),
    *("content", "contenido", "contenu", "noticia", "news"),
    # Lowest priority, so that a file previously imported by another of its columns keeps the same rows.
    *CHECKED_CLAIM_HEADERS,
    *HEADLINE_HEADERS,
)
# The number of non-blank rows that are searched for the header.
_HEADER_SEARCH_ROWS = 100


class MissingHeaderError(CaribcheckError):
    """No row contains the headers of the required columns."""


class EmptyTableError(MissingHeaderError):
    """The file contains no text."""


@lru_cache(maxsize=4096)
def normalize_header(header: str) -> str:
    """Returns `header` without case, accents, spacing or punctuation."""
    return re.sub(r"[\W_]+", "", fold_text(clean_text(header))) if len(header) < 200 else ""


def matches_header(header: str, names: Sequence[str]) -> bool:
    return bool(HeaderMatcher("", {"": names}, ()).match_columns([header]))


class Header(NamedTuple):
    line: Line
    # The index of each matched column.
    column_indices: dict[str, int]

    @property
    def rank(self) -> tuple[int, int]:
        """Matched columns, then non-empty cells: a title may match a column name, but is alone in its row."""
        return len(self.column_indices), sum(bool(cell.strip()) for cell in self.line.cells)


class HeaderMatcher(NamedTuple):
    name: str
    columns: Columns
    required: Sequence[str]

    def match_columns(self, headers: Sequence[str]) -> dict[str, int]:
        # "Verdict (true/false)" matches "verdict", unless another header matches it exactly.
        short_headers = [(index, re.sub(r"\(.*?\)|\[.*?\]", "", header[:400])) for index, header in enumerate(headers)]
        candidates = reversed([*enumerate(headers), *short_headers])
        index_by_key = {normalize_header(header): index for index, header in candidates if header}
        index_by_key.pop("", None)
        column_indices: dict[str, int] = {}
        for column, names in self.columns.items():
            indices = (index_by_key[key] for key in map(normalize_header, names) if key in index_by_key)
            if (index := next((index for index in indices if index not in column_indices.values()), None)) is not None:
                column_indices[column] = index
        return column_indices

    def find_header(self, lines: Iterable[Line]) -> Header | None:
        headers, max_width = [], 0
        for line in take_leading_rows(lines):
            header = Header(line, self.match_columns(line.cells))
            width = header.rank[1]
            # "Garlic cures the flu, rumour, false" is data if an equally wide row precedes it.
            other_cells = (cell for index, cell in enumerate(line.cells) if index not in header.column_indices.values())
            is_data = max_width >= max(2, width - 1) and any(len(cell.split(maxsplit=4)) >= 4 for cell in other_cells)
            if set(self.required) <= header.column_indices.keys() and not is_data:
                headers.append(header)
            max_width = max(max_width, width)
        return max(headers, key=lambda header: header.rank, default=None)

    def build_missing_header_error(self, candidates: Iterable[Sequence[str]]) -> MissingHeaderError:
        """Returns an error that lists the most likely header row among `candidates`."""
        nonempty_rows = ([cell.strip() for cell in cells if cell.strip()] for cells in candidates)
        best_row: list[str] = max(filter(None, nonempty_rows), key=self._score_header, default=[])
        if not best_row:
            return EmptyTableError(f"{self.name} is empty")
        matched_columns = self.match_columns(best_row)
        column = next((column for column in self.required if column not in matched_columns), self.required[0])
        names = " or ".join(map(repr, self.columns[column][:1] if column != "text" else ("claim", "text")))
        header_list = ", ".join(repr(cell[:40]) for cell in best_row[:20])
        return MissingHeaderError(f"{self.name} has no column called {names}; it has {header_list}")

    def _score_header(self, cells: list[str]) -> tuple[bool, bool, bool, int]:
        return len(cells) > 1, max(map(len, cells)) < 60, len(self.match_columns(cells)) > 1, len(cells)


def has_text(line: Line) -> bool:
    return any(map(str.strip, line.cells))


def take_leading_rows(lines: Iterable[Line], max_rows: int = _HEADER_SEARCH_ROWS) -> list[Line]:
    return list(islice(filter(has_text, lines), max_rows))
