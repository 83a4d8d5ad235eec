"""HTML routes for sign-in, check, search and the API reference."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Request, Response
from fastapi.responses import FileResponse

from caribcheck.checking.message import MAX_CHARACTERS
from caribcheck.core.errors import CaribcheckError
from caribcheck.review.rows import RequestError
from caribcheck.review.search import count_filter_values, search_claims
from caribcheck.web.context import ContextDependency
from caribcheck.web.errors import get_status_code
from caribcheck.web.security import SIGN_IN_PATH
from caribcheck.web.templating import get_display_name, render_page

router = APIRouter()
FormField = Annotated[str, Form()]


@router.get("/style.css")
def get_stylesheet() -> Response:
    return FileResponse(Path(__file__).with_name("style.css"), headers={"Cache-Control": "max-age=600"})


@router.get("/docs")
def show_api_docs(request: Request) -> Response:
    return render_page("docs", schema=request.app.openapi(), base_url=str(request.base_url).rstrip("/"))


@router.get(SIGN_IN_PATH)
def show_sign_in_form(then: str = "/") -> Response:
    return render_page("sign_in", then=then)


@router.post(SIGN_IN_PATH)
def submit_sign_in_form(
    context: ContextDependency, request: Request, token: FormField = "", then: FormField = "/"
) -> Response:
    try:
        return context.security.start_session(request, token, then)
    except HTTPException as error:
        return render_page("sign_in", error.status_code, then=then, error_message=error.detail)


@router.get("/")
def show_check_form(context: ContextDependency) -> Response:
    return render_page("check", release=context.read_release(), text="", answer=None)


# POST, because GET would record users' messages in browser history and proxy logs.
@router.post("/")
def submit_check_form(context: ContextDependency, text: FormField = "") -> Response:
    # Browsers submit line breaks as CRLF.
    text = text.replace("\r\n", "\n")
    page_values = {"release": context.read_release(), "text": text}
    try:
        if not text.strip():
            raise RequestError("type or paste a claim first")
        if len(text) > MAX_CHARACTERS:
            raise RequestError(f"a message must have at most {MAX_CHARACTERS:,} characters")
        return render_page("check", **page_values, answer=context.checker.check(text))
    except CaribcheckError as error:
        return render_page("check", get_status_code(error), **page_values, answer=None, error_message=str(error))


@router.get("/search")
def show_search_page(context: ContextDependency, request: Request) -> Response:
    query_params = dict(request.query_params)
    counts = count_filter_values(context.workspace, use_pool=bool(query_params.get("pool")))
    # The requested value stays selected, even if no row has it.
    choices = {
        name: {value: get_display_name(value, name) for value in (*values, query_params.get(name)) if value}
        for name, values in counts.items()
    }
    page_values = {"release": context.read_release(), "query_params": query_params, "choices": choices}
    try:
        return render_page("search", **page_values, results=search_claims(context.workspace, **query_params))
    except CaribcheckError as error:
        return render_page("search", get_status_code(error), **page_values, results=None, error_message=str(error))
