"""The version of each stored format and the file that records it. Every earlier version stays readable."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.errors import CaribcheckError, CorruptFileError
from caribcheck.core.workspace import CURRENT_MODEL, RAW, RELEASE, REVIEWS, SCRATCH, Workspace

# An archive without this file is in format 1.
ARCHIVE_METADATA = f"{RAW}/format.json"
MODEL_METADATA = "detector.json"  # In a model directory.


class FormatVersion(NamedTuple):
    version: int

    def require_supported_format(self, metadata: dict[str, Any], location: Path | str) -> None:
        if isinstance(version := metadata.get("format"), int) and version > self.version:
            detail = f"it is in format {version}, and this version reads up to {self.version}. Upgrade caribcheck"
            raise CaribcheckError(f"{location} was written by a newer version of caribcheck: {detail}")


ARCHIVE_FORMAT = FormatVersion(2)
REVIEWS_FORMAT = FormatVersion(2)
CORPUS_FORMAT = FormatVersion(1)
MODEL_FORMAT = FormatVersion(2)


def require_supported_formats(workspace: Workspace) -> None:
    # If a newer version wrote any review batch, it wrote the last one.
    last_batch = sorted((workspace / REVIEWS).glob("*.json"))[-1:]
    formats = {
        workspace / ARCHIVE_METADATA: ARCHIVE_FORMAT,
        **dict.fromkeys(last_batch, REVIEWS_FORMAT),
        workspace / RELEASE: CORPUS_FORMAT,
        workspace / CURRENT_MODEL / MODEL_METADATA: MODEL_FORMAT,
    }
    for file, format_version in formats.items():
        format_version.require_supported_format(_read_metadata(file), file)


def record_archive_format(workspace: Workspace) -> None:
    """Must run before any stage hashes the archive, or the new metadata file would make the next run rerun stages."""
    if _read_metadata(workspace / ARCHIVE_METADATA).get("format", 0) < ARCHIVE_FORMAT.version:
        write_json(workspace / ARCHIVE_METADATA, {"format": ARCHIVE_FORMAT.version}, workspace / SCRATCH)


def _read_metadata(file: Path) -> dict[str, Any]:
    """Returns an empty dict for a corrupt file. The code that needs the rest of the file reports or repairs it."""
    with suppress(CorruptFileError):
        return metadata if isinstance(metadata := read_json(file), dict) else {}
    return {}
