"""Erases withdrawn content from the caches and outputs in the workspace, and finds it in the user's own files."""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pyarrow as pa

from caribcheck.cache.artifact_cache import INDEX_DIR
from caribcheck.cache.item_cache import erase_entries
from caribcheck.cache.row_cache import zip_columns
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.reviews import Reviews
from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.core.workspace import BACKUPS, DRIFT, QUARANTINE, SCRATCH, STATE, Workspace
from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.claims.preprocessing import normalize_for_encoder
from caribcheck.pipeline.withdrawal.reports import build_quotation_matcher
from caribcheck.storage.git import Git
from caribcheck.tables import formats
from caribcheck.tables.workbooks import parse_sheets

_CACHE_DIR = f"{STATE}/cache"
# Each of these stages prunes its cache to the rows that it reads.
_REBUILT_STAGES = ("extract", "language", "label", "translate", "dedupe", "validate")
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".yaml", ".xlsx", ".xls", ".ods", ".parquet")
_MANAGED_DIRS = ("data/raw", "data/reviews", "data/work", "data/pool", "data/corpus", "models", "storage")
_MAX_SEARCHED_BYTES = 100 * 2**20


def erase_cache_entries(workspace: Workspace, texts: Collection[str], rows: pd.DataFrame) -> None:
    """Deletes the vectors of `texts` and `rows`, and compacts every cache. Other rows keep their entries."""
    claims = [Claim.from_row(*row) for row in zip_columns(rows["text"], rows["language"], rows["text_en"])]
    variants = {*texts, *(text for claim in claims for text in (claim.text, claim.english))}
    keys = variants | set(map(normalize_for_encoder, variants))
    for path in (workspace / _CACHE_DIR).glob("*.sqlite"):
        erase_entries(path, keys)


def delete_derived_files(workspace: Workspace, reviews: Reviews) -> None:
    """Deletes what the stages and `check` rebuild without a model, and the backups of damaged files."""
    stages = list(_REBUILT_STAGES)
    # Otherwise this stage is not rerun, since it may need the network.
    if (datasets_path := workspace.get_records_path("datasets")).exists():
        stages += ["datasets"] * bool(reviews.is_withdrawn(pd.read_parquet(datasets_path)).any())
    state_dirs = (workspace / name for name in (INDEX_DIR, BACKUPS, SCRATCH, f"{STATE}/checkpoints"))
    for directory in filter(Path.exists, (*map(workspace.get_stage_dir, stages), *state_dirs)):
        shutil.rmtree(directory)
    cache_files = (file for pattern in ("*.memo", ".*.partial") for file in (workspace / _CACHE_DIR).glob(pattern))
    for file in (*cache_files, workspace / DRIFT, workspace / QUARANTINE):
        file.unlink(missing_ok=True)


def delete_unreachable_git_objects(workspace: Workspace) -> None:
    """Caribcheck commits no claim text, but `git add` of a review sheet leaves an object even without a commit."""
    Git(workspace.root).run_command("gc", "--quiet", "--prune=now")


def find_user_copies(workspace: Workspace, texts: Collection[str]) -> Iterator[str]:
    """Yields the user's tables in the workspace, such as exports and review sheets, that quote `texts`."""
    matcher = build_quotation_matcher(texts)
    skipped_paths = {workspace / path for path in (*_MANAGED_DIRS, DRIFT, QUARANTINE)}
    for parent, directories, names in os.walk(workspace.root) if texts else ():
        directories[:] = [name for name in directories if name[0] != "." and Path(parent, name) not in skipped_paths]
        for file in sorted({Path(parent, name) for name in names if name.endswith(_TABLE_SUFFIXES)} - skipped_paths):
            with suppress(CaribcheckError, OSError, pa.ArrowException):
                if file.stat().st_size <= _MAX_SEARCHED_BYTES and matcher.has_match(split_words(_read_text(file))):
                    yield file.relative_to(workspace.root).as_posix()


def _read_text(file: Path) -> str:
    if file.suffix == ".parquet":
        return pd.read_parquet(file).to_csv()
    if formats.is_workbook(content := file.read_bytes()):
        return " ".join(
            cell for sheet in parse_sheets(content, file.name) for line in sheet.lines for cell in line.cells
        )
    return formats.decode_text(content, file.name)
