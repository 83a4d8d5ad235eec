"""Authentication, cross-site checks and security headers."""

import hmac
import os
import re
from urllib.parse import parse_qsl, urlencode

from fastapi import HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from starlette.middleware.base import RequestResponseEndpoint

from caribcheck.core.errors import CaribcheckError
from caribcheck.rendering.documents import build_security_headers
from caribcheck.web.errors import build_error_response, is_api_request
from caribcheck.web.templating import csrf_token

TOKEN_VARIABLE = "CARIBCHECK_TOKEN"
MAX_BODY_BYTES = 8 * 2**20
SIGN_IN_PATH = "/sign-in"
_MIN_TOKEN_LENGTH = 16
_CHALLENGE_HEADERS = {"WWW-Authenticate": "Bearer"}
_PUBLIC_PATHS = (SIGN_IN_PATH, "/style.css")
# The pages use no JavaScript.
_SECURITY_HEADERS = build_security_headers(style_src="'self'", img_src="'self' data:", form_action="'self'")
# With `no-referrer`, browsers would submit same-origin forms with `Origin: null`.
_SECURITY_HEADERS |= {"Referrer-Policy": "same-origin", "Cross-Origin-Resource-Policy": "same-origin"}


def read_token() -> str | None:
    """Returns the token from the environment, or None if it is unset."""
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    if token and not re.fullmatch(rf"[!-~]{{{_MIN_TOKEN_LENGTH},}}", token):
        hint = f"set {TOKEN_VARIABLE} to a secret, such as the output of `openssl rand -hex 16`"
        raise CaribcheckError(f"the token must have {_MIN_TOKEN_LENGTH} or more ASCII characters and no spaces: {hint}")
    return token or None


class SecurityMiddleware:
    def __init__(self, token: str) -> None:
        self._token = token
        # Both are valid across restarts, until the token changes.
        self._session, self._csrf_token = (
            hmac.digest(token.encode(), purpose, "sha256").hex() for purpose in (b"session", b"csrf")
        )

    async def __call__(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        try:
            response = await self._check_request(request) or await call_next(request)
        except HTTPException as error:
            response = build_error_response(request, error.status_code, error.detail, error.headers)
        for name, value in _SECURITY_HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    def start_session(self, request: Request, token: str, next_url: str) -> Response:
        """Returns a redirect to `next_url` that sets the session cookie."""
        if not _matches_secret(token.strip(), self._token):
            raise HTTPException(401, "the token is incorrect", _CHALLENGE_HEADERS)
        # Prevents an open redirect: browsers resolve //host and /\host to another site.
        response = RedirectResponse(next_url if re.fullmatch(r"/\w[!-~]*", next_url) else "/", 303)
        is_https = request.url.scheme == "https"
        response.set_cookie(_get_cookie_name(request), self._session, httponly=True, samesite="lax", secure=is_https)
        return response

    async def _check_request(self, request: Request) -> Response | None:
        """Returns a redirect, or None if the request may proceed. Raises `HTTPException` to reject it."""
        # Starlette also enforces the limit, even without Content-Length, but its error omits the value.
        if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
            raise HTTPException(
                413, f"the request body must be at most {MAX_BODY_BYTES // 2**20} MB: split the request"
            )
        scheme, _, credential = request.headers.get("authorization", "").partition(" ")
        has_bearer_token = scheme.lower() == "bearer" and _matches_secret(credential.strip(), self._token)
        has_session = _matches_secret(request.cookies.get(_get_cookie_name(request), ""), self._session)
        if request.scope["path"] in _PUBLIC_PATHS:
            return None
        if request.method == "GET" and not is_api_request(request):
            url = request.url.remove_query_params("token")
            next_url, url_token = f"{url.path}?{url.query}".removesuffix("?"), request.query_params.get("token", "")
            # The redirect removes the token from the address bar.
            if _matches_secret(url_token, self._token):
                return self.start_session(request, url_token, next_url)
            if not (has_bearer_token or has_session):
                return RedirectResponse(f"{SIGN_IN_PATH}?{urlencode({'then': next_url})}", 303)
        if not (has_bearer_token or has_session):
            raise HTTPException(401, "sign in, or send the token as `Authorization: Bearer TOKEN`", _CHALLENGE_HEADERS)
        # A browser attaches the cookie to another site's request, but never the Authorization header.
        if request.method not in ("GET", "HEAD") and not has_bearer_token and await self._is_cross_site(request):
            raise HTTPException(403, "write requests from another site are not allowed")
        csrf_token.set(self._csrf_token)
        return None

    async def _is_cross_site(self, request: Request) -> bool:
        """Browsers send Sec-Fetch-Site to loopback and over HTTPS, and Origin everywhere. Programs send neither."""
        if fetch_site := request.headers.get("sec-fetch-site"):
            return fetch_site not in ("same-origin", "none")
        origin, hosts = request.headers.get("origin"), map(request.headers.get, ("host", "x-forwarded-host"))
        if origin is None or origin.partition("://")[2].lower() in (host.lower() for host in hosts if host):
            return False
        # A reverse proxy replaces Host by default, so only the form's own token shows where the form came from.
        body = await request.body() if "content-length" in request.headers else b""
        return not _matches_secret(
            dict(parse_qsl(body.decode(errors="replace"))).get("csrf_token", ""), self._csrf_token
        )


def _matches_secret(credential: str, secret: str) -> bool:
    return credential.isascii() and hmac.compare_digest(credential, secret)


def _get_cookie_name(request: Request) -> str:
    """Includes the port, because browsers share a host's cookies between its ports."""
    return f"caribcheck-{request.scope['server'][1]}"
