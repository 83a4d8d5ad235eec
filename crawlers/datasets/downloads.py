"""Locates or downloads a data set file, and verifies its hash."""

import os
from pathlib import Path

from caribcheck.cache.item_cache import get_user_cache_dir
from caribcheck.core.downloads import compute_file_sha256, download_file
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import log
from caribcheck.core.workspace import is_offline


def fetch_dataset_file(relative_path: str, url: str, sha256: str | None) -> Path:
    """Returns the local path of `relative_path` (`<data set>/<file>`), preferably in CARIBCHECK_DATASETS.

    If `sha256` is None, the caller must verify the content.
    """
    local_dir = os.environ.get("CARIBCHECK_DATASETS")
    if local_dir and (local_path := Path(local_dir, relative_path)).is_file():
        if not _has_hash(local_path, sha256):
            raise CaribcheckError(f"checksum mismatch for {local_path}: expected SHA-256 {sha256}")
        return local_path
    cache_path = get_user_cache_dir() / "datasets" / relative_path
    if cache_path.is_file() and _has_hash(cache_path, sha256):
        return cache_path
    if is_offline():
        raise CaribcheckError(
            f"the data set file {relative_path} is not in {local_dir or 'the cache'} and CARIBCHECK_OFFLINE is set: "
            "set CARIBCHECK_DATASETS to a directory that contains it"
        )
    log.info("  downloading %s", relative_path)
    download_file(url, cache_path, sha256)
    return cache_path


def _has_hash(path: Path, sha256: str | None) -> bool:
    return sha256 is None or compute_file_sha256(path) == sha256
