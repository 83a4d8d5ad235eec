"""Renders the web templates. Values are HTML-escaped, and only HTTP(S) URLs become links."""

from collections.abc import Mapping
from contextvars import ContextVar
from datetime import date
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from fastapi.responses import HTMLResponse

from caribcheck.checking import reply
from caribcheck.core.text.urls import get_host, normalize_url
from caribcheck.rendering.glossary import get_code_name
from caribcheck.rendering.templating import get_environment, render_html

# Set by the security middleware for an authenticated request, and submitted by each form that writes.
csrf_token = ContextVar("csrf_token", default="")
_TEMPLATE_DIR = Path(__file__).with_name("templates")
_DISPLAY_NAMES = {
    "verdict": {"partly_false": "Partly false", "none": "No verdict"},
    "basis": {
        "fact_checker": "Fact-checker",
        "dataset": "Data set",
        "debunk": "Debunk headline",
        "outlet": "Ordinary news",
        "none": "No basis",
    },
}


def render_page(template_name: str, status_code: int = 200, /, **values: Any) -> HTMLResponse:
    return HTMLResponse(render_html(_TEMPLATE_DIR / f"{template_name}.html", **values), status_code)


def get_display_name(value: str, filter_name: str) -> str:
    if filter_name in ("language", "territory"):
        return get_code_name(filter_name.replace("territory", "territories"), value)
    return value if filter_name == "source" else _DISPLAY_NAMES.get(filter_name, {}).get(value, value.capitalize())


def _format_date(day: date | None) -> str:
    return f"{day.day} {day:%b} {day.year}" if day else "undated"


def _build_url(path: str, parameters: Mapping[str, Any], **overrides: Any) -> str:
    query = {name: value for name, value in {**parameters, **overrides}.items() if value}
    return f"{path}?{urlencode(query)}" if query else path


_environment = get_environment(_TEMPLATE_DIR)
_environment.globals |= {"build_url": _build_url, "get_csrf_token": csrf_token.get}
_environment.filters |= {
    "name": get_display_name,
    "http_url": lambda url: url.strip() if url and normalize_url(url) else None,
    "host": lambda url: get_host(url).removeprefix("www."),
    "day": _format_date,
    "group_matches": reply.group_matches,
    "caveat": reply.describe_caveat,
    "translation_label": reply.describe_translation,
    "rating_sentence": reply.format_rating_sentence,
    "reply_matches": reply.select_reply_matches,
    "reply": reply.format_reply,
}
