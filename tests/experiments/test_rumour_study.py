"""The rumour study's data sets, and part of the study on real data."""

from dataclasses import replace

import pytest

from caribcheck.core.workspace import Workspace
from caribcheck.experiments.report import write_report
from caribcheck.experiments.runner import StudyRunner
from caribcheck.experiments.studies import rumours

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def study(real_data, tmp_path_factory):
    return rumours.build_study(Workspace(tmp_path_factory.mktemp("rumours")))


def test_train_and_test_sets_are_disjoint(study):
    sizes = {}
    for arm in study.arms:
        (task,) = arm.tasks
        group_column = "rumour" if task.name.startswith("new-") else "claim" if task.name == "rumoureval" else "copies"
        assert set(arm.train.rows[group_column]).isdisjoint(task.examples.rows[group_column]), task.name
        sizes[task.name] = len(task.examples)
    assert sizes["rumoureval"] == 1049 and sizes["new-retrieval-palin"] == 4423
    fractions = study.arms[0].train.rows["split"].value_counts() / 5227
    assert fractions.tolist() == pytest.approx([0.8, 0.1], abs=0.005)


def test_tlv_outperforms_baseline_and_report_shows_paper_score(study, harness):
    retrieval_arm = study.arms[0]
    small_study = replace(
        study,
        arms=[replace(retrieval_arm, train=retrieval_arm.train.select_rows(range(0, len(retrieval_arm.train), 3)))],
    )
    results = {
        result.model: result for result in StudyRunner(small_study, Workspace(harness.root), ["tlv"]).run_models(None)
    }
    assert results["tlv"].compute_mean("macro_f1") > results["surface-only"].compute_mean("macro_f1") + 0.15
    write_report(small_study, list(results.values()), harness.root / "report.html")
    page = (harness.root / "report.html").read_text()
    assert "paper 0.972" in page and "Belief scores: palin" in page
