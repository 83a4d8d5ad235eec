"""Commits the candidate model's scores and, if it meets the promotion criteria, publishes it as the current model."""

import hashlib
import re
import shutil
from pathlib import Path
from typing import Any

from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.errors import CaribcheckError, PermanentError
from caribcheck.core.format_versions import MODEL_FORMAT, MODEL_METADATA, require_supported_formats
from caribcheck.core.workspace import (
    CANDIDATE_CARD,
    CANDIDATE_MODEL,
    CURRENT_MODEL,
    MANIFEST,
    METRICS,
    MODEL_CARD,
    PROMOTION,
    PROVENANCE_FILES,
    TRAINING_METADATA,
    Workspace,
)
from caribcheck.pipeline.migrations import read_model_card
from caribcheck.storage.allowlist import PLOT_FILES
from caribcheck.storage.git import MODEL_TAG_PREFIX, Git
from caribcheck.storage.git_push import try_push_releases
from caribcheck.storage.model_tags import get_current_model_tag
from caribcheck.storage.object_store import fetch_tagged_path
from caribcheck.storage.releases import read_latest_release
from caribcheck.storage.transaction import open_transaction, recover_transaction
from caribcheck.training.evaluation.files import DETAILS_FILE, PREDICTIONS_FILE

_CURRENT_CARD = f"{CURRENT_MODEL}/README.md"
# Stored in the transaction log, from which an interrupted rollback is recognized.
_ROLLBACK_SUBJECT = "Roll back from {} to {}"
_EVALUATION_DETAILS = f"reports/{DETAILS_FILE}"


def promote_model(workspace: Workspace, force: bool = False) -> bool:
    """Returns whether there was a new candidate to decide on. Always pushes any unpushed commits and tags.

    `force` skips the comparison with the current model, and so decides again on a candidate that was rejected.
    """
    recover_transaction(workspace)
    has_new_decision = _decide_promotion(workspace, force)
    try_push_releases(workspace)
    return has_new_decision


def _decide_promotion(workspace: Workspace, force: bool) -> bool:
    git, evaluation_dir = Git(workspace.root), workspace.get_stage_dir("evaluate")
    training_metadata = read_json(workspace / CANDIDATE_MODEL / TRAINING_METADATA)
    metrics = read_json(workspace / METRICS)
    if not training_metadata or not (workspace / METRICS).exists():
        raise CaribcheckError("there is no evaluated model to promote: use `run`")
    release = read_latest_release(workspace)
    if training_metadata["corpus_digest"] != release.get("digest"):
        raise CaribcheckError("the candidate model was not trained on the latest release: use `run --no-crawl`")
    candidate_hash = hashlib.sha256(repr((training_metadata, metrics)).encode()).hexdigest()[:16]
    last_decision = git.read_json("HEAD", PROMOTION)
    is_decided = last_decision.get("candidate") == candidate_hash and not (force and last_decision["tag"] is None)
    if is_decided and last_decision["tag"] in (None, *git.list_tags(MODEL_TAG_PREFIX)):
        return False
    # Under Airflow, the next day's validation can run between `train` and `evaluate`.
    if training_metadata["corpus_digest"] != read_json(workspace / MANIFEST).get("digest"):
        raise CaribcheckError("the candidate model may have been scored on newer rows: use `run --no-crawl`")
    if not (evaluation_dir / PREDICTIONS_FILE).exists():
        raise CaribcheckError(f"the candidate model's evaluation has no {PREDICTIONS_FILE}: use `run --no-crawl`")

    rejection_reason = training_metadata.get("skipped") or _find_rejection_reason(workspace, metrics, force)
    replaced_tag = get_current_model_tag(workspace)
    tag = None if rejection_reason else f"{git.get_next_tag(MODEL_TAG_PREFIX)}-{release['tag']}"
    decision = {"candidate": candidate_hash, "corpus": release["tag"], "tag": tag, "why_not": rejection_reason}
    decision |= {"current": tag or replaced_tag, "replaced": tag and replaced_tag}
    message = f"Promote {tag}" if tag else f"Promote no model for {release['tag']}\n\nBecause {rejection_reason}."
    data_paths = [CURRENT_MODEL] if tag else []
    with open_transaction(
        workspace, message, data_paths, [*PROVENANCE_FILES, METRICS, *PLOT_FILES], tag
    ) as staging_dir:
        write_json(staging_dir / PROMOTION, decision)
        shutil.copyfile(evaluation_dir / DETAILS_FILE, staging_dir / _EVALUATION_DETAILS)
        _write_candidate_card(staging_dir, decision, training_metadata, metrics, release)
        if tag:
            shutil.copytree(workspace / CANDIDATE_MODEL, staging_dir / CURRENT_MODEL)
            for name in (PREDICTIONS_FILE, DETAILS_FILE):
                shutil.copyfile(evaluation_dir / name, staging_dir / CURRENT_MODEL / name)
            for card in (MODEL_CARD, _CURRENT_CARD):
                shutil.copyfile(staging_dir / CANDIDATE_CARD, staging_dir / card)
    return True


def roll_back_model(workspace: Workspace, version: str | None) -> tuple[str, str]:
    """Restores the model `version`, by default the one that the current model replaced. Returns (old tag, new tag).

    Adds a commit and moves no tag. The candidate stays decided, so a run without changes keeps the restored model.
    """
    require_supported_formats(workspace)
    git = Git(workspace.root)
    # A retry after a crash must not roll back twice.
    subject_match = re.fullmatch(_ROLLBACK_SUBJECT.format(r"(\S+)", r"(\S+)"), recover_transaction(workspace) or "")
    if subject_match and (not version or _resolve_model_tag(git, version) == subject_match[2]):
        try_push_releases(workspace)
        return subject_match[1], subject_match[2]
    current_tag = get_current_model_tag(workspace)
    if not current_tag:
        raise CaribcheckError("no model has been promoted, so there is none to roll back")
    tag = _resolve_model_tag(git, version) if version else _find_previous_tag(git, current_tag)
    if tag == current_tag:
        raise CaribcheckError(f"{tag} is the current model already")
    with open_transaction(workspace, _ROLLBACK_SUBJECT.format(current_tag, tag), [CURRENT_MODEL]) as staging_dir:
        fetch_tagged_path(workspace, tag, CURRENT_MODEL, staging_dir / CURRENT_MODEL)
        MODEL_FORMAT.require_supported_format(read_json(staging_dir / CURRENT_MODEL / MODEL_METADATA), tag)
        write_json(staging_dir / PROMOTION, git.read_json("HEAD", PROMOTION) | {"current": tag})
        (staging_dir / MODEL_CARD).write_text(read_model_card(staging_dir / _CURRENT_CARD, tag), encoding="utf-8")
    try_push_releases(workspace)
    return current_tag, tag


def _find_rejection_reason(workspace: Workspace, metrics: dict[str, Any], force: bool) -> str | None:
    # Imported lazily: these take seconds, and a run without changes does not need them.
    from caribcheck.checking.model_resources import WorkspaceResources
    from caribcheck.core.records.schema import read_records
    from caribcheck.training.evaluation.promote import get_rejection_reason

    pool = read_records(workspace.get_records_path("validate"))
    predictions = read_records(workspace.get_stage_dir("evaluate") / PREDICTIONS_FILE)
    # A missing directory means that there is no model to compare with.
    current_dir = workspace.get_stage_dir("evaluate") / "no-model" if force else workspace / CURRENT_MODEL
    model_dirs = (workspace / CANDIDATE_MODEL, current_dir)
    return get_rejection_reason(metrics, pool, predictions, model_dirs, WorkspaceResources(workspace))


def _write_candidate_card(staging_dir: Path, *card_inputs: dict[str, Any]) -> None:
    from caribcheck.reports.cards.model_card import render_model_card  # Slow to import; most runs write no card.

    card = render_model_card(read_json(staging_dir / _EVALUATION_DETAILS), *card_inputs)
    (staging_dir / CANDIDATE_CARD).write_text(card, encoding="utf-8")


def _resolve_model_tag(git: Git, version: str) -> str:
    if tag := git.find_tag(MODEL_TAG_PREFIX, version):
        return tag
    latest_tags = git.list_tags(MODEL_TAG_PREFIX)[-5:]
    raise PermanentError(f"there is no model called {version!r}; the latest are {', '.join(latest_tags)}")


def _find_previous_tag(git: Git, current_tag: str) -> str:
    tags = git.list_tags(MODEL_TAG_PREFIX)
    earlier_tags = tags[: tags.index(current_tag)]
    if not earlier_tags:
        raise CaribcheckError(f"{current_tag} is the first model, so there is none to roll back to")
    replaced_tag = git.read_json(current_tag, PROMOTION).get("replaced")
    return replaced_tag if replaced_tag in earlier_tags else earlier_tags[-1]
