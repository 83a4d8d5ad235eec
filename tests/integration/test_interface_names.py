"""Commands, flags, arguments, DAG ids, task ids, assets and DAG params must match the recorded list."""

import sys
from pathlib import Path

from tests.support import interface_names
from tests.support.harness import REPO_ROOT, run_command


def test_cli_and_dag_names_match_the_recorded_list(tmp_path):
    output_file = tmp_path / "names.txt"
    environment = {"AIRFLOW_HOME": str(tmp_path), "CARIBCHECK_WORKSPACE": str(REPO_ROOT)}
    run_command(sys.executable, "-P", interface_names.__file__, REPO_ROOT / "dags", output_file, env=environment)
    expected_names = Path(__file__).with_name("interface_names.txt").read_text().splitlines()
    assert output_file.read_text().splitlines() == expected_names
