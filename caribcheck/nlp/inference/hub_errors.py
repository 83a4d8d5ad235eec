"""Reports failures of the model hub in one line, and replaces corrupt downloads.

The hub client itself retries network errors and HTTP 408, 429 and 5xx, honours Retry-After and checks file sizes. It
checks no hash, and never inspects a cached file again.
"""

import errno
import hashlib
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import log

T = TypeVar("T")


class CorruptDownloadError(CaribcheckError):
    """Cached files did not match their hashes, and were deleted."""


@contextmanager
def wrap_hub_errors(error_prefix: str) -> Iterator[None]:
    try:
        yield
    except CaribcheckError:
        raise
    # The HTTP client and each file format's library have their own exception types. `tokenizers` raises Exception.
    except Exception as error:
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        # The client reports any failed HEAD request as a connection problem.
        if status := getattr(getattr(error.__cause__, "response", None), "status_code", None):
            cause += f" (HTTP {status})"
        if isinstance(error, OSError) and error.errno in (errno.EACCES, errno.EROFS, errno.ENOTDIR):
            cause += ". HF_HOME and XDG_CACHE_HOME select other cache directories"
        raise CaribcheckError(f"{error_prefix}: {cause}") from error


def load_hub_files(name: str, revision: str, error_prefix: str, load: Callable[[], T]) -> T:
    """Returns `load()`, which fetches and reads files of `name` at commit `revision`. Retries if any is corrupt."""
    from huggingface_hub import constants

    # Otherwise transformers asks the hub, in a background thread, to convert a repository without safetensors.
    os.environ["DISABLE_SAFETENSORS_CONVERSION"] = "1"
    snapshot_dir = Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}", "snapshots", revision)
    with wrap_hub_errors(error_prefix):
        try:
            return _load_and_verify_files(snapshot_dir, error_prefix, load)
        except CorruptDownloadError as error:
            log.warning("  %s; downloading again", error)
        return _load_and_verify_files(snapshot_dir, error_prefix, load)


def _load_and_verify_files(snapshot_dir: Path, error_prefix: str, load: Callable[[], T]) -> T:
    """Verifies all files if `load` fails, and otherwise newly downloaded weights: damaged weights may still load."""
    cached_files = set(snapshot_dir.glob("*"))
    try:
        result = load()
    except Exception:
        _delete_corrupt_files(snapshot_dir.glob("*"), error_prefix)
        raise
    new_files = set(snapshot_dir.glob("*")) - cached_files
    _delete_corrupt_files((file for file in new_files if file.suffix in (".safetensors", ".bin")), error_prefix)
    return result


def _delete_corrupt_files(files: Iterable[Path], error_prefix: str) -> None:
    """Raises CorruptDownloadError if it deleted any file."""
    if corrupt_files := sorted(filter(_is_corrupt_file, files)):
        for file in corrupt_files:
            file.resolve().unlink()
            file.unlink()
        names = ", ".join(file.name for file in corrupt_files)
        raise CorruptDownloadError(f"{error_prefix}: the download of {names} is corrupt")


def _is_corrupt_file(file: Path) -> bool:
    """A cached file links to a blob that is named after its SHA-256, or after its Git object id."""
    if not (file.is_symlink() and file.is_file()):
        return False
    expected_hash = file.readlink().name
    if re.fullmatch("[0-9a-f]{64}", expected_hash):
        with file.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest() != expected_hash
    if re.fullmatch("[0-9a-f]{40}", expected_hash):
        with file.open("rb") as stream:
            header = b"blob %d\0" % file.stat().st_size
            return hashlib.file_digest(stream, lambda: hashlib.sha1(header)).hexdigest() != expected_hash
    return False
