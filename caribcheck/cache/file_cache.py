"""Caches a value loaded from files until the files change."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

T = TypeVar("T")


class FileCache(Generic[T]):
    """Caches `load(*paths)` until a file or directory in `paths` changes, or other paths are passed. Thread-safe."""

    def __init__(self, load: Callable[..., T]) -> None:
        self._load, self._lock = load, threading.Lock()
        self._cached: tuple[object, T] | None = None

    def __call__(self, *paths: Path) -> T:
        with self._lock:
            signature = [(path, _get_file_signature(path)) for path in paths]
            if not self._cached or self._cached[0] != signature:
                # Release the old value first, so that two are never in memory at once.
                self._cached = None
                self._cached = signature, self._load(*paths)
            return self._cached[1]


def _get_file_signature(path: Path) -> object:
    try:
        if path.is_dir():
            return {file.name: _get_file_signature(file) for file in path.iterdir()}
        file_stat = path.stat()
    except FileNotFoundError:
        return None
    return file_stat.st_ino, file_stat.st_size, file_stat.st_mtime_ns
