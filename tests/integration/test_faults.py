"""Injects faults into the second day's run. The last release must stay intact, and a later run must match the baseline.

Faults of one type are injected into the same workspace in sequence, and a single run recovers from all of them.
"""

import os
import shutil
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from huggingface_hub.constants import HF_HUB_CACHE

from caribcheck.cache.item_cache import get_user_cache_dir
from caribcheck.core.workspace import CORPUS, Workspace
from caribcheck.reports.run_log import START_STEP, read_last_runs
from tests.support import faults
from tests.support.changing_web import ChangingWeb
from tests.support.faults import FaultHarness, corrupt_file, truncate_file

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="the injectors need Linux")]

SITES = ("bearded-fig-bulletin", "harbour-lantern", "lupa-del-tinglar", "paper-sextant", "sea-grape-checks")
UNTIL_RELEASE = ("--until", "release")


@pytest.fixture(scope="module")
def scenario(tmp_path_factory):
    """The first day's workspace, the fake web on the second day, and a baseline made by two concurrent runs."""
    directory = tmp_path_factory.mktemp("faults")
    with ExitStack() as servers:
        first_harness = FaultHarness.create_workspace(directory / "first", ChangingWeb(servers, 0, SITES))
        assert first_harness.start_command("run").wait_for_summary()["model"] == "model-v1-corpus-v1"
        first_harness.web.advance_day()
        baseline = first_harness.copy_to(directory / "baseline")
        with faults.pause_at_step_start(baseline, "crawl") as first_run:
            second_run = baseline.start_command("run")
            second_run.wait_for(lambda: "Waiting for another run" in second_run.log)
            outcomes = read_last_runs(Workspace(baseline.root))
        concurrent_runs = SimpleNamespace(
            first=first_run.wait_for_summary(), second=second_run.wait_for_summary(), outcomes=outcomes
        )
        yield SimpleNamespace(
            first=first_harness,
            baseline=baseline,
            concurrent=concurrent_runs,
            copy_workspace=lambda name: first_harness.copy_to(directory / name),
        )
    shutil.rmtree(directory)


def assert_first_release(harness, scenario):
    harness.assert_latest_tags_complete()
    assert harness.list_tags() == scenario.first.list_tags()
    assert (harness / CORPUS).read_bytes() == (scenario.first / CORPUS).read_bytes()


def assert_matches_baseline(harness, scenario):
    harness.assert_latest_tags_complete()
    pd.testing.assert_frame_equal(harness.read_corpus(), scenario.baseline.read_corpus())
    pd.testing.assert_frame_equal(harness.read_pool(), scenario.baseline.read_pool())


def test_concurrent_run_waits_and_skips_completed_stages(scenario):
    first_run, second_run = scenario.concurrent.first, scenario.concurrent.second
    assert [(run["version"], run["released"]) for run in (first_run, second_run)] == [
        ("corpus-v2", True),
        ("corpus-v2", False),
    ]
    assert [step for step, result in second_run["steps"].items() if result["ran"]] == ["crawl"]
    assert scenario.concurrent.outcomes["crawl"].state == "running"
    assert sorted(scenario.baseline.read_pool()["url"]) == sorted(scenario.baseline.web.expected_ratings)
    assert {outcome.state for outcome in read_last_runs(Workspace(scenario.baseline.root)).values()} == {"ok"}


class TestKills:
    @pytest.fixture(scope="class")
    @classmethod
    def harness(cls, scenario):
        return scenario.copy_workspace("killed")

    @pytest.mark.parametrize(
        ("step", "target"),
        [
            ("crawl", "parent"),
            ("fingerprint", "group"),
            ("datasets", "all"),
            ("extract", "parent"),
            ("language", "stage"),
            ("label", "group"),
            ("translate", "parent"),
            ("dedupe", "all"),
            ("creoles", "parent"),
            ("validate", "group"),
            ("train", "parent"),
            ("evaluate", "all"),
        ],
    )
    def test_killed_stage_keeps_the_last_release(self, harness, scenario, step, target):
        # Only the first cases crawl: one crawl after the killed one provides the input of the later stages.
        with faults.pause_during_step(
            harness, step, *(() if step in ("crawl", "fingerprint") else ["--no-crawl"])
        ) as run:
            run.kill_processes(target)
        outcome = read_last_runs(Workspace(harness.root))[step]
        if target == "stage":
            assert run.wait_for_error() == f"caribcheck: {outcome.cause}" and f"{step} was killed" in outcome.cause
        else:
            assert outcome.state == "killed"
        if step in ("train", "evaluate"):
            harness.assert_latest_tags_complete()
            assert [tag for tag in harness.list_tags() if tag.startswith("model")] == ["model-v1-corpus-v1"]
        else:
            assert_first_release(harness, scenario)

    def test_next_run_reports_the_kill_and_matches_baseline(self, harness, scenario):
        with faults.pause_at_step_start(harness, "fingerprint", "--no-crawl") as killed_run:
            killed_run.kill_processes("all")
        faults.write_stale_dvc_locks(harness)
        run = harness.start_command("run")
        assert run.wait_for_summary()["scores"] == scenario.concurrent.first["scores"]
        assert "The last run was killed in fingerprint" in run.log
        assert_matches_baseline(harness, scenario)
        assert harness.list_tags() == scenario.baseline.list_tags()
        assert not [*harness.root.rglob("*.partial"), *harness.root.rglob("*.spool")]


@pytest.mark.skipif(not faults.can_mount(), reason="requires permission to mount a tmpfs in a private namespace")
class TestFullDisk:
    @pytest.fixture(scope="class")
    @classmethod
    def harness(cls, scenario):
        with faults.mount_small_disk(scenario.copy_workspace("full")) as limited_harness:
            yield limited_harness

    # The failing write is to a cache in extract and translate, to the records in label, and to the report in validate.
    @pytest.mark.parametrize("step", ["crawl", "extract", "label", "translate", "validate"])
    def test_full_disk_keeps_the_last_release(self, harness, scenario, step):
        cause = faults.run_with_full_disk(
            harness, step, *UNTIL_RELEASE, *(() if step in ("crawl", "extract") else ["--no-crawl"])
        )
        assert "the disk is full" in cause
        outcome = read_last_runs(Workspace(harness / ""))[step]
        assert (outcome.state, f"caribcheck: {outcome.cause}") == ("failed", cause)
        assert_first_release(harness, scenario)

    def test_run_with_free_space_matches_baseline(self, harness, scenario):
        harness.start_command("run", *UNTIL_RELEASE).wait_for_summary()
        assert_matches_baseline(harness, scenario)


def find_newest_file(harness, pattern):
    return max(harness.root.glob(pattern))


def find_cached_copy(harness, file):
    content = file.read_bytes()
    return next(
        cache_file for cache_file in harness.root.glob(".dvc/cache/files/md5/*/*") if cache_file.read_bytes() == content
    )


class TestCorruption:
    @pytest.fixture(scope="class")
    @classmethod
    def repaired(cls, scenario):
        harness = scenario.copy_workspace("corrupt")
        released_warc = find_newest_file(harness, "data/raw/crawl/harbour-lantern/*")
        harness.start_command("crawl").wait_for_summary()
        corrupt_file(find_cached_copy(harness, released_warc), 0.5)
        for file in (
            released_warc,
            find_newest_file(harness, "data/raw/crawl/sea-grape-checks/*"),
            harness / "dvc.lock",
            harness / CORPUS,
        ):
            truncate_file(file)
        for file in (
            *faults.list_dvc_databases(harness),
            *harness.root.glob(".caribcheck/cache/*.sqlite"),
            harness / ".caribcheck/crawl/lupa-del-tinglar.sqlite",
            harness / ".caribcheck/crawl/lupa-del-tinglar.json",
            harness / ".caribcheck/runs.json",
        ):
            corrupt_file(file)
        for file in (*harness.root.glob(".caribcheck/cache/*.memo"), harness / "data/pool/splits.parquet"):
            corrupt_file(file, 0.5)
        corrupt_file(harness / "data/work/datasets/records.parquet", 0.5)
        shutil.rmtree(harness / "models/current")
        temp_files = {hours: harness / f".caribcheck/scratch/.claims.parquet.{hours}.partial" for hours in (0, 2)}
        for hours, file in temp_files.items():
            file.write_text("half")
            os.utime(file, (time.time() - hours * 3600,) * 2)
        run = harness.start_command("run", *UNTIL_RELEASE)
        run.wait_for_summary()
        return SimpleNamespace(harness=harness, log=run.log.splitlines(), temp_files=temp_files)

    @pytest.mark.parametrize(
        ("repair_target", "message"),
        [
            ("data/raw/crawl/harbour-lantern/", "the released copy is restored"),
            ("data/raw/crawl/sea-grape-checks/", "was truncated"),
            ("data/corpus/claims.parquet", "the released copy is restored"),
            ("data/pool/splits.parquet", "the released copy is restored"),
            ("models/current/", "is missing"),
            ("dvc.lock", "was corrupt"),
            ("DVC's cache", "corrupt files"),
            ("DVC's database", "was corrupt"),
            ("lupa-del-tinglar.sqlite", "is corrupt"),
            ("lupa-del-tinglar.json", "was corrupt"),
            *((f"cache/{cache}.sqlite", "is corrupt") for cache in ("archive", "pages", "translations", "vectors")),
        ],
    )
    def test_repair_is_logged(self, repaired, repair_target, message):
        assert any(repair_target in line and message in line for line in repaired.log), "\n".join(repaired.log)

    def test_repaired_run_matches_baseline(self, repaired, scenario):
        assert_matches_baseline(repaired.harness, scenario)
        assert read_last_runs(Workspace(repaired.harness.root))[START_STEP].repairs
        for file in (scenario.first / "models/current").iterdir():
            assert (repaired.harness / f"models/current/{file.name}").read_bytes() == file.read_bytes()

    def test_stale_temp_files_are_deleted_and_backups_are_kept(self, repaired):
        assert {hours: file.exists() for hours, file in repaired.temp_files.items()} == {0: True, 2: False}
        assert len(list(repaired.harness.root.glob(".caribcheck/damaged/data/raw/crawl/*/*"))) == 2


def test_single_stage_run_does_not_publish_a_corrupt_candidate(scenario, tmp_path):
    harness = scenario.first.copy_to(tmp_path / "workspace")
    harness.start_command("run", "--until", "validate").wait_for_summary()
    truncate_file(harness / "data/work/validate/corpus.parquet")
    run = harness.start_command("run", "--only", "release")
    assert run.wait_for_summary()["released"] and "data/work/validate was modified after validate wrote it" in run.log
    assert_matches_baseline(harness, scenario)


def test_released_file_without_a_valid_copy_stops_the_run(scenario, tmp_path):
    harness = scenario.first.copy_to(tmp_path / "workspace")
    warc = find_newest_file(harness, "data/raw/crawl/*/*")
    shutil.rmtree(harness / ".dvc/cache")
    (remote_file,) = (
        file for file in harness.root.glob("storage/private/files/*/*/*") if file.read_bytes() == warc.read_bytes()
    )
    truncate_file(warc)
    truncate_file(remote_file)
    assert (
        f"{warc.relative_to(harness.root)} differs from its release, and neither"
        in harness.start_command("run").wait_for_error()
    )
    assert harness.list_tags() == scenario.first.list_tags()


def test_truncated_import_is_rejected_and_truncated_archive_copy_is_reported(scenario, tmp_path):
    harness = scenario.first.copy_to(tmp_path / "workspace")
    warc = shutil.copy(
        find_newest_file(scenario.baseline, "data/raw/crawl/harbour-lantern/*"), tmp_path / "saved.warc.gz"
    )
    truncate_file(truncated_warc := shutil.copy(warc, tmp_path / "truncated.warc.gz"))
    assert "truncated.warc.gz is truncated" in harness.start_command("import", str(truncated_warc)).wait_for_error()
    harness.start_command("import", str(warc)).wait_for_summary()
    truncate_file(archived_warc := find_newest_file(harness, "data/raw/imports/*.warc.gz"))
    assert "import saved.warc.gz again" in harness.start_command("run").wait_for_error()
    assert_first_release(harness, scenario)
    harness.start_command("import", str(warc)).wait_for_summary()
    harness.start_command("run", "--only", "fingerprint").wait_for_summary()
    assert archived_warc.read_bytes() == warc.read_bytes()


class TestTyposAndMissingModels:
    @pytest.fixture(scope="class")
    @classmethod
    def harness(cls, scenario):
        return scenario.copy_workspace("misconfigured")

    @pytest.mark.parametrize(
        ("original_text", "typo", "message"),
        [
            ("limit:", "limt:", "crawl.limt: unknown key"),
            ("test: 0.15", "test: 0,15", "split.test: Input should be a valid number"),
            ("  seed:", " seed:", "params.yaml, line"),
        ],
    )
    def test_params_typo_is_reported(self, harness, scenario, original_text, typo, message):
        with faults.inject_params_typo(harness, original_text, typo):
            cause = harness.start_command("run").wait_for_error()
        assert cause.startswith("caribcheck: params.yaml") and message in cause
        assert message in read_last_runs(Workspace(harness.root))[START_STEP].cause
        assert_first_release(harness, scenario)

    def test_unavailable_translator_and_encoder_are_reported(self, harness, scenario, tmp_path):
        run = harness.start_command("run", **faults.build_no_models_env(tmp_path))
        assert "paraphrase-multilingual-MiniLM-L12-v2 from the model hub" in run.wait_for_error()
        (models_dir := tmp_path / "caribcheck/models").mkdir(parents=True, exist_ok=True)
        for source_dir, target_dir in ((get_user_cache_dir() / "models", models_dir), (Path(HF_HUB_CACHE), tmp_path)):
            for directory in source_dir.glob("*--paraphrase-multilingual-MiniLM-L12-v2*/"):
                shutil.rmtree(target_dir / directory.name, ignore_errors=True)
                (target_dir / directory.name).symlink_to(directory)
        run = harness.start_command("run", "--until", "translate", **faults.build_no_models_env(tmp_path))
        run.wait_for_summary()
        assert "not translating es with google/flan-t5-base@" in run.log
        assert_first_release(harness, scenario)

    def test_run_with_restored_models_matches_baseline(self, harness, scenario, tmp_path):
        """The cached converted encoder is also corrupt, and a killed conversion has left its temporary directory."""
        models_dir = tmp_path / "caribcheck/models"
        (stale_dir := models_dir / "partial").mkdir(parents=True)
        for directory in (get_user_cache_dir() / "models").glob("google--flan-t5-base--*"):
            (models_dir / directory.name).symlink_to(directory)
        encoder_pattern = "*--paraphrase-multilingual-MiniLM-L12-v2--*--ctranslate2-v*/"
        for directory in (get_user_cache_dir() / "models").glob(encoder_pattern):
            corrupt_file(shutil.copytree(directory, models_dir / directory.name) / "model.bin", 0.9)
        run = harness.start_command("run", *UNTIL_RELEASE, XDG_CACHE_HOME=str(tmp_path), HF_HUB_CACHE=HF_HUB_CACHE)
        run.wait_for_summary()
        assert "is corrupt; recomputing" in run.log and not stale_dir.exists()
        assert_matches_baseline(harness, scenario)
        shutil.rmtree(models_dir)
