"""Adds the caribcheck page to Airflow's UI. Every Airflow process imports this module, by its entry point."""

from functools import cached_property
from typing import Any
from urllib.parse import quote

from airflow.sdk.plugins_manager import AirflowPlugin

_NAME = "caribcheck"
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="none" stroke="#4a9ad4" stroke-width="2" '
    'stroke-linecap="round" stroke-linejoin="round"><circle cx="12" cy="12" r="10"/><path d="m7.5 12.5 3 3 6-7"/></svg>'
)


class CaribcheckPlugin(AirflowPlugin):
    name = _NAME
    external_views = [  # noqa: RUF012
        {
            "name": _NAME,
            # Relative to the UI's <base>, so that it works under a path prefix.
            "href": f"{_NAME}/",
            "url_route": _NAME,
            "destination": "nav",
            "nav_top_level": True,
            "icon": f"data:image/svg+xml,{quote(_ICON)}",
        }
    ]

    @cached_property
    def fastapi_apps(self) -> list[Any]:  # type: ignore[override]
        """Imports the page lazily. Only the API server reads this property, so no other process imports the page."""
        from caribcheck.airflow.status_page import app

        return [{"name": _NAME, "url_prefix": f"/{_NAME}", "app": app}]
