"""Derives the link and the id of an imported row."""

import re
import unicodedata
from typing import NamedTuple

from caribcheck.core.records.schema import compute_claim_id
from caribcheck.core.text.urls import find_link
from caribcheck.tables.reader import Row
from caribcheck.transforms.extract.html.claims import extract_page_url

# Stored with each import. Version 1 kept the punctuation after a link, read no link from a formula or an ODS cell,
# and preferred a title to a column such as "claim checked". Its rows keep their ids.
ID_VERSION = 2
# An id that a spreadsheet reads as a number, or what it then writes.
_NUMBER = re.compile(r"\d+([.,]\d+)?(e\+?\d+)?", re.I)


class Identity(NamedTuple):
    url: str | None
    id: str
    # The id under `ID_VERSION`.
    current_id: str


def identify_review(row: Row) -> Identity:
    """A ClaimReview's link and claim are verbatim, so that its id is that of its page."""
    url = extract_page_url(row.cells["url"])
    claim_id = compute_claim_id(url, row.cells["claim"])
    return Identity(url, claim_id, claim_id)


def identify_table_row(row: Row, text_column: str, is_export: bool, id_version: int) -> Identity:
    # Editors vary spaces and accents.
    key = " ".join(unicodedata.normalize("NFC", row.cells[text_column]).split())
    verbatim_url = extract_page_url(row.cells["url"]) or extract_page_url(row.links.get("url", ""))
    exported_id = row.cells["id"] if is_export and re.fullmatch("[0-9a-f]{16}", row.cells["id"]) else None
    url = verbatim_url if exported_id else _find_typed_url(row, verbatim_url)
    current_id = exported_id or compute_claim_id(url, key)
    if is_export and _NUMBER.fullmatch(row.cells["id"]):
        # Under 1% of ids look like numbers, so a recomputed id that does is the one that the spreadsheet rounded.
        current_id = next(
            filter(_NUMBER.fullmatch, (compute_claim_id(url, key), compute_claim_id(url, ""))), current_id
        )
    claim_id = current_id if id_version == ID_VERSION else exported_id or compute_claim_id(verbatim_url, key)
    return Identity(url, claim_id, current_id)


def _find_typed_url(row: Row, verbatim_url: str | None) -> str | None:
    """A cell's text precedes its hyperlink, which may outlive an edit, unless the text is abbreviated."""
    cell, hyperlink = row.cells["url"], row.links.get("url", "")
    typed_url = None if hyperlink and cell.endswith(("…", "...")) else find_link(cell[:2000])
    if typed_url == verbatim_url and not row.inline_links:
        return verbatim_url
    return next(
        filter(None, map(extract_page_url, (row.inline_links.get("url", ""), typed_url or "", hyperlink))), None
    )
