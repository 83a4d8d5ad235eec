"""Routes for the workspace's reports. No other workspace file is served."""

import html
import re
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse
from pydantic import BaseModel

from caribcheck.core.workspace import (
    CURRENT_MODEL,
    DATA_DOCS,
    EXPERIMENT_REPORTS,
    REPORT,
    RUMOUR_REPORTS,
    TOPIC_REPORTS,
    Workspace,
)
from caribcheck.rendering import documents
from caribcheck.rendering.documents import CARD_FILES, DATA_CARD, VALIDATION_RESULTS, VALIDATION_SUITES
from caribcheck.web.context import ContextDependency
from caribcheck.web.templating import render_page

router = APIRouter()
# Files keep their workspace paths under this prefix, so that relative links work.
_FILES_PREFIX = "/files"
# Maps each report kind's heading to its glob pattern and the command that generates it.
_REPORT_KINDS = {
    "Run report": (REPORT, "run"),
    "Data card": (DATA_CARD, "run --until release"),
    "Data Docs": (VALIDATION_RESULTS, "run --until release"),
    "Model card": (f"{CURRENT_MODEL}/README.md", "run"),
    "Experiments": (f"{EXPERIMENT_REPORTS}/**/*.html", "experiment"),
    "Topics": (f"{TOPIC_REPORTS}/**/*.html", "topics"),
    "Rumours": (f"{RUMOUR_REPORTS}/**/*.html", "rumours"),
}
_ALLOWED_PATTERNS = (*(pattern for pattern, _ in _REPORT_KINDS.values()), *CARD_FILES, VALIDATION_SUITES)
# Reports quote crawled text and may contain scripts. The sandbox gives them an opaque origin, and they load nothing.
_SANDBOX = "allow-scripts allow-popups allow-popups-to-escape-sandbox"
_SANDBOX_HEADERS = documents.build_security_headers(
    sandbox=_SANDBOX, img_src="data:", font_src="data:", style_src="'unsafe-inline'", script_src="'unsafe-inline'"
)
_MAX_TITLE_OFFSET = 20_000


class Report(BaseModel):
    kind: str
    title: str
    url: str
    written: datetime


def list_reports(workspace: Workspace) -> list[Report]:
    return [
        Report(
            kind=kind,
            title=_read_title(file),
            url=f"{_FILES_PREFIX}/{quote(path)}",
            written=datetime.fromtimestamp(file.stat().st_mtime, UTC),
        )
        for kind, (pattern, _) in _REPORT_KINDS.items()
        for path, file in documents.glob_files(workspace, pattern)
    ]


@router.get("/reports")
def show_reports(context: ContextDependency) -> Response:
    commands = {kind: command for kind, (_, command) in _REPORT_KINDS.items()}
    reports = list_reports(context.workspace)
    return render_page("reports", release=context.read_release(), commands=commands, reports=reports)


@router.get(f"{_FILES_PREFIX}/{DATA_DOCS}/index.html")
def redirect_data_docs_index(context: ContextDependency) -> Response:
    """Replaces the Data Docs index, which the run report links to and which is empty without CDN scripts."""
    paths = [path for path, _ in documents.glob_files(context.workspace, VALIDATION_RESULTS)]
    return RedirectResponse(f"{_FILES_PREFIX}/{quote(paths[0])}" if len(paths) == 1 else "/reports")


@router.get(_FILES_PREFIX + "/{path:path}")
def get_report_file(context: ContextDependency, path: str) -> Response:
    if not (file := documents.find_allowed_file(context.workspace, _ALLOWED_PATTERNS, path)):
        raise HTTPException(404, "report not found")
    if file.suffix == ".md":
        return render_page("card", title=_read_title(file), text=documents.read_markdown_body(file))
    if path.startswith(DATA_DOCS):
        return HTMLResponse(documents.strip_external_resources(file), headers=_SANDBOX_HEADERS)
    return FileResponse(file, headers=_SANDBOX_HEADERS)


def _read_title(file: Path) -> str:
    if file.suffix == ".md":
        match = re.search(r"(?m)^# (.+)", documents.read_markdown_body(file))
    else:
        with file.open(encoding="utf-8", errors="replace") as stream:
            match = re.search(r"<title>([^<]+)</title>", stream.read(_MAX_TITLE_OFFSET))
    return html.unescape(match[1]) if match else file.stem
