"""Tests `init` in a workspace of an earlier version."""

import json
import re
import shutil
from pathlib import Path

import pytest
import yaml

from caribcheck.core.errors import CaribcheckError
from caribcheck.pipeline.workspace_init import initialise_workspace
from tests.support.harness import REPO_ROOT


def create_old_workspace(directory, sample=False):
    initialise_workspace(directory, sample)
    shutil.copy(Path(__file__).with_name("dvc-0.1.0.yaml"), directory / "dvc.yaml")
    params = re.sub(r"(?m)^creoles:.*\n", "", (directory / "params.yaml").read_text())
    (directory / "params.yaml").write_text(f"# My own remark.\n{params}")
    return (directory / "params.yaml").read_text()


@pytest.mark.parametrize("sample", [False, True])
def test_an_unedited_pipeline_is_replaced_and_gets_its_parameter(tmp_path, sample):
    original_params = create_old_workspace(tmp_path, sample)
    messages = initialise_workspace(tmp_path, sample)
    assert messages[0].startswith("Kept") and "creoles" in messages[-1]
    assert (tmp_path / "dvc.yaml").read_bytes() == (REPO_ROOT / "dvc.yaml").read_bytes()
    upgraded_params = (tmp_path / "params.yaml").read_text()
    params = yaml.safe_load(upgraded_params)
    assert bool(params.pop("creoles")) != sample and params == yaml.safe_load(original_params)
    assert upgraded_params.startswith(original_params)
    assert (
        len(initialise_workspace(tmp_path, sample)) == 1 and (tmp_path / "params.yaml").read_text() == upgraded_params
    )


def test_an_earlier_model_and_data_sets_are_kept_with_advice(tmp_path):
    params = create_old_workspace(tmp_path).replace("model: default", "model: minilm").replace("  - politifact\n", "")
    (tmp_path / "params.yaml").write_text(params)
    assert "{model: default, seed: 0} and add politifact to `datasets`" in initialise_workspace(tmp_path, False)[-1]
    assert (tmp_path / "params.yaml").read_text().startswith(params)


def test_an_edited_pipeline_is_kept_with_advice(tmp_path):
    create_old_workspace(tmp_path)
    edited_pipeline = (tmp_path / "dvc.yaml").read_text() + "# Mine.\n"
    (tmp_path / "dvc.yaml").write_text(edited_pipeline)
    advice = initialise_workspace(tmp_path, False)[-1]
    assert "has been edited" in advice and "creoles" in advice and advice.endswith(str(REPO_ROOT / "dvc.yaml"))
    assert (tmp_path / "dvc.yaml").read_text() == edited_pipeline


def test_an_edited_pipeline_that_lacks_nothing_needs_no_advice(harness):
    with (harness.root / "dvc.yaml").open("a") as pipeline:
        pipeline.write("# Mine.\n")
    assert initialise_workspace(harness.root, False) == [f"Kept the workspace {harness.root}"]


def test_params_file_that_cannot_be_appended_to_is_unchanged(tmp_path):
    params_json = json.dumps(yaml.safe_load(create_old_workspace(tmp_path)))
    (tmp_path / "params.yaml").write_text(params_json)
    with pytest.raises(CaribcheckError, match="add `creoles: "):
        initialise_workspace(tmp_path, False)
    assert (tmp_path / "params.yaml").read_text() == params_json and "creoles" not in (
        tmp_path / "dvc.yaml"
    ).read_text()
