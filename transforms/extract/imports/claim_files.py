"""Parses a user-supplied claim file: a table or ClaimReview JSON."""

import hashlib
import shlex
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records import schema
from caribcheck.nlp.dates import AmbiguousDateError, parse_date_column
from caribcheck.nlp.partial_dates import find_year
from caribcheck.tables.reader import Table
from caribcheck.transforms.extract.html.markup import clean_markup
from caribcheck.transforms.extract.imports import claim_tables
from caribcheck.transforms.extract.imports.footnotes import find_footnotes
from caribcheck.transforms.extract.imports.identity import ID_VERSION, identify_review, identify_table_row
from caribcheck.transforms.extract.imports.ratings import RatingReader, lookup_verdict

# The roles that `--column` accepts.
ROLES = ("claim", "rating", "url", "date", "source", "country", "language", "explanation")


@dataclass(frozen=True)
class ImportOptions:
    """The user's import options for a file. They are stored with the file, by field name."""

    columns: Mapping[str, str] = field(default_factory=dict)
    verdicts: Mapping[str, str] = field(default_factory=dict)
    day_first: bool | None = None
    sheet: str | None = None


@dataclass(frozen=True)
class ImportedClaim:
    id: str
    # The id under `ID_VERSION`.
    current_id: str
    location: str
    text: str
    # False in a file without ratings. If true and `rating` is None, the claim goes to review.
    is_rated: bool
    rating: str | None
    url: str | None
    published: datetime | None
    source: str
    country: str
    language: str
    # True for an exported row that was only presumed real.
    is_presumed_real: bool
    # True for a rated text that may be the fact-check's headline, which often states the opposite of the claim.
    may_be_headline: bool
    publisher: str = ""
    # Set only if the date has no day.
    year: int | None = None
    explanation: str | None = None

    def to_digest_line(self) -> str:
        """The digest of these lines is stored with each import, so any change makes a re-saved file look new."""
        rating = self.rating and self.rating.lower()
        details = self.publisher if self.publisher != self.source else "", self.year, self.explanation
        return (
            f"Claim(id={self.id!a}, place='', text={self.text!a}, rated={self.is_rated}, rating={rating!a}, "
            f"url={self.url!a}, published={self.published!a}, source={self.source!a}, country={self.country!a}, "
            f"language={self.language!a}, presumed={self.is_presumed_real}){' headline' * self.may_be_headline}"
            f"{ascii(details) if any(details) else ''}"
        )


class RowProblem(NamedTuple):
    location: str
    reason: str
    value: str = ""

    def to_json(self) -> dict[str, str]:
        return {"place": self.location, "reason": self.reason, "value": self.value}


@dataclass
class ClaimFile:
    # Maps each role to the header of its column.
    columns: dict[str, str]
    claims: list[ImportedClaim] = field(default_factory=list)
    # Rejected rows, and rows that are imported with one value dropped.
    rejected_rows: list[RowProblem] = field(default_factory=list)
    warnings: list[RowProblem] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def count_unknown_ratings(self) -> dict[str, int]:
        ratings = Counter(claim.rating for claim in self.claims)
        return {rating: count for rating, count in ratings.most_common() if rating and not lookup_verdict(rating)}

    def compute_digest(self) -> str:
        """Hashes the rows, ignoring their order, their locations and the case of ratings (Excel writes FALSE)."""
        lines = sorted(claim.to_digest_line() for claim in self.claims)
        return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:32]


def read_claim_file(
    content: bytes,
    file_name: str,
    options: ImportOptions,
    imported_at: datetime,
    max_length: int = schema.MAX_CHARACTERS,
    id_version: int = ID_VERSION,
) -> ClaimFile:
    """Raises CaribcheckError on ambiguous input, such as ratings of 0 and 1 or the date 03/04/2021."""
    review_table = claim_tables.parse_claim_reviews(content, file_name)
    table = review_table or claim_tables.parse_claim_table(content, file_name, options.columns, options.sheet)
    is_export = any(row.cells["basis"] in schema.LABEL_BASES for row in table.rows)
    if (
        is_export
        and table.columns.get("source") == "publisher"
        and "source" in table.unused_headers
        and not options.columns
    ):
        # An exported pool has both columns.
        mapped_headers = {"source": "source", "publisher": "publisher"}
        table = claim_tables.parse_claim_table(content, file_name, mapped_headers, options.sheet)
    verdict_map = {"1": "false", "0": "true"} if is_export else {}
    rating_reader = RatingReader(table, file_name, verdict_map | dict(options.verdicts))
    dates = _parse_dates(table, file_name, options.day_first)
    # A user who selects the claim column confirms that it holds claims, whatever its header.
    is_confirmed = "claim" in options.columns and not review_table
    text_column = "claim" if is_confirmed else claim_tables.select_text_column(table, id_version)
    footnote_locations = find_footnotes(table, text_column)

    roles = (
        {"claim": text_column} | {role: role for role in ROLES[2:]} | {"rating": next(iter(rating_reader.columns), "")}
    )
    claim_file = ClaimFile({role: table.columns[roles[role]] for role in ROLES if roles[role] in table.columns})
    claim_file.rejected_rows += (RowProblem(*bad_row) for bad_row in table.malformed_rows)
    claim_file.remarks += [*rating_reader.remarks, *_iter_remarks(table, rating_reader, text_column, is_confirmed)]
    claims: dict[str, ImportedClaim] = {}
    for row in table.rows:
        text, row_ratings = clean_markup(row.cells[text_column][: 10 * max_length]), rating_reader.read_ratings(row)
        basis = row.cells["basis"].lower()
        # These labels are not fact-checks, but a row with a rating and a URL would be imported as one.
        if basis in ("reviewer", "debunk", "outlet"):
            row_ratings = []
        reason = (
            "footnote" if row.location in footnote_locations else _get_rejection_reason(text, row_ratings, max_length)
        )
        if reason:
            claim_file.rejected_rows.append(RowProblem(row.location, reason, text[:60]))
            continue
        url, claim_id, current_id = (
            identify_review(row) if review_table else identify_table_row(row, text_column, is_export, id_version)
        )
        if row.cells["url"] and not url:
            claim_file.warnings.append(RowProblem(row.location, "no link to a page", row.cells["url"][:60]))
        published_at = dates[row.cells["date"]]
        year = None if published_at else find_year(row.cells["date"])
        if row.cells["date"] and not (published_at and published_at <= imported_at + schema.MAX_FUTURE_OFFSET):
            reason, published_at = "a date in the future" if published_at else "incomplete date", None
            claim_file.warnings.append(RowProblem(row.location, reason, row.cells["date"][:60]))
        may_be_headline = (
            bool(row_ratings) and not is_confirmed and claim_tables.may_be_headline(row, text_column, text)
        )
        claim = ImportedClaim(
            id=claim_id,
            current_id=current_id,
            location=row.location,
            text=text,
            is_rated=bool(row_ratings or basis in ("reviewer", "debunk") or (rating_reader.columns and not is_export)),
            rating=row_ratings[0] if row_ratings else None,
            url=url,
            published=published_at,
            source=_clean_short_cell(row.cells["source"]),
            country=_clean_short_cell(row.cells["country"]),
            language=_clean_short_cell(row.cells["language"]),
            is_presumed_real=basis == "outlet",
            may_be_headline=may_be_headline,
            publisher=claim_tables.read_publisher(row, "source" in options.columns),
            year=year,
            explanation=claim_tables.read_explanation(row, text, next(iter(row_ratings), None)),
        )
        _add_claim(claim, claims, claim_file)
    claim_file.claims = list(claims.values())
    return claim_file


def _add_claim(claim: ImportedClaim, claims: dict[str, ImportedClaim], claim_file: ClaimFile) -> None:
    """Adds `claim` to `claims`. A claim that is repeated with a different verdict goes to review."""
    first_claim = claims.setdefault(claim.id, claim)
    if first_claim is claim:
        return
    verdict, first_verdict = (version.rating and lookup_verdict(version.rating) for version in (claim, first_claim))
    if verdict and first_verdict and verdict != first_verdict:
        # The question mark keeps this rating from mapping to a verdict, whatever later rows say.
        claims[claim.id] = replace(first_claim, rating=f"{first_claim.rating} / {claim.rating}?")
        claim_file.rejected_rows.append(
            RowProblem(claim.location, "repeated with another verdict", first_claim.location)
        )
    elif verdict and not first_claim.rating:
        claims[claim.id] = claim
        claim_file.rejected_rows.append(RowProblem(first_claim.location, "repeated", claim.location))
    else:
        claim_file.rejected_rows.append(RowProblem(claim.location, "repeated", first_claim.location))


def _get_rejection_reason(text: str, ratings: list[str], max_length: int) -> str | None:
    if not text:
        return "no claim"
    if len(text) < schema.MIN_CHARACTERS:
        return "too short"
    if len(text) > max_length:
        return "too long"
    return "rating and verdict disagree" if len({*map(lookup_verdict, ratings)} - {None}) > 1 else None


@lru_cache(maxsize=10_000)
def _clean_short_cell(cell: str) -> str:
    return clean_markup(cell[:500])


def _parse_dates(table: Table, file_name: str, day_first: bool | None) -> dict[str, datetime | None]:
    try:
        return parse_date_column((row.cells["date"] for row in table.rows), day_first)
    except AmbiguousDateError as error:
        location = next(row.location for row in table.rows if row.cells["date"] == error.args[0])
        raise CaribcheckError(
            f"{file_name}, {location}: {error.args[0][:60]!r} is an ambiguous date, "
            "and the other dates do not resolve it: add --day-first or --month-first"
        ) from None


def _iter_remarks(table: Table, rating_reader: RatingReader, text_column: str, is_confirmed: bool) -> Iterator[str]:
    header = table.columns[text_column]
    if rating_reader.columns and not is_confirmed and claim_tables.is_headline_header(header):
        yield (
            f"{header!r} may hold fact-checks' headlines, so one that may be a correction goes to review; "
            f"if it holds only the rated claims, add --column {shlex.quote(f'claim={header}')}"
        )
    if not rating_reader.columns:
        yield "no rating column was found, so the rows are unlabelled; select one with --column rating=HEADER"
    if table.unused_headers:
        yield "columns not read: " + ", ".join(repr(header[:40]) for header in table.unused_headers[:20])
    if table.skipped_sheets:
        yield "sheets not read: " + ", ".join(map(repr, table.skipped_sheets))
