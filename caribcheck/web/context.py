"""The application state shared by all routes."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Request

from caribcheck.api import Checker
from caribcheck.core.atomic_io import read_json
from caribcheck.core.workspace import RELEASE, Workspace
from caribcheck.review.service import Decided, Entry, enqueue_decision
from caribcheck.web.background_writer import BackgroundWriter
from caribcheck.web.security import SecurityMiddleware


@dataclass(frozen=True)
class AppContext:
    workspace: Workspace
    checker: Checker
    writer: BackgroundWriter
    security: SecurityMiddleware

    def read_release(self) -> dict[str, Any]:
        return read_json(self.workspace / RELEASE)

    def submit_decision(self, entry: Entry) -> Decided | None:
        saved_decision = enqueue_decision(self.workspace, entry)
        self.writer.request_write()
        return saved_decision


async def _get_context(request: Request) -> AppContext:
    return request.app.state.context


ContextDependency = Annotated[AppContext, Depends(_get_context)]
