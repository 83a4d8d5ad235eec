"""Buffers a crawl's WARC records on disk, so that the archive contains only complete files."""

import os
from pathlib import Path
from typing import BinaryIO

from caribcheck.crawlers.archive import Archive
from caribcheck.crawlers.warc import measure_complete_records

# Balances the size of DVC transfers against the number of files.
_MAX_FILE_BYTES = 64 * 2**20


class Spool:
    def __init__(self, path: Path, archive: Archive, source: str) -> None:
        """Archives any records that a killed crawl left at `path`, dropping a truncated last record."""
        self._path, self._archive, self._source = path, archive, source
        self._stream: BinaryIO | None = None
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            os.truncate(path, measure_complete_records(path))
            self.move_to_archive()

    def append_record(self, record: bytes) -> None:
        self._stream = self._stream or self._path.open("ab", buffering=0)
        start_offset = self._stream.tell()
        try:
            while record:
                record = record[self._stream.write(record) :]
        except OSError:
            # Remove the partial record, because a later write may succeed and must not follow it.
            self._stream.truncate(start_offset)
            self._stream.seek(start_offset)
            raise

    @property
    def is_full(self) -> bool:
        return self._stream is not None and self._stream.tell() >= _MAX_FILE_BYTES

    def move_to_archive(self) -> Path | None:
        """Moves the spool file into the archive and returns its new path, or None if the spool is empty."""
        if self._stream:
            os.fsync(self._stream.fileno())
            self._stream.close()
            self._stream = None
        if self._path.exists() and self._path.stat().st_size:
            return self._archive.add_crawled_file(self._source, self._path)
        self._path.unlink(missing_ok=True)
        return None
