"""The JSON API. A route's `name` is its public operation id and summary; its docstring is its description."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from caribcheck.checking.answer import Answer
from caribcheck.checking.message import MAX_CHARACTERS
from caribcheck.review import search, service
from caribcheck.review.rows import Pagination
from caribcheck.storage.model_tags import get_current_model_tag
from caribcheck.web.context import ContextDependency
from caribcheck.web.errors import Failure
from caribcheck.web.routes.reports import Report, list_reports
from caribcheck.web.security import MAX_BODY_BYTES, TOKEN_VARIABLE

MAX_BATCH_SIZE = 1000
API_DESCRIPTION = f"""\
Check claims, search the corpus and review labels. Send JSON, at most {MAX_BODY_BYTES // 2**20} MB per request.
Send the server's token as `Authorization: Bearer TOKEN`.

An error response is `{{"error": "…"}}`, with status 401 (no token), 403 (cross-site write), 404, 409 (conflicting
decision), 413 (too large), 422 (invalid parameter) or 503 (the workspace is not ready, e.g. it has no release).
"""

router = APIRouter(
    prefix="/api",
    # Only declares the token in the schema. The security middleware enforces it.
    dependencies=[
        Depends(HTTPBearer(auto_error=False, description=f"The token printed at start-up, or {TOKEN_VARIABLE}."))
    ],
    responses={status_code: {"model": Failure} for status_code in ("4XX", 422, 503)},
)
Text = Annotated[str, Field(max_length=MAX_CHARACTERS, description="A claim, or a whole forwarded message.")]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{"text": "Garlic cures dengue"}]})

    text: Text


class Batch(BaseModel):
    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{"texts": ["Garlic cures dengue"]}]})

    texts: list[Text] = Field(max_length=MAX_BATCH_SIZE, description="Claims, or whole forwarded messages.")


class Status(BaseModel):
    release: str | None = Field(description="The tag of the release that is served.")
    model: str | None = Field(description="The tag of the detector that computes the risk.")
    sample: bool = Field(description="Whether the rows are the sample's model-written fiction.")


@router.post("/check", name="check")
def check_message(context: ContextDependency, message: Message) -> Answer:
    """Returns earlier fact-checks, evidence and risk, like `caribcheck check --json`. The risk is never a verdict.

    A match whose `relation` is `likely` gives no verdict: `why` says why not, and `differences` lists the words of its
    claim that the message lacks. `probability` is that of the message asserting the claim.

    To cite a match, use `publisher`, `url`, `explanation` and a date: `reviewed` if a reviewer decided, else
    `published`, else `year`. For a claim that is not in English, `translation` is `machine` if `claim_en` is a machine
    translation, and `unavailable` if there is no reliable one.
    """
    return context.checker.check(message.text)


@router.post("/check/batch", name="check_batch")
def check_batch(context: ContextDependency, batch: Batch) -> list[Answer]:
    """Returns one answer per text, in input order."""
    return list(context.checker.check_many(batch.texts))


@router.get("/claims", name="search_claims")
def search_claims(context: ContextDependency, query: Annotated[search.SearchQuery, Query()]) -> search.Found:
    """Returns the latest release's rows whose text or English text has all the words, ignoring case and accents."""
    return search.search_claims(context.workspace, **dict(query))


@router.get("/filters", name="list_filters")
def list_filters(context: ContextDependency, pool: bool = False) -> dict[str, dict[str, int]]:
    """Returns the row count of each value of each `/api/claims` filter."""
    return search.count_filter_values(context.workspace, pool)


@router.get("/review", name="review_queue")
def get_review_queue(context: ContextDependency, paging: Annotated[Pagination, Query()]) -> service.Queue:
    """Returns a page of the rows that need review."""
    return service.get_queue_page(context.workspace, **dict(paging))


@router.get("/review/{id}", name="review_case")
def get_review_case(context: ContextDependency, id: str) -> service.Case:
    """Returns the row `id` with its decision, whether or not it needs review."""
    return service.get_case(context.workspace, id)


@router.post("/review", name="decide", responses={409: {"model": Failure}})
def submit_decision(context: ContextDependency, entry: service.Entry) -> service.Decided | None:
    """Saves a decision, which the next run applies. Returns null for `undo`.

    If the row has a decision whose `revision` differs from `replaces`, nothing changes and the status is 409.
    """
    return context.submit_decision(entry)


@router.get("/reports", name="reports")
def get_reports(context: ContextDependency) -> list[Report]:
    """Lists the workspace's reports."""
    return list_reports(context.workspace)


@router.get("/status", name="status")
def get_status(context: ContextDependency) -> Status:
    """Returns the release and the model that are being served."""
    release, model = context.read_release(), get_current_model_tag(context.workspace)
    return Status(release=release.get("tag"), model=model, sample=bool(release.get("sample")))
