"""Replaces the files of data/raw and data/reviews in one transaction."""

import json
import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from caribcheck.core.atomic_io import read_json
from caribcheck.core.records.reviews import Decision, Reviews, iter_review_batches, tabulate_decisions
from caribcheck.core.workspace import CRAWL_STATE, RAW, REVIEWS, Workspace
from caribcheck.crawlers.archive import Archive
from caribcheck.crawlers.engine.state import CrawlState
from caribcheck.crawlers.spool import Spool
from caribcheck.crawlers.warc_editing import rewrite_warc
from caribcheck.pipeline.erasure.archive_edits import ArchiveEdits
from caribcheck.pipeline.erasure.journal import Journal
from caribcheck.storage.pointers import compute_md5
from caribcheck.storage.transaction import open_transaction


@contextmanager
def pause_crawls(workspace: Workspace) -> Iterator[None]:
    """Holds the lock of every crawled source, and archives the pages that a killed crawl left in its spool."""
    state_dir = workspace / CRAWL_STATE
    with ExitStack() as stack:
        for name in sorted({file.stem for pattern in ("*.sqlite", "*.spool") for file in state_dir.glob(pattern)}):
            stack.enter_context(workspace.acquire_lock(f"source-{name}"))
            Spool(state_dir / f"{name}.spool", Archive(workspace), name)
        yield


def plan_review_edits(workspace: Workspace, reviews: Reviews, kept_ids: Collection[str]) -> dict[Path, bytes]:
    """Returns the batches without the decisions on withdrawn rows. Rows in `kept_ids` remain from another source."""
    files = {}
    for file, batch in iter_review_batches(workspace):
        decisions = {row_id: Decision(**fields) for row_id, fields in batch["decisions"].items() if fields}
        table = tabulate_decisions(decisions)
        if erased_ids := {row_id for row_id in table["id"][reviews.is_withdrawn(table)] if row_id not in kept_ids}:
            batch["decisions"] |= dict.fromkeys(erased_ids)
            files[file] = _serialize_json(batch)
    return files


def apply_edits(workspace: Workspace, edits: ArchiveEdits, journal: Journal) -> None:
    """Pushes and commits the edited files. Until the commit, the workspace keeps the old ones."""
    files = dict(edits.files)
    for entry in edits.imports:
        metadata_path = entry.file.with_name(f"{entry.import_id}.json")
        files[metadata_path] = _serialize_json(read_json(metadata_path) | {"options": entry.options})
    for file in (*files, *edits.records):
        with file.open("rb") as stream:
            journal.old_hashes.setdefault(file.relative_to(workspace.root).as_posix(), []).append(compute_md5(stream))
    journal.save(workspace)
    data_paths = [path for path in (RAW, REVIEWS) if any((workspace / path).glob("*"))]
    with open_transaction(workspace, "Erase withdrawn content", data_paths) as staging_dir:
        for path in data_paths:
            shutil.copytree(workspace / path, staging_dir / path, copy_function=_link_file)
        for file in (*files, *edits.records):
            (staged_file := staging_dir / file.relative_to(workspace.root)).unlink()
            if file in files:
                staged_file.write_bytes(files[file])
            else:
                rewrite_warc(file, staged_file, edits.records[file])
            if file.match(f"{RAW}/crawl/*/*"):
                _record_new_size(workspace, file.parent.name, staged_file)


def _record_new_size(workspace: Workspace, source: str, staged_file: Path) -> None:
    """Otherwise the next crawl would take the file for truncated, and fetch its redacted pages again."""
    state_path = workspace / CRAWL_STATE / f"{source}.sqlite"
    with closing(CrawlState(state_path, Archive(workspace).list_crawled_files(source))) as state:
        state.commit(staged_file)


def _link_file(source: str, target: str) -> None:
    os.link(Path(source).resolve(), target)


def _serialize_json(value: object) -> bytes:
    return f"{json.dumps(value, indent=2, ensure_ascii=False)}\n".encode()
