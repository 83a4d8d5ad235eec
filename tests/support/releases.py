"""Fast releases and promotions of model-written content, with real Git and DVC but no stages and no training."""

import json

import pytest

from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.records.reviews import add_review_batch
from caribcheck.core.workspace import CORPUS, CURRENT_MODEL, MANIFEST, POOL, RAW, Workspace
from caribcheck.pipeline import promotion
from caribcheck.storage.object_store import fetch_tagged_path
from caribcheck.storage.releases import release_corpus
from caribcheck.storage.transaction import recover_workspace
from tests.support.candidates import stage_candidate
from tests.support.harness import WorkspaceHarness, run_command
from tests.support.synthetic_pool import make_claim

SECRETS = PAGE, DATA_SET, REASON, WEIGHTS = "an article's body", "a third party's claim", "a complaint", "the weights"


def stage_day(workspace, day):
    page = workspace / RAW / f"crawl/reef/{day}.warc"
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text(f"{PAGE} of day {day}")
    rows = [make_claim(number, f"Story {number}") for number in range(day)]
    stage_candidate(workspace.root, [*rows, make_claim(999, DATA_SET, origin="dataset", redistribute=False)])


def publish_release(workspace):
    recover_workspace(workspace)
    return release_corpus(workspace, lambda metadata: {"data/corpus/README.md": f"# {metadata['tag']}\n"})


def release_day(workspace, day):
    stage_day(workspace, day)
    return publish_release(workspace)


def stage_model(workspace, name):
    write_json(
        workspace / "models/candidate/training.json", {"corpus_digest": read_json(workspace / MANIFEST)["digest"]}
    )
    (workspace / "models/candidate/weights").write_text(f"{WEIGHTS} for {name}")
    write_json(workspace / "reports/metrics.json", {"name": name})
    for file in (promotion.PREDICTIONS_FILE, promotion.DETAILS_FILE):
        write_json(workspace.get_stage_dir("evaluate") / file, {})


def promote_candidate(workspace):
    """Promotes the candidate unconditionally. test_promotion.py covers the promotion criteria and the model card."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(promotion, "_find_rejection_reason", lambda *_: None)
        patch.setattr(
            "caribcheck.reports.cards.model_card.render_model_card", lambda _, decision, *__: json.dumps(decision)
        )
        return promotion.promote_model(workspace)


def promote_model(workspace, name):
    stage_model(workspace, name)
    assert promote_candidate(workspace)


def create_released_workspace(root):
    workspace = Workspace(WorkspaceHarness.create_workspace(root).root)
    add_review_batch(workspace, tombstones={"row 0123456789abcdef": REASON})
    for day in (1, 2):
        assert release_day(workspace, day)
    promote_model(workspace, "corpus-v2")
    return workspace


def take_snapshot(directory):
    """Returns the content of every file by relative path, except the internal state of Git, DVC and caribcheck."""
    files = {file.relative_to(directory).as_posix(): file for file in directory.rglob("*") if file.is_file()}
    internal_dirs = (".git/", ".dvc/tmp/", ".dvc/cache/", ".caribcheck/")
    return {name: file.read_bytes() for name, file in files.items() if not name.startswith(internal_dirs)}


def list_tags(repository):
    return run_command("git", "-C", repository, "tag").stdout.split()


def read_contents(directory):
    return [file.read_bytes() for file in directory.rglob("*") if file.is_file()]


def snapshot_tags(workspace, directory):
    """Fetches the data of every tag into `directory` and returns its snapshot."""
    for tag in list_tags(workspace.root):
        for path in (RAW, POOL, CORPUS, *[CURRENT_MODEL] * tag.startswith("model")):
            fetch_tagged_path(workspace, tag, path, directory / tag / path)
    return take_snapshot(directory)
