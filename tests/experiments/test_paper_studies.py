"""The cnn-lstm and checkthat studies, on their real data."""

from itertools import combinations

import pytest

from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.core.workspace import Workspace
from caribcheck.experiments.registry import load_study
from caribcheck.experiments.report import write_report
from caribcheck.experiments.runner import StudyRunner
from caribcheck.experiments.studies.cnn_lstm import strip_reuters
from caribcheck.training.registry import MODELS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("KINGSTON/LONDON (Reuters) - The port reopened.", "The port reopened."),
        ("(Corrects the day) By A. Writer (Reuters) - It rained, he told Reuters.", "It rained, he told ."),
        ("A report (of sorts) - with no agency", "A report (of sorts) - with no agency"),
    ],
)
def test_strip_reuters_removes_dateline_and_agency(text, expected):
    assert strip_reuters(text) == expected


@pytest.mark.slow
def test_cnn_lstm_splits_are_disjoint_and_56_14_30(real_data, tmp_path):
    arms = {arm.tasks[0].name: arm for arm in load_study("cnn-lstm", Workspace(tmp_path)).arms}
    for arm in arms.values():
        test_split, validation_split = (task.examples for task in arm.tasks)
        splits = [arm.train, validation_split, test_split]
        assert [len(split) / sum(map(len, splits)) for split in splits] == pytest.approx([0.56, 0.14, 0.3], abs=0.002)
        titles = [{text.partition("\n")[0].lower() for text in split.texts} for split in splits]
        assert all(left.isdisjoint(right) for left, right in combinations(titles, 2))
    original_split, stripped_split = arms["isot"].train, arms["isot-no-reuters"].train
    assert original_split.labels == stripped_split.labels and not any(
        "reuters" in text.lower() for text in stripped_split.texts
    )
    assert sum("(Reuters)" in text for text in original_split.texts) > 0.98 * original_split.count_by_class()[0]


@pytest.mark.slow
def test_checkthat_separates_leaked_texts_and_reports_leakage(real_data, harness):
    pytest.importorskip("spacy")
    workspace = Workspace(harness.root)
    study = load_study("checkthat", workspace)
    arm = study.arms[0]
    assert {entry.model or entry.name for source in study.arms for entry in source.entries} <= MODELS.keys()
    assert arm.train.count_by_class().tolist() == [465, 76, 217, 142]
    assert {task.name: len(task.examples) for task in arm.tasks} == {"official": 364, "unleaked": 208, "2022": 612}
    train_bodies, test_bodies = (
        {normalize_phrase(text.partition("\n")[2]) for text in source.texts}
        for source in (arm.train, arm.tasks[1].examples)
    )
    assert train_bodies.isdisjoint(test_bodies)

    results = list(StudyRunner(study, workspace, ["surface-only"]).run_models(None))
    header, _, (model_name, leaked_accuracy, unleaked_accuracy, _) = study.build_views(results)[0].table
    assert (header[1], model_name) == (
        "Accuracy on leaked texts",
        "surface-only",
    ) and leaked_accuracy > unleaked_accuracy
    write_report(study, results, harness.root / "report.html")
    page = (harness.root / "report.html").read_text()
    assert all(f"<h2>{title}</h2>" in page for title in ("2022", "Leakage", "Class balance", "Word frequency"))
