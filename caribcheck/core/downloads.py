"""Downloads a file over HTTP(S), with retries that honour Retry-After."""

import hashlib
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import requests
import urllib3

from caribcheck.core.atomic_io import write_atomically
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import log

# The delay before each retry, unless Retry-After asks for a longer one.
_RETRY_DELAYS_SECONDS = (1, 2, 4, 8)
# A longer Retry-After fails the download, so that the host does not block the run.
_MAX_WAIT_SECONDS = 120
_TIMEOUT_SECONDS = 30
# A server that keeps sending a few bytes never reaches the socket timeout.
_MIN_BYTES_PER_SECOND = 5_000
_MAX_BYTES = 2 * 2**30
_NETWORK_ERRORS = (requests.RequestException, urllib3.exceptions.HTTPError)
# By host: the `time.monotonic` value before which it must not be requested.
_resume_times: dict[str, float] = {}
# Hosts whose last download failed every attempt. They get one attempt per file until a download succeeds.
_failing_hosts: set[str] = set()


class DownloadError(CaribcheckError):
    """A download failed. `status` is the HTTP error status, if there was one."""

    def __init__(self, message: str, status: int | None = None, is_transient: bool = False) -> None:
        super().__init__(message)
        self.status, self.is_transient = status, is_transient


def download_file(url: str, destination: Path, sha256: str | None = None) -> None:
    """Writes `destination` atomically. Retries network errors, truncated responses, and HTTP 408, 429 and 5xx."""
    host = urlsplit(url).netloc
    delays = [] if host in _failing_hosts else list(_RETRY_DELAYS_SECONDS)
    _wait_for_host(url, 0)
    while True:
        try:
            with write_atomically(destination) as temporary_path:
                _stream_response(url, temporary_path)
                if sha256 and compute_file_sha256(temporary_path) != sha256:
                    raise DownloadError(f"the content of {url} does not match the pinned SHA-256 {sha256}")
            return _failing_hosts.discard(host)
        except DownloadError as error:
            if not error.is_transient:
                raise
            if not delays:
                _failing_hosts.add(host)
                raise
            log.info("  retrying: %s", error)
            _wait_for_host(url, delays.pop(0))


def compute_file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _wait_for_host(url: str, min_seconds: float) -> None:
    seconds = max(min_seconds, _resume_times.get(urlsplit(url).netloc, 0) - time.monotonic())
    if seconds > _MAX_WAIT_SECONDS:
        raise DownloadError(f"could not download {url}: Retry-After allows no request for {seconds:.0f} s", 429, True)
    time.sleep(seconds)


def _stream_response(url: str, path: Path) -> None:
    start_time = time.monotonic()
    try:
        with requests.get(url, headers={"User-Agent": "caribcheck"}, stream=True, timeout=_TIMEOUT_SECONDS) as response:
            _require_success(url, response)
            with path.open("wb") as file:
                while chunk := response.raw.read1(2**20, decode_content=True):
                    file.write(chunk)
                    if file.tell() > _MAX_BYTES:
                        raise DownloadError(f"{url} is larger than {_MAX_BYTES >> 30} GiB")
                    if time.monotonic() - start_time > 2 * _TIMEOUT_SECONDS + file.tell() / _MIN_BYTES_PER_SECOND:
                        raise DownloadError(f"{url} sent under {_MIN_BYTES_PER_SECOND} bytes per second", None, True)
    except _NETWORK_ERRORS as error:
        raise DownloadError(f"could not download {url}: {error}", is_transient=True) from error


def _require_success(url: str, response: requests.Response) -> None:
    if (status := response.status_code) == 200:
        return
    # GitHub also reports a rate limit as 403 with Retry-After.
    is_transient = status in (408, 429) or status >= 500 or (status == 403 and "Retry-After" in response.headers)
    if is_transient:
        with suppress(urllib3.exceptions.InvalidHeader):
            seconds = urllib3.Retry().get_retry_after(response.raw) or 0
            _resume_times[urlsplit(url).netloc] = time.monotonic() + seconds
    raise DownloadError(f"could not download {url}: HTTP {status}", status, is_transient)
