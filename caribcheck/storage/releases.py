"""Publishes the validated candidate as the next version of the corpus, and reads earlier versions."""

import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.errors import CaribcheckError, PermanentError
from caribcheck.core.format_versions import CORPUS_FORMAT
from caribcheck.core.progress import log
from caribcheck.core.workspace import (
    CORPUS,
    MANIFEST,
    PIPELINE_LOCK,
    POOL,
    POOL_CLAIMS,
    PROVENANCE_FILES,
    RAW,
    RELEASE,
    REVIEWS,
    SPLIT_ASSIGNMENTS,
    Workspace,
)
from caribcheck.storage.dvc_adapter import open_dvc
from caribcheck.storage.git import CORPUS_TAG_PREFIX, Git
from caribcheck.storage.git_push import try_push_releases
from caribcheck.storage.object_store import fetch_tagged_path
from caribcheck.storage.pointers import read_pointers
from caribcheck.storage.released_pool import NO_RELEASE_MESSAGE
from caribcheck.storage.transaction import open_transaction, recover_transaction

if TYPE_CHECKING:
    import pandas as pd


def release_corpus(workspace: Workspace, render_card: Callable[[Mapping[str, Any]], Mapping[str, str]]) -> bool:
    """Returns whether a version was released; always pushes. `render_card` maps release.json to card text by path."""
    recover_transaction(workspace)
    manifest = read_json(workspace / MANIFEST)
    if not manifest:
        raise CaribcheckError("there is no validated candidate to release: use `run --until release`")
    if has_changed := read_latest_release(workspace).get("digest") != manifest["digest"]:
        _require_no_withdrawn_rows(workspace)
        _require_no_newly_private_imports(workspace)
        tag = Git(workspace.root).get_next_tag(CORPUS_TAG_PREFIX)
        metadata = {"format": CORPUS_FORMAT.version, "tag": tag, **manifest}
        _publish_release(workspace, metadata, render_card(metadata))
    else:
        _back_up_archive(workspace)
    try_push_releases(workspace)
    return has_changed


def _require_no_withdrawn_rows(workspace: Workspace) -> None:
    """Under Airflow the release is a separate task, so rows can be withdrawn between validation and release."""
    import pandas as pd  # Slow to import, and most runs have nothing to release.

    from caribcheck.core.records.reviews import load_current_reviews

    if (reviews := load_current_reviews(workspace)).tombstones:
        rows = pd.read_parquet(workspace.get_records_path("validate"), columns=["id", "url", "import_id"])
        if reviews.is_withdrawn(rows).any():
            raise CaribcheckError("rows have been withdrawn since validation: use `run --no-crawl --until release`")


def _require_no_newly_private_imports(workspace: Workspace) -> None:
    """Under Airflow, `import --no-redistribute` can make rows private between extraction and release."""
    import pandas as pd

    if not (extracted_path := workspace.get_records_path("extract")).exists():
        return
    files = (file for file in (workspace / RAW).glob("imports/*.json") if len(file.suffixes) == 1)
    new_files = (file for file in files if file.stat().st_mtime > extracted_path.stat().st_mtime)
    if all(read_json(file).get("redistribute") for file in new_files):
        return
    rows = pd.read_parquet(workspace.get_records_path("validate"), columns=["import_id", "redistribute"])
    with open_dvc(workspace) as dvc:
        # Modification times alone would also reject a copied workspace, in which `run` has nothing to redo.
        if rows.loc[rows["redistribute"], "import_id"].notna().any() and dvc.is_stage_stale("extract"):
            hint = "use `run --no-crawl --until release`"
            raise CaribcheckError(f"a private import was added since extraction, and may hide public rows: {hint}")


def _back_up_archive(workspace: Workspace) -> None:
    """Pushes archive files that changed no row. A later parser may read them, and their site may delete them."""
    pointers, lock_path = read_pointers(workspace, ["HEAD"], [RAW]), workspace / PIPELINE_LOCK
    # dvc.lock has the hash of the archive that `extract` read, which saves hashing it again on an idle day.
    if not lock_path.exists() or any(pointer.md5.encode() in lock_path.read_bytes() for pointer in pointers):
        return
    try:
        with open_transaction(workspace, "Record the archive", [RAW]):
            pass
    except CaribcheckError as error:
        log.warning("  the new archive files were not pushed, and the next run retries: %s", error)


def _publish_release(workspace: Workspace, metadata: dict[str, Any], card: Mapping[str, str]) -> None:
    source_paths = {
        SPLIT_ASSIGNMENTS: workspace.get_records_path("dedupe", "splits"),
        POOL_CLAIMS: workspace.get_records_path("validate"),
        CORPUS: workspace.get_records_path("validate", "corpus"),
    }
    summary = f"{metadata['corpus_rows']} rows in the corpus, {metadata['pool_rows']} in the pool."
    message = f"Release {metadata['tag']}\n\n{summary}"
    # Reviews are pushed when recorded, unless the remote was down. The public corpus is pushed last.
    data_paths = [RAW, *[REVIEWS] * any((workspace / REVIEWS).glob("*.json")), POOL, CORPUS]
    with open_transaction(workspace, message, data_paths, PROVENANCE_FILES, metadata["tag"]) as staging_dir:
        for target in (*source_paths, *card):
            (staging_dir / target).parent.mkdir(parents=True, exist_ok=True)
        for target, source_path in source_paths.items():
            shutil.copyfile(source_path, staging_dir / target)
        for target, text in card.items():
            (staging_dir / target).write_bytes(text.encode())
        write_json(staging_dir / RELEASE, metadata)


def read_latest_release(workspace: Workspace) -> dict[str, Any]:
    """Returns the content of the latest release.json, or an empty dict if there is no release."""
    git = Git(workspace.root)
    return git.read_json(tag, RELEASE) if (tag := git.get_latest_tag(CORPUS_TAG_PREFIX)) else {}


def resolve_release_tag(workspace: Workspace, version: str | None) -> str:
    """Returns the tag that matches `version` (`3`, `v3` or `corpus-v3`), or the latest tag if `version` is None."""
    git = Git(workspace.root)
    if not (latest_tag := git.get_latest_tag(CORPUS_TAG_PREFIX)):
        raise CaribcheckError(NO_RELEASE_MESSAGE)
    if tag := latest_tag if version is None else git.find_tag(CORPUS_TAG_PREFIX, version):
        return tag
    hint = f"the latest is {latest_tag}, and `git tag` lists the others"
    raise PermanentError(f"there is no release called {version!r}: {hint}")


def read_release(workspace: Workspace, tag: str | None, use_pool: bool) -> "pd.DataFrame":
    """Reads the corpus, or the pool, at `tag` from DVC's cache or a remote. Does not take the workspace lock."""
    from caribcheck.core.records.schema import read_records  # Slow to import, and most runs read no release.

    tag = resolve_release_tag(workspace, tag)
    CORPUS_FORMAT.require_supported_format(Git(workspace.root).read_json(tag, RELEASE), tag)
    with TemporaryDirectory() as temp_dir:
        path = POOL if use_pool else CORPUS
        fetch_tagged_path(workspace, tag, path, Path(temp_dir, path))
        return read_records(Path(temp_dir, POOL_CLAIMS if use_pool else CORPUS))
