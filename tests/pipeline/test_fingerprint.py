"""Tests that a stage's fingerprint covers the inputs that can change while `dvc repro` runs it."""

from caribcheck.core.workspace import Workspace
from caribcheck.pipeline.stages import fingerprint


def test_fingerprint_changes_only_for_the_stages_that_read_a_changed_input(harness, monkeypatch):
    monkeypatch.setattr(fingerprint, "hash_module_code", lambda name: name)
    workspace = Workspace(harness.root)

    def compute_fingerprints():
        fingerprint.run_stage(workspace, None)
        return {(file.name, file.read_text()) for file in workspace.get_stage_dir("code").iterdir()}

    for path, text, expected_stages in [
        ("data/raw/crawl/site/1.warc.gz", "", {"extract"}),
        ("data/raw/imports/0123.json", '{"redistribute": true}', {"extract"}),
        ("data/raw/imports/0123.json", '{"redistribute": false}', {"extract"}),
        ("data/raw/imports/0123.json", '{"redistribute": false}', set()),
        ("sources.yaml", "# Edited", {"extract"}),
        ("data/reviews/000001.json", "{}", {"extract", "label", "validate"}),
    ]:
        old_fingerprints = compute_fingerprints()
        (workspace / path).parent.mkdir(parents=True, exist_ok=True)
        (workspace / path).write_text(text)
        assert {name for name, _ in compute_fingerprints() - old_fingerprints} == expected_stages
