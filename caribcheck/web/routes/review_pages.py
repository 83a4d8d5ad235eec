"""HTML routes for the review queue and the decision form."""

from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from caribcheck.review.pending import read_pending_decisions
from caribcheck.review.rows import RequestError, parse_request
from caribcheck.review.service import DecisionConflictError, Entry, get_case, get_next_row_id, get_queue_page
from caribcheck.web.context import AppContext, ContextDependency
from caribcheck.web.errors import get_status_code
from caribcheck.web.routes.pages import FormField
from caribcheck.web.templating import render_page

router = APIRouter(prefix="/review")


@router.get("")
def show_queue(context: ContextDependency, request: Request) -> Response:
    query_params = dict(request.query_params)
    banner_values = _get_banner_values(context, query_params.pop("saved", ""))
    queue = get_queue_page(context.workspace, **query_params)
    pending_count = len(read_pending_decisions(context.workspace))
    return render_page("queue", **banner_values, query_params=query_params, queue=queue, pending_count=pending_count)


@router.get("/{name}")
def show_case(context: ContextDependency, name: str, saved: str = "") -> Response:
    return _render_form(context, name, 200, saved, form_values={})


@router.post("/{name}")
def submit_decision(
    context: ContextDependency,
    name: str,
    key: FormField,
    text: FormField = "",
    decision: FormField = "",
    claim: FormField = "",
    note: FormField = "",
    replaces: FormField = "",
) -> Response:
    form_values = {"key": key, "text": text, "decision": decision, "claim": claim, "note": note, "replaces": replaces}
    # Computed first, because the decision removes the row from the queue.
    next_id = get_next_row_id(context.workspace, name)
    try:
        context.submit_decision(parse_request(Entry, form_values))
    except RequestError as error:
        message = f"not saved: {error}"
        if isinstance(error, DecisionConflictError):
            # The form now shows the conflicting decision, so submitting again replaces it.
            del form_values["replaces"]
            message = "not saved: another reviewer saved a conflicting decision for this row. Save again to replace it"
        return _render_form(context, name, get_status_code(error), "", form_values=form_values, error_message=message)
    return RedirectResponse(f"/review{f'/{next_id}' if next_id else ''}?saved={key[:16].lower()}", 303)


def _render_form(context: AppContext, row_id: str, status_code: int, saved_id: str, **page_values: Any) -> Response:
    case, next_id = get_case(context.workspace, row_id), get_next_row_id(context.workspace, row_id)
    page_values |= _get_banner_values(context, saved_id)
    return render_page("case", status_code, **page_values, case=case, next_id=next_id)


def _get_banner_values(context: AppContext, saved_id: str) -> dict[str, Any]:
    saved_id = saved_id if saved_id.isalnum() else ""
    return {"release": context.read_release(), "saved": saved_id, "write_error": context.writer.last_error}
