"""Reads a reviewer's decisions from a spreadsheet."""

import re
from pathlib import Path
from typing import Any

import pandas as pd

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.content_hashes import matches_published_text
from caribcheck.core.records.reviews import Decision, Reviews
from caribcheck.core.records.schema import MAX_CHARACTERS, MIN_CHARACTERS, ReviewReason
from caribcheck.core.records.verdicts import VERDICTS, get_verdict
from caribcheck.core.text.normalize import clean_text
from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.nlp.lexicon.headline_cues import has_negation
from caribcheck.tables.reader import read_table
from caribcheck.transforms.label.headlines import is_question, parse_headline
from caribcheck.transforms.label.rated_claims import is_refutation, strip_verdict

DECISION_CHOICES = (*VERDICTS, "none", "undo")
_COLUMN_ALIASES = {name: [name] for name in ("key", "decision", "claim", "text", "note")}
_COLUMN_ALIASES |= {"key": ["key", "id"], "note": ["note", "notes"]}
_KEY_PATTERN = re.compile(r"([0-9a-f]{16})(?::((?:[0-9a-f]{8}-){2}[0-9a-f]{8}))?")
_MAX_ERRORS = 10


def read_decisions(path: Path, claims: pd.DataFrame, reviews: Reviews) -> dict[str, Decision | None]:
    """Returns the new decisions in `path` by claim id (None is an undo). Raises if any row is invalid."""
    table = read_table(path, _COLUMN_ALIASES, required_columns=["key", "decision"])
    filled_rows = [row for row in table.rows if row.cells["decision"] or row.cells["claim"]]
    is_referenced = claims["id"].isin([row.cells["key"][:16].lower() for row in filled_rows])
    rows_by_id = {claim.id: claim for claim in claims[is_referenced].itertuples()}
    errors = [f"{location}: {reason}" for location, reason in table.malformed_rows]
    decisions: dict[str, Decision | None] = {}
    for row in filled_rows:
        try:
            row_id, decision = parse_decision(row.cells, rows_by_id, reviews)
            if decisions.setdefault(row_id, decision) != decision:
                raise CaribcheckError(f"an earlier line has a conflicting decision for row {row_id}")
        except CaribcheckError as error:
            errors.append(f"{row.location}: {error}")
    if errors:
        suffix = f"; and {len(errors) - _MAX_ERRORS} more" if len(errors) > _MAX_ERRORS else ""
        raise CaribcheckError(f"nothing was imported from {path}: {'; '.join(errors[:_MAX_ERRORS])}{suffix}")
    return {row_id: decision for row_id, decision in decisions.items() if decision != reviews.decisions.get(row_id)}


def parse_decision(cells: dict[str, str], rows_by_id: dict[str, Any], reviews: Reviews) -> tuple[str, Decision | None]:
    if not (key_match := _KEY_PATTERN.fullmatch(cells["key"].lower())):
        raise CaribcheckError(f"{cells['key'][:50]!r} is not a row's key or id")
    row_id, choice = key_match[1], normalize_phrase(cells["decision"])
    if choice == "undo" and (row_id in rows_by_id or row_id in reviews.decisions):
        return row_id, None
    if row_id not in rows_by_id:
        raise CaribcheckError(f"row {row_id} no longer exists")
    if not choice:
        raise CaribcheckError(f"row {row_id} has a claim but no decision")
    verdict = {"real": "true", "other": "other"}.get(choice) or get_verdict(cells["decision"])
    if not verdict and choice != "none":
        raise CaribcheckError(f"the decision {cells['decision'][:30]!r} is not one of {', '.join(DECISION_CHOICES)}")
    row = rows_by_id[row_id]
    content_hash, sheet_text = key_match[2] or row.seen, clean_text(cells["text"])
    # If the sheet's text differs (edited, or the row changed after the export), the decision is about the sheet's.
    has_other_text = normalize_phrase(sheet_text) not in ("", normalize_phrase(row.text))
    claim = clean_text(cells["claim"]) or (sheet_text if has_other_text else row.text)
    if verdict:
        is_original_text = matches_published_text(content_hash, claim) or matches_published_text(row.seen, claim)
        _validate_claim(claim, bool(cells["claim"]), is_original_text, row, verdict)
    url, import_id = (value if pd.notna(value) else None for value in (row.url, row.import_id))
    return row_id, Decision(verdict, claim, content_hash, url, import_id, cells["note"])


def _validate_claim(claim: str, is_entered: bool, is_original_text: bool, row: Any, verdict: str) -> None:
    """Raises unless `claim` is a claim. A verdict on a debunk headline would label the correction itself as false."""
    if is_refutation(claim) or strip_verdict(claim) != claim:
        raise CaribcheckError(f"the text {claim[:50]!r} contains a verdict: write only the claim under `claim`")
    if not MIN_CHARACTERS <= len(claim) <= MAX_CHARACTERS:
        raise CaribcheckError(f"claim length {len(claim)} is outside {MIN_CHARACTERS} to {MAX_CHARACTERS:,} characters")
    may_be_debunk = row.why_review == ReviewReason.DEBUNK
    is_debunk_headline = (may_be_debunk or pd.isna(row.rating)) and parse_headline(claim).kind in ("review", "debunk")
    # An outlet's negative headline is more often a correction than a hoax.
    if pd.isna(row.rating) and (may_be_debunk or row.label_basis == "outlet"):
        is_debunk_headline |= has_negation(claim, row.language)
    may_not_be_claim = is_original_text and (is_debunk_headline or (may_be_debunk and not is_entered))
    if may_not_be_claim and (verdict != "true" or is_question(claim)):
        hint = f"under `claim`, write in other words the statement that is {verdict}"
        raise CaribcheckError(f"its text may not be the claim: {hint}")
