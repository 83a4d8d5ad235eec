"""Builds the FastAPI application from the routers and the security middleware."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from caribcheck import __version__
from caribcheck.api import Checker
from caribcheck.core.workspace import Workspace
from caribcheck.web.background_writer import BackgroundWriter
from caribcheck.web.context import AppContext
from caribcheck.web.errors import HANDLED_EXCEPTIONS, handle_exception
from caribcheck.web.routes import json_api, pages, reports, review_pages
from caribcheck.web.security import MAX_BODY_BYTES, SecurityMiddleware


def create_app(workspace: Workspace, token: str) -> FastAPI:
    context = AppContext(workspace, Checker(workspace.root), BackgroundWriter(workspace), SecurityMiddleware(token))

    @asynccontextmanager
    async def manage_lifespan(_: FastAPI) -> AsyncIterator[None]:
        context.writer.start_thread()
        yield
        context.writer.stop_thread()

    app = FastAPI(
        title="caribcheck",
        version=__version__,
        description=json_api.API_DESCRIPTION,
        # Swagger UI and ReDoc load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
        exception_handlers=dict.fromkeys(HANDLED_EXCEPTIONS, handle_exception),
        generate_unique_id_function=lambda route: route.name,
        lifespan=manage_lifespan,
    )
    app.state.context = context
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_BODY_BYTES)
    # The middleware added last runs first.
    app.add_middleware(BaseHTTPMiddleware, dispatch=context.security)
    app.include_router(json_api.router)
    for module in (pages, review_pages, reports):
        app.include_router(module.router, include_in_schema=False)
    return app
