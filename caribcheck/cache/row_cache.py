"""Caches each row's result from the last run, so that an incremental run computes only new rows.

A cache file is read and written in full, and holds only the rows of its last use, so it never outgrows the pool or
retains a removed row. Model outputs belong in `ItemCache`, which stores them incrementally.
"""

import hashlib
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from isal import isal_zlib
from numpy.typing import NDArray

from caribcheck.cache.code_hash import hash_module_code
from caribcheck.cache.item_cache import report_corruption
from caribcheck.cache.read_only import is_writable
from caribcheck.core.atomic_io import write_atomically
from caribcheck.core.parallel import map_parallel, split_into_batches
from caribcheck.core.workspace import STATE, Workspace

if TYPE_CHECKING:
    import pandas as pd

Row = tuple[Any, ...]
# A 128-bit hash per row, as two uint64 values.
Keys = NDArray[np.uint64]
# Takes the indices of the missing keys, and yields their results in batches.
Compute = Callable[[list[int]], Iterable[Sequence[Row]]]

_ROWS_PER_JOB = 2048
_LARGE_TYPES = {pa.string(): pa.large_string(), pa.binary(): pa.large_binary()}


class RowCache:
    """Caches nothing if `workspace` is None."""

    def __init__(self, workspace: Workspace | None = None) -> None:
        self._directory = workspace / STATE / "cache" if workspace else None

    def map_rows(
        self, name: str, function: Callable[..., Row], rows: Sequence[Row], cache_version: str = ""
    ) -> list[Row]:
        """Returns `function(*row)` for each row. Rows and results are tuples of Arrow-compatible values.

        `cache_version` identifies whatever affects a result besides the code of the function's module.
        """
        cache_version = f"{hash_module_code(function.__module__)} {cache_version}"
        return self.map_batches(name, lambda batch: [function(*row) for row in batch], rows, cache_version)

    def map_batches(
        self, name: str, function: Callable[[Sequence[Row]], Sequence[Row]], rows: Sequence[Row], cache_version: str
    ) -> list[Row]:
        def compute_missing_rows(missing_indices: list[int]) -> Iterable[Sequence[Row]]:
            batches = split_into_batches(missing_indices, _ROWS_PER_JOB)
            label = name.replace("-", " ")
            return map_parallel(lambda batch: function([rows[index] for index in batch]), batches, label)

        return self.get_or_compute_rows(name, hash_rows(rows), compute_missing_rows, cache_version)

    def get_or_compute_rows(self, name: str, keys: Keys, compute: Compute, cache_version: str) -> list[Row]:
        columns = list(map(_get_column_values, self.get_or_compute_columns(name, keys, compute, cache_version)))
        # Arrow's memory pool would retain the tables' memory, which the rest of the stage cannot use.
        pa.default_memory_pool().release_unused()
        return list(zip(*columns, strict=True))

    def get_or_compute_columns(
        self, name: str, keys: Keys, compute: Compute, cache_version: str
    ) -> list[pa.ChunkedArray]:
        """Returns the results for `keys` as columns, calling `compute` for the missing ones."""
        file = self._directory / f"{name}.memo" if self._directory else None
        if not len(keys):
            if file and is_writable(file):
                file.unlink(missing_ok=True)
            return []
        version_hash = hashlib.sha256(f"{cache_version} {_list_library_versions()}".encode()).digest()
        key_buffer = pa.py_buffer(np.ascontiguousarray(keys))
        requested_keys = pa.Array.from_buffers(pa.binary(16), len(keys), [None, key_buffer])
        cached_table = _read_table(file, version_hash) if file and os.access(file, os.R_OK) else None
        indices = np.full(len(keys), -1)
        if cached_table is not None:
            indices = pc.index_in(requested_keys, cached_table["key"]).fill_null(-1).to_numpy().astype(np.int64)
        missing_indices, cached_count = np.flatnonzero(indices < 0), len(cached_table or ())
        indices[missing_indices] = cached_count + np.arange(len(missing_indices))
        tables = [cached_table.drop_columns("key")] if cached_table else []
        tables += map(_build_table, compute(missing_indices.tolist()) if len(missing_indices) else ())
        results = pa.concat_tables(tables, promote_options="permissive").take(indices)
        del cached_table, tables
        has_changed = len(missing_indices) or not np.bincount(indices, minlength=cached_count).all()
        if file and has_changed and is_writable(file):
            _write_table(file, version_hash, results.append_column("key", requested_keys))
        return list(results.columns)


NO_ROW_CACHE = RowCache()


def zip_columns(*columns: "pd.Series") -> list[Row]:
    """Zips `columns` into rows, converting every null value to None."""
    return list(zip(*(column.to_numpy(object, na_value=None).tolist() for column in columns), strict=True))


def hash_rows(rows: Iterable[object]) -> Keys:
    digests = b"".join([hashlib.blake2b(repr(row).encode(), digest_size=16).digest() for row in rows])
    return np.frombuffer(digests, np.uint64).reshape(-1, 2)


def _read_table(file: Path, version_hash: bytes) -> pa.Table | None:
    """The file layout is an 8-byte checksum of the rest, the 32-byte `version_hash`, and an Arrow table."""
    content = memoryview(file.read_bytes())
    if len(content) < 40 or content[:8] != isal_zlib.crc32(content[8:]).to_bytes(8):
        report_corruption(file)
        return None
    return pa.ipc.open_stream(content[40:]).read_all() if content[8:40] == version_hash else None


def _write_table(file: Path, version_hash: bytes, table: pa.Table) -> None:
    stream = pa.BufferOutputStream()
    with pa.ipc.new_stream(stream, table.schema, options=pa.ipc.IpcWriteOptions(compression="lz4")) as writer:
        writer.write_table(table)
    content = stream.getvalue()
    checksum = isal_zlib.crc32(content, isal_zlib.crc32(version_hash))
    with write_atomically(file) as temporary_path, temporary_path.open("wb") as output:
        output.writelines([checksum.to_bytes(8), version_hash, content])


def _build_table(results: Sequence[Row]) -> pa.Table:
    arrays = map(pa.array, zip(*results, strict=True))
    columns = [array.cast(_LARGE_TYPES.get(array.type, array.type)) for array in arrays]
    return pa.table({str(index): column for index, column in enumerate(columns)})


def _get_column_values(column: pa.ChunkedArray) -> list[Any]:
    return list(column.to_numpy() if column.type in _LARGE_TYPES.values() else column.to_pylist())


@cache
def _list_library_versions() -> list[str]:
    """Returns the Python and package versions. Any upgrade may change a result, and recomputing rows is cheap."""
    names = {dist_info.name for directory in sys.path for dist_info in Path(directory).glob("*.dist-info")}
    return [sys.version, *sorted(names)]
