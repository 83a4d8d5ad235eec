"""The guards that `serve` and the Airflow status page share: a file allowlist, HTML sanitizing and headers."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from bs4 import BeautifulSoup

from caribcheck.core.workspace import CORPUS, DATA_DOCS, Workspace
from caribcheck.rendering.templating import render_html

_CARD_DIR = PurePosixPath(CORPUS).parent
DATA_CARD = f"{_CARD_DIR}/README.md"
# Glob patterns of the files that the data card links to, and of the Data Docs pages.
CARD_FILES = (f"{_CARD_DIR}/charts/*.svg", f"{_CARD_DIR}/croissant.json")
VALIDATION_RESULTS, VALIDATION_SUITES = f"{DATA_DOCS}/validations/**/*.html", f"{DATA_DOCS}/expectations/*.html"
# A file that marks Data Docs as built from masked columns. Those of earlier versions can quote private values.
DATA_DOCS_MARKER = "masked"
# Includes the controls that need the CDN's scripts, and the links to the index page, which is empty without them.
_REMOVED_ELEMENTS = "script, link, img, style, footer, nav, .sticky, [data-toggle=collapse], .collapse"


def glob_files(workspace: Workspace, pattern: str) -> Iterator[tuple[str, Path]]:
    for file in sorted(workspace.root.glob(pattern)):
        if file.is_file() and not file.is_symlink():
            yield file.relative_to(workspace.root).as_posix(), file


def find_allowed_file(workspace: Workspace, patterns: Iterable[str], path: str) -> Path | None:
    """Returns the file at `path` if it matches `patterns`. `path` is only compared, which prevents path traversal."""
    return next((file for pattern in patterns for name, file in glob_files(workspace, pattern) if name == path), None)


def read_markdown_body(file: Path) -> str:
    return re.sub(r"(?s)\A---\n.*?\n---\n", "", file.read_text("utf-8", "replace"))


def strip_external_resources(file: Path) -> str:
    """Returns a Great Expectations Data Docs page without its CDN-hosted styles, icons and scripts."""
    page = BeautifulSoup(file.read_bytes(), "lxml")
    for tag in page.select(_REMOVED_ELEMENTS):
        tag.decompose()
    css = render_html(Path(__file__).with_name("templates") / "data_docs.css")
    (page.head or page).append(page.new_tag("style", string=css))
    return str(page)


def build_security_headers(*, sandbox: str = "", **sources: str) -> dict[str, str]:
    """Returns headers whose Content-Security-Policy allows only `sources`, such as `img_src="data:"`."""
    directives = dict.fromkeys(("default_src", "form_action", "base_uri", "frame_ancestors"), "'none'") | sources
    policy = "; ".join(f"{name.replace('_', '-')} {value}" for name, value in directives.items())
    return {
        "Content-Security-Policy": f"sandbox {sandbox}; {policy}" if sandbox else policy,
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
    }
