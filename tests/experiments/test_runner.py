"""The experiment runner and report on a synthetic study, and the Caribbean study on real data."""

import json
import re
from functools import partial

import numpy as np
import pytest
from typer.testing import CliRunner

from caribcheck.checking.model_resources import WorkspaceResources
from caribcheck.cli.app import app
from caribcheck.cli.commands import experiment
from caribcheck.core.atomic_io import write_json
from caribcheck.core.workspace import Workspace
from caribcheck.experiments.datasets.claims import augment_examples, load_coaid, split_examples
from caribcheck.experiments.runner import BASELINES, StudyRunner
from caribcheck.experiments.studies.caribbean import build_views
from caribcheck.experiments.study import Arm, Entry, Study, Task
from caribcheck.nlp.claim_encoder import ClaimEncoder
from caribcheck.nlp.claims.preprocessing import get_text_key
from caribcheck.nlp.creoles.encoder import STUDENTS_METADATA_FILE
from caribcheck.training.detector import ENCODER, Settings
from caribcheck.training.examples import Examples
from caribcheck.training.models.forest import Forest
from tests.support.tiny_encoder import generate_examples, save_vectors

TASKS = [
    Task("I", generate_examples(80, seed=1), "<script>alert(1)</script>"),
    Task("I-original", generate_examples(80, seed=1)),
    Task("II", Examples(["ferry cure"] * 20, [1] * 20)),
]
STUDY = Study(
    "Synthetic",
    [],
    [Arm(generate_examples(120), TASKS, [Entry("rf", run_count=2)])],
    paper_scores={("I", "rf"): {"f1": 0.123}},
    build_views=partial(build_views, novel_indices=range(60)),
)


@pytest.fixture
def experiment_cli(harness, monkeypatch):
    monkeypatch.setattr(experiment, "load_study", lambda *_: STUDY)

    def run_command(*options):
        result = CliRunner().invoke(
            app, ["-C", str(harness.root), "experiment", "synthetic", *options], catch_exceptions=False
        )
        return [json.loads(line) for line in result.stdout.splitlines()] if "--json" in options else result.stdout

    return run_command


def test_results_include_baselines_and_intervals_and_skip_single_class_tasks(experiment_cli, harness):
    rows = {(row["task"], row["model"]): row for row in experiment_cli("--json")}
    assert set(rows) == {(task.name, model) for task in TASKS for model in ("majority", "surface-only", "rf")}
    forest_row = rows["I", "rf"]
    assert (forest_row["n"], forest_row["runs"], forest_row["device"]) == (80, 2, "CPU") and forest_row["corpus"][
        "train"
    ]
    assert forest_row["f1_interval"][0] <= forest_row["f1"] <= forest_row["f1_interval"][1]
    assert forest_row["kappa"] > 0.9 > rows["I", "surface-only"]["kappa"] and rows["I", "majority"]["kappa"] == 0
    assert rows["II", "rf"]["f1"] is None and "20 false and 0 real" in rows["II", "rf"]["skipped"]
    assert "no score: the test set has 20 false" in experiment_cli()

    page = (harness.root / "reports/experiments/synthetic.html").read_text()
    assert (
        "paper 0.123" in page
        and "Translation loss" in page
        and "<td>rf</td><td>60</td>" in page
        and "<script" not in page
    )
    assert all(url.startswith("data:") for url in re.findall(r'(?:src|href)="([^"]*)', page))
    assert "synthetic" not in harness.run_git("status", "--porcelain", "--untracked-files=all")


@pytest.mark.slow
def test_interrupted_experiment_resumes_with_same_results(experiment_cli, harness, monkeypatch):
    expected = experiment_cli("--json", "--runs", "3")
    for cache_file in (harness.root / ".caribcheck/experiments").iterdir():
        cache_file.unlink()
    seeds, original_fit = [], Forest.fit

    def interrupt_second_fit(detector, examples):
        seeds.append(detector.settings.seed)
        if len(seeds) == 2:
            raise KeyboardInterrupt
        return original_fit(detector, examples)

    monkeypatch.setattr(Forest, "fit", interrupt_second_fit)
    with pytest.raises(KeyboardInterrupt):
        list(StudyRunner(STUDY, Workspace(harness.root)).run_models(3))
    assert experiment_cli("--json", "--runs", "3") == expected and seeds == [0, 1, 1, 2]


@pytest.mark.slow
def test_running_one_model_keeps_others_in_report(experiment_cli, harness):
    experiment_cli("--model", "RF", "--runs", "1")
    assert {row["model"] for row in experiment_cli("--model", "majority", "--json")} == {"majority", "surface-only"}
    assert "<h3>rf</h3>" in (harness.root / "reports/experiments/synthetic.html").read_text()


@pytest.mark.slow
def test_list_train_and_report_steps_run_separately(experiment_cli, harness):
    report_path = harness.root / "reports/experiments/synthetic.html"
    assert experiment_cli("--only", "list", "--json") == [{"model": "rf"}]
    assert experiment_cli("--only", "list", "--model", "RF", "--model", "cnn", "--model", "rf") == "rf\ncnn\n"
    assert experiment_cli("--only", "train", "--model", "rf", "--runs", "1", "--json") and not report_path.exists()
    assert experiment_cli("--only", "report") == "" and "<h3>rf</h3>" in report_path.read_text()


def test_runs_on_different_word_vectors_are_never_averaged(harness, monkeypatch):
    study = Study("Synthetic", [], [Arm(generate_examples(40), TASKS[:1], [Entry("cnn", settings=Settings(epochs=1))])])

    def run_with_vectors(vectors_name, run_count):
        monkeypatch.setattr(
            WorkspaceResources, "get_word_vectors", lambda _: save_vectors(harness.root / f"{vectors_name}.txt")
        )
        runner = StudyRunner(study, Workspace(harness.root))
        run_result, cached_result = list(runner.run_models(run_count))[-1], list(runner.iter_cached_results())[-1]
        return run_result.metadata["parameters"]["word_vectors"], len(cached_result.runs)

    assert run_with_vectors("en_core_web_md", 3) == ("en_core_web_md", 3)
    assert run_with_vectors("en_core_web_md", 1) == ("en_core_web_md", 3)
    assert run_with_vectors("glove.6B.100d", 2) == ("glove.6B.100d", 2)


@pytest.mark.slow
def test_cached_run_is_invalidated_when_its_resources_change(harness, monkeypatch):
    vectors_path = save_vectors(harness.root / "custom.txt")
    harness.set_params(train={"model": "default", "seed": 0, "word_vectors": "custom.txt"})
    entries = [Entry("cnn", settings=Settings(epochs=1)), Entry("default"), Entry("rf")]
    study = Study("Synthetic", [], [Arm(generate_examples(40), TASKS[:1], entries)])
    monkeypatch.setattr(ClaimEncoder, "encode", lambda _, texts: np.array([[len(text) % 127] for text in texts]))

    def get_cached_models():
        return {result.model for result in StudyRunner(study, Workspace(harness.root)).iter_cached_results()} - set(
            BASELINES
        )

    list(StudyRunner(study, Workspace(harness.root)).run_models(1))
    assert get_cached_models() == {"cnn", "default", "rf"}
    vectors_path.write_text(vectors_path.read_text() + "\n")
    assert get_cached_models() == {"default", "rf"}
    write_json(
        Workspace(harness.root).get_stage_dir("creoles") / STUDENTS_METADATA_FILE,
        {"teacher": ENCODER, "languages": [], "id": "new"},
    )
    assert get_cached_models() == {"rf"}
    list(StudyRunner(study, Workspace(harness.root)).run_models(1))
    assert get_cached_models() == {"cnn", "default", "rf"}


def test_augmentation_adds_only_to_minority_class():
    examples = generate_examples(100)
    augmented_examples = augment_examples(examples)
    assert (
        augmented_examples.count_by_class().tolist() == (examples.count_by_class() * [1, 2]).tolist()
        and augmented_examples.texts[:100] == examples.texts
    )
    assert augmented_examples == augment_examples(examples) and not set(augmented_examples.texts[100:]) <= set(
        examples.texts
    )


@pytest.mark.slow
def test_coaid_train_and_test_titles_are_disjoint(real_data):
    train_set, test_set = split_examples(load_coaid(), 0.25)
    assert (
        len(test_set) / (len(train_set) + len(test_set)) == pytest.approx(0.25, abs=0.001)
        and sum(train_set.labels + test_set.labels) > 900
    )
    assert set(map(get_text_key, train_set.texts)).isdisjoint(map(get_text_key, test_set.texts))


@pytest.mark.slow
def test_the_caribbean_study_on_real_data(real_data, harness):
    harness.set_params(translators={"fr": ["google/flan-t5-base"], "es": ["argos"]})
    rows = harness.run_json("experiment", "caribbean", "--model", "rf", "--runs", "1")
    forest_rows = {row["task"]: row for row in rows if row["model"] == "rf"}
    assert (
        forest_rows["I"]["f1"] > 0.3439
        and forest_rows["II"]["n"] > 100
        and forest_rows["II"]["kappa"] < forest_rows["I"]["kappa"]
    )
    # Without a Spanish translator, there are no real claims to translate.
    assert forest_rows["III"]["f1"] is None and forest_rows["III-spanish"]["n"] == 0
    assert "expected one of caribbean" in harness.expect_error("experiment", "carribean")
