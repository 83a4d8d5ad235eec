"""Converts exceptions to error responses: JSON for API routes, HTML for the others."""

from collections.abc import Mapping
from http import HTTPStatus

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from caribcheck.core.errors import CaribcheckError
from caribcheck.rendering.terminal import strip_control_characters
from caribcheck.review.rows import RequestError, format_validation_errors
from caribcheck.review.service import DecisionConflictError, RowNotFoundError
from caribcheck.web.templating import render_page

HANDLED_EXCEPTIONS = (CaribcheckError, HTTPException, RequestValidationError)
_STATUS_BY_ERROR: dict[type, int] = {RowNotFoundError: 404, DecisionConflictError: 409, RequestError: 422}


class Failure(BaseModel):
    """The body of every response whose status is not 200."""

    error: str


def is_api_request(request: Request) -> bool:
    return request.scope["path"].startswith("/api/") or request.scope["path"] == "/openapi.json"


def build_error_response(
    request: Request, status_code: int, message: str, headers: Mapping[str, str] | None = None
) -> Response:
    message = strip_control_characters(message)
    if is_api_request(request):
        return JSONResponse(Failure(error=message).model_dump(), status_code, headers)
    response = render_page("failure", status_code, title=HTTPStatus(status_code).phrase, error_message=message)
    response.headers.update(headers or {})
    return response


def get_status_code(error: Exception) -> int:
    """Returns the HTTP status for `error`. Anything but a request error means that the workspace is not ready."""
    return next((status for error_class, status in _STATUS_BY_ERROR.items() if isinstance(error, error_class)), 503)


async def handle_exception(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return build_error_response(request, error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        if is_api_request(request) and isinstance(error.body, str | bytes):
            message = "send a JSON object in UTF-8, with `Content-Type: application/json`"
            return build_error_response(request, 422, message)
        # Drop the "body" or "query" prefix of each error location.
        details = [detail | {"loc": detail["loc"][1:] or detail["loc"]} for detail in error.errors()]
        return build_error_response(request, 422, format_validation_errors(details))
    return build_error_response(request, get_status_code(error), str(error))
