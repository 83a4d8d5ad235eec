"""The routes of the caribcheck page in Airflow. Airflow does not authorize plugin routes, so this app does."""

from typing import Annotated, Any
from urllib.parse import quote

from airflow.api_fastapi.auth.managers.models.resource_details import AccessView
from airflow.api_fastapi.core_api.security import requires_access_asset, requires_access_view
from fastapi import Depends, FastAPI, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.exceptions import HTTPException
from starlette.middleware.base import RequestResponseEndpoint

from caribcheck.airflow.workspace import open_workspace
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.pipeline_steps import read_steps
from caribcheck.core.workspace import CANDIDATE_CARD, DATA_DOCS, MODEL_CARD, Workspace
from caribcheck.rendering import documents
from caribcheck.rendering.documents import (
    CARD_FILES,
    DATA_CARD,
    DATA_DOCS_MARKER,
    VALIDATION_RESULTS,
    VALIDATION_SUITES,
)
from caribcheck.rendering.templating import render_html
from caribcheck.reports.status.state import WorkspaceStatus
from caribcheck.reports.status.templating import TEMPLATE_DIR
from caribcheck.reports.summary import read_stage_stats

_CARDS = {DATA_CARD: "Data card", MODEL_CARD: "Model card", CANDIDATE_CARD: "Candidate card"}
# Files keep their relative paths under files/, so that links between them resolve.
_TABS = {"Status": "", "Steps": "steps", "Data Docs": "data-docs"}
_TABS |= {title: f"files/{path}" for path, title in _CARDS.items()}
_MEDIA_TYPES = {".svg": "image/svg+xml", ".json": "application/json"}
# These pages show crawled text on Airflow's origin, so scripts and cross-origin resources are blocked.
_CSP_SOURCES = dict.fromkeys(("img_src", "frame_src", "frame_ancestors"), "'self'") | {"style_src": "'unsafe-inline'"}
_HEADERS = documents.build_security_headers(sandbox="allow-same-origin", **_CSP_SOURCES)
_HEADERS["Referrer-Policy"] = "no-referrer"

app = FastAPI(
    # The schema route would bypass the authorization dependencies.
    openapi_url=None,
    dependencies=[Depends(requires_access_view(AccessView.PLUGINS)), Depends(requires_access_asset("GET"))],
    telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
)


WorkspaceDependency = Annotated[Workspace, Depends(open_workspace)]


@app.get("/")
def get_status_page(request: Request, workspace: WorkspaceDependency) -> Response:
    return _render_page(request, "status", "Status", status=WorkspaceStatus.from_workspace(workspace))


@app.get("/status.json")
def get_status_json(workspace: WorkspaceDependency) -> Response:
    return JSONResponse(WorkspaceStatus.from_workspace(workspace).as_json())


@app.get("/steps")
def get_steps_page(request: Request, workspace: WorkspaceDependency) -> Response:
    stage_stats = read_stage_stats(workspace, read_steps(workspace).list_names())
    return _render_page(request, "steps", "Steps", stage_stats=stage_stats)


@app.get("/data-docs")
def get_data_docs_page(request: Request, workspace: WorkspaceDependency, suite: str = "") -> Response:
    results = {
        file.relative_to(workspace / DATA_DOCS).parts[1]: _build_url(request, f"files/{quote(path)}")
        for path, file in documents.glob_files(workspace, VALIDATION_RESULTS)
        if _has_masked_data_docs(workspace)
    }
    if not results:
        return _render_page(request, "error", "Data Docs", message="this version has not validated the workspace yet")
    suite = suite if suite in results else max(results)
    return _render_page(request, "data_docs", "Data Docs", results=results, suite=suite)


@app.get("/files/{path:path}")
def get_file(request: Request, workspace: WorkspaceDependency, path: str) -> Response:
    data_docs = (VALIDATION_RESULTS, VALIDATION_SUITES) if _has_masked_data_docs(workspace) else ()
    file = documents.find_allowed_file(workspace, (*_CARDS, *CARD_FILES, *data_docs), path)
    if path in _CARDS:
        if not file:
            return _render_page(request, "error", _CARDS[path], message="this card does not exist yet: a run writes it")
        return _render_page(request, "card", _CARDS[path], text=documents.read_markdown_body(file))
    if not file:
        raise HTTPException(404, "there is no such file")
    if file.suffix == ".html":
        return HTMLResponse(documents.strip_external_resources(file))
    return Response(file.read_bytes(), media_type=_MEDIA_TYPES[file.suffix])


@app.exception_handler(HTTPException)
def _handle_http_error(request: Request, error: HTTPException) -> Response:
    messages = {401: "log in to Airflow to see this page", 403: "your Airflow login is not permitted to view this page"}
    return _render_error(messages.get(error.status_code, error.detail), error.status_code)


@app.exception_handler(CaribcheckError)
@app.exception_handler(OSError)
def _handle_expected_error(request: Request, error: Exception) -> Response:
    return _render_error(str(error), 503)


@app.middleware("http")
async def _add_security_headers(request: Request, call_next: RequestResponseEndpoint) -> Response:
    response = await call_next(request)
    response.headers.update(_HEADERS)
    return response


def _has_masked_data_docs(workspace: Workspace) -> bool:
    return (workspace / DATA_DOCS / DATA_DOCS_MARKER).exists()


def _render_page(request: Request, template: str, title: str, **values: Any) -> Response:
    tabs = {name: _build_url(request, path) for name, path in _TABS.items()}
    return HTMLResponse(render_html(TEMPLATE_DIR / f"{template}.html", title=title, tabs=tabs, **values))


def _render_error(message: str, status_code: int) -> Response:
    return HTMLResponse(render_html(TEMPLATE_DIR / "error.html", title="Error", tabs={}, message=message), status_code)


def _build_url(request: Request, path: str) -> str:
    return f"{request.scope['root_path']}/{path}"
