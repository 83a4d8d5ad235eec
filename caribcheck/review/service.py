"""Reads the review queue and records single decisions. Safe for concurrent reviewers."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd
from pydantic import BaseModel, ConfigDict, Field

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.reviews import Decision, Reviews
from caribcheck.core.records.schema import MAX_CHARACTERS
from caribcheck.core.workspace import REVIEWS, Workspace
from caribcheck.review import pending
from caribcheck.review.queue import ORPHANED, build_queue, load_cached_reviews, load_latest_claims
from caribcheck.review.rows import Page, Pagination, RequestError, Row, parse_request, to_rows
from caribcheck.review.sheet import DECISION_CHOICES, parse_decision
from caribcheck.storage.pointers import require_complete_data

_MAX_DUPLICATES = 10


class RowNotFoundError(RequestError):
    """No row or decision has the requested id."""


class DecisionConflictError(RequestError):
    """The row's current decision is not the revision that the request replaces."""


class Decided(BaseModel):
    """A reviewer's decision."""

    verdict: str | None = Field(description="Null removes the row's label.")
    claim: str = Field(description="The statement that the verdict applies to.")
    note: str
    revision: str = Field(description="Pass it as `replaces` to change or undo this decision.")


class Case(BaseModel):
    """A row with its duplicates and its decision."""

    id: str
    key: str = Field(description="The row's id and content hash, so that a later correction reopens the decision.")
    text: str
    why: str | None = Field(description="The review reason from the last run.")
    row: Row | None = Field(description="Null if the row no longer exists and only its decision remains.")
    duplicates: list[Row] = Field(description=f"Up to {_MAX_DUPLICATES} other rows of its cluster.")
    decided: Decided | None


class Queue(Page):
    """A page of the review queue, highest priority first."""

    reasons: dict[str, int] = Field(description="The row count for each review reason.")
    cases: list[Case]


class Entry(BaseModel):
    """A decision submitted by a reviewer."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    key: str = Field(max_length=50, description="The case's `key`, or a row's id.")
    decision: str = Field(min_length=1, max_length=100, description=f"One of `{'`, `'.join(DECISION_CHOICES)}`.")
    claim: str = Field("", max_length=MAX_CHARACTERS, description="The statement to label, if not the row's text.")
    text: str = Field("", max_length=MAX_CHARACTERS, description="The text as it was shown, in case it changes.")
    note: str = Field("", max_length=10_000, description="Private.")
    replaces: str = Field("", max_length=50, description="The `revision` of the row's decision, if it has one.")


def get_queue_page(workspace: Workspace, /, **paging: Any) -> Queue:
    """Returns a page of the review queue. `paging` has the fields of `Pagination`."""
    pagination = parse_request(Pagination, paging)
    claims, reviews = _load_claims_and_reviews(workspace)
    rows = build_queue(claims, reviews, include_all=False)
    cases = _build_cases([_parse_row_id(key) for key in rows["key"].iloc[pagination.row_slice]], claims, reviews)
    reasons = rows["why"].value_counts(sort=False).to_dict()
    return Queue(**pagination.get_page_fields(len(rows)), reasons=reasons, cases=cases)


def get_case(workspace: Workspace, row_id: str) -> Case:
    """Returns the case for `row_id`, whether or not the row is in the queue."""
    if not (cases := _build_cases([row_id], *_load_claims_and_reviews(workspace))):
        raise RowNotFoundError(f"there is no row {row_id[:50]}")
    return cases[0]


def get_next_row_id(workspace: Workspace, row_id: str) -> str | None:
    """Returns the id after `row_id` in the queue, or the first id if `row_id` is last or not in the queue."""
    rows = build_queue(*_load_claims_and_reviews(workspace), include_all=False)
    row_ids = [_parse_row_id(key) for key in rows["key"]]
    next_index = row_ids.index(row_id) + 1 if row_id in row_ids else 0
    return next((other_id for other_id in row_ids[next_index:] + row_ids if other_id != row_id), None)


def record_decision(workspace: Workspace, key: str, decision: str, **fields: str) -> Decided | None:
    """Records a decision like `review --import`, blocking on the workspace lock. `Entry` lists the fields."""
    saved_decision = enqueue_decision(workspace, parse_request(Entry, {"key": key, "decision": decision, **fields}))
    with workspace.acquire_lock():
        pending.flush_pending_decisions(workspace)
        pending.commit_reviews(workspace)
    return saved_decision


def enqueue_decision(workspace: Workspace, entry: Entry) -> Decided | None:
    """Saves `entry` as pending, without the workspace lock. Raises if `entry.replaces` is not the current revision."""
    claims = load_latest_claims(workspace)
    rows = claims[claims["id"] == _parse_row_id(entry.key)]
    with pending.edit_pending_decisions(workspace) as entries:
        reviews = _merge_reviews(workspace, entries)
        rows_by_id = {row.id: row for row in rows[~reviews.is_withdrawn(rows)].itertuples()}
        try:
            row_id, decision = parse_decision(entry.model_dump(), rows_by_id, reviews)
        except CaribcheckError as error:
            raise RequestError(str(error)) from error
        previous_decision = _serialize_decision(reviews.decisions.get(row_id))
        if decision != reviews.decisions.get(row_id):
            if previous_decision and previous_decision.revision != entry.replaces:
                verdict = previous_decision.verdict or "none"
                raise DecisionConflictError(f"conflict: row {row_id} already has a decision with verdict {verdict}")
            entries[row_id] = decision and decision._asdict()
    return _serialize_decision(decision)


def _parse_row_id(key: str) -> str:
    return key.partition(":")[0].lower()


def _load_claims_and_reviews(workspace: Workspace) -> tuple[pd.DataFrame, Reviews]:
    return load_latest_claims(workspace), _merge_reviews(workspace, pending.read_pending_decisions(workspace))


def _merge_reviews(workspace: Workspace, entries: Mapping[str, Any]) -> Reviews:
    """Adds pending `entries` to the stored reviews. Read them first, so that a concurrent flush hides none."""
    # Checked only in a fresh clone: once batches exist, a push may be rewriting the pointer file.
    if not any((workspace / REVIEWS).glob("*.json")):
        require_complete_data(workspace, [REVIEWS])
    stored_reviews = load_cached_reviews(workspace)
    decisions = stored_reviews.decisions | {row_id: fields and Decision(**fields) for row_id, fields in entries.items()}
    return replace(stored_reviews, decisions={row_id: decision for row_id, decision in decisions.items() if decision})


def _serialize_decision(decision: Decision | None) -> Decided | None:
    if not decision:
        return None
    revision = hashlib.sha256(repr(tuple(decision)).encode()).hexdigest()[:12]
    return Decided(verdict=decision.verdict, claim=decision.claim, note=decision.note, revision=revision)


def _build_cases(row_ids: list[str], claims: pd.DataFrame, reviews: Reviews) -> list[Case]:
    cluster_rows = claims[claims["cluster"].isin(claims.loc[claims["id"].isin(row_ids), "cluster"])]
    cluster_rows = cluster_rows[~reviews.is_withdrawn(cluster_rows)]
    is_displayed = cluster_rows.groupby("cluster").cumcount() <= _MAX_DUPLICATES
    cluster_rows = cluster_rows[is_displayed | cluster_rows["id"].isin(row_ids)]
    rows, reasons = to_rows(cluster_rows), cluster_rows["why_review"].fillna("")
    rows_by_id = dict(zip(cluster_rows["id"], zip(rows, cluster_rows["seen"], reasons, strict=True), strict=True))
    clusters = defaultdict(list)
    for row in rows:
        clusters[row.cluster].append(row)
    cases, orphan_ids = [], set(reviews.find_orphans(claims["id"])["id"])
    for row_id in row_ids:
        decision = reviews.decisions.get(row_id)
        if row_id in rows_by_id:
            row, content_hash, review_reason = rows_by_id[row_id]
            duplicates = [member for member in clusters[row.cluster] if member is not row][:_MAX_DUPLICATES]
            fields = {"text": row.text, "why": review_reason or None, "row": row, "duplicates": duplicates}
        elif decision and row_id in orphan_ids:
            content_hash = decision.seen
            fields = {"text": decision.claim, "why": ORPHANED, "row": None, "duplicates": []}
        else:
            continue
        identity = {"id": row_id, "key": f"{row_id}:{content_hash}"}
        cases.append(Case.model_validate({**identity, "decided": _serialize_decision(decision), **fields}))
    return cases
