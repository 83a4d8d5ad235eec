"""Tests of the `creoles` stage and its student models. The sentences are model-written."""

import json
import shutil

import numpy as np
import pytest
from safetensors.numpy import save

from caribcheck.core.params import load_params
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.datasets.parallel_corpora import read_flores
from caribcheck.nlp.creoles.encoder import WorkspaceEncoder
from caribcheck.nlp.creoles.languages import CREOLES
from caribcheck.nlp.creoles.student import StudentEncoder
from caribcheck.nlp.inference.vectors import compute_cosine_similarities
from caribcheck.pipeline.runner import run_steps
from caribcheck.pipeline.stages import creoles as stage
from caribcheck.reports.summary import RunSummary
from tests.support.harness import WorkspaceHarness


@pytest.mark.slow
def test_missing_pairs_warn_and_the_next_run_retries(harness, tmp_path, monkeypatch):
    monkeypatch.setenv("CARIBCHECK_DATASETS", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    workspace, steps = Workspace(harness.set_params(creoles=None).root), ["fingerprint", "creoles"]
    for _ in range(2):
        output = RunSummary.from_workspace(workspace, run_steps(workspace, steps)).to_text()
        assert "warning: the creole models were not trained" in output and "CARIBCHECK_OFFLINE" in output
    assert WorkspaceEncoder(workspace, load_params(workspace).duplicates.encoder).student_version is None


@pytest.fixture(scope="module")
def trained(real_data, tmp_path_factory):
    """A workspace trained with an empty user cache, with one data set available and one unavailable."""
    root = tmp_path_factory.mktemp("creoles")
    shutil.copytree(real_data / "flores200", root / "datasets/flores200")
    workspace = Workspace(
        WorkspaceHarness.create_workspace(root / "first").set_params(creoles=["flores200", "haiti_sms"]).root
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CARIBCHECK_DATASETS", str(root / "datasets"))
        for module in ("caribcheck.pipeline.stages.creoles", "caribcheck.crawlers.datasets.downloads"):
            patch.setattr(f"{module}.get_user_cache_dir", lambda: root / "cache")
        stats = stage.run_stage(workspace, load_params(workspace))
    return workspace, stats, WorkspaceEncoder(workspace, load_params(workspace).duplicates.encoder)


@pytest.mark.slow
def test_available_pair_sets_are_used_for_training(trained):
    _, stats, encoder = trained
    assert 990 < stats.notes["in ht"] < 997 and "trained without haiti_sms" in stats.warnings[0]
    assert list(filter(encoder.has_student, CREOLES)) == ["ht", "pap"]


@pytest.mark.parametrize("language", ["ht", "pap"])
@pytest.mark.slow
def test_creole_sentence_retrieves_its_english_translation(trained, language):
    encoder, texts = trained[2], read_flores(language, "devtest")[::20]
    translations = encoder.teacher.encode(read_flores("en", "devtest")[::20])
    similarities = compute_cosine_similarities(encoder.encode(texts, [language] * len(texts)), translations)
    assert np.mean(similarities.argmax(1) == range(len(texts))) > 0.9


@pytest.mark.slow
def test_other_languages_keep_the_teachers_vectors(trained):
    encoder = trained[2]
    texts = ["El ajo cura el cólera", "Lay geri kolera", "L'ail guérit", "Konofló ta kura", "Knoflook geneest", "", "?"]
    vectors = encoder.encode(texts, ["es", "ht", "fr", "pap", "nl", "ht", None])
    assert (vectors == encoder.teacher.encode(texts)).all(axis=1)[:5].tolist() == [True, False, True, False, True]
    assert (vectors[3] == encoder.encode(texts[3:4], ["pap"])[0]).all()
    assert compute_cosine_similarities(vectors[1:2], encoder.teacher.encode(["Garlic cures cholera"])) > 0.9


@pytest.mark.parametrize(("file_count", "warning_count"), [(6, 1), (0, 0)])
def test_clone_warns_once_about_missing_students(tmp_path, caplog, monkeypatch, file_count, warning_count):
    (tmp_path / "dvc.lock").write_text(
        f"stages: {{creoles: {{outs: [{{path: data/work/creoles, nfiles: {file_count}}}]}}}}"
    )
    encoder = WorkspaceEncoder(Workspace(tmp_path), "any/encoder")
    assert encoder.gloss("Garlic cures cholera", "en") is encoder.student_version is None and not caplog.text
    assert encoder.gloss("Lay geri kolera", "ht") == "Garlic cures cholera"
    monkeypatch.setattr(encoder.teacher, "encode", lambda texts: np.zeros((len(texts), 1), np.int8))
    encoder.encode(["Lay geri kolera", "Konofló ta kura"], ["ht", "pap"])
    assert caplog.text.count("run --only creoles") == warning_count


def test_student_of_version_1_loads():
    content = json.dumps([[{"lay": "garlic"}, {}], {"<lai>": 0}]).encode()
    arrays = {
        "json": np.frombuffer(content, np.uint8),
        "rarities": np.ones(1),
        "vectors": np.array([[1, 2]], np.float16),
    }
    assert StudentEncoder("ht", save(arrays)).compute_lexical_vectors(["Lay"]).tolist() == [[1, 2]]


@pytest.mark.slow
def test_another_teacher_has_no_student(trained):
    assert not WorkspaceEncoder(trained[0], "another/encoder").has_student("ht")


@pytest.mark.slow
def test_second_workspace_reuses_cached_students(trained, harness, monkeypatch):
    first_workspace, _, encoder = trained
    monkeypatch.setattr(stage, "get_user_cache_dir", lambda: first_workspace.root.parent / "cache")
    monkeypatch.delattr(stage, "read_pairs")
    workspace = Workspace(harness.set_params(creoles=["flores200"]).root)
    params = load_params(workspace)
    assert not stage.run_stage(workspace, params).warnings
    assert WorkspaceEncoder(workspace, params.duplicates.encoder).student_version == encoder.student_version is not None


@pytest.mark.slow
def test_corrupt_student_is_retrained(trained, harness, tmp_path, monkeypatch, caplog):
    cache_dir = shutil.copytree(trained[0].root.parent / "cache", tmp_path / "cache")
    monkeypatch.setattr(stage, "get_user_cache_dir", lambda: cache_dir)
    monkeypatch.setattr(stage, "distill_students", lambda *_: {"ht": b"retrained"})
    (student_file,) = cache_dir.glob("students/*/ht")
    student_file.write_bytes(student_file.read_bytes()[:-1])
    workspace = Workspace(harness.set_params(creoles=["flores200"]).root)
    stage.run_stage(workspace, load_params(workspace))
    assert (workspace.get_stage_dir("creoles") / "ht").read_bytes() == b"retrained" and "is corrupt" in caplog.text
