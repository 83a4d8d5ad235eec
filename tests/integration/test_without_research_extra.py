"""The product on the sample, in processes that cannot import the libraries of the `research` extra."""

import json
import subprocess
import sys
from urllib.request import HTTPCookieProcessor, build_opener

import pytest

from tests.support.harness import REPO_ROOT, WorkspaceHarness, run_command
from tests.support.stance_posts import generate_posts

pytestmark = pytest.mark.slow

BLOCK_IMPORTS = """
import sys
sys.modules.update(dict.fromkeys(["gensim", "pyLDAvis", "empath", "spacy"]))
"""
PARSE_DAGS = """
import sys
from airflow.dag_processing.dagbag import DagBag
bag = DagBag(sys.argv[1])
assert len(bag.dags) == 7 and not bag.import_errors, bag.import_errors
"""
CLAIM = "The ferry sank"


@pytest.fixture(scope="module", autouse=True)
def blocked_imports(tmp_path_factory):
    """Adds BLOCK_IMPORTS to the socket guard that every subprocess loads."""
    site_dir = tmp_path_factory.mktemp("site")
    guard_source = (REPO_ROOT / "tests/guard/sitecustomize.py").read_text()
    (site_dir / "sitecustomize.py").write_text(guard_source + BLOCK_IMPORTS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(site_dir))
        yield


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    harness = WorkspaceHarness.create_workspace(tmp_path_factory.mktemp("no-extra") / "sample", sample=True)
    harness.run_cli("run")
    return harness


def test_check_and_predict_use_the_results_of_a_run(sample):
    assert len(sample.run_json("check", CLAIM)) == 1
    assert 0 <= sample.run_json("predict", CLAIM, "--candidate")[0]["risk"] <= 1


def test_rumours_classifies_posts_with_and_without_labels(sample, tmp_path):
    posts_file, labels_file = tmp_path / "posts.txt", tmp_path / "labelled.csv"
    posts_file.write_text("pray, the ferry sank\nthe ferry sinking is a hoax\n")
    labels_file.write_text("\n".join(map(",".join, [("text", "stance"), *zip(*generate_posts(120), strict=True)])))
    for options in ((), ("--labelled", labels_file)):
        rows = sample.run_json("rumours", CLAIM, "--file", posts_file, *options)
        assert [row["stance"] for row in rows] == ["believe", "deny"]


def test_server_responds(sample):
    command = ["caribcheck", "-C", sample.root, "serve", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            sign_in_url = json.loads(server.stdout.readline())["sign_in_url"]
            with build_opener(HTTPCookieProcessor()).open(sign_in_url, timeout=120) as response:
                assert response.status == 200
        finally:
            server.terminate()


def test_dags_parse(tmp_path):
    environment = {"AIRFLOW_HOME": str(tmp_path), "AIRFLOW__CORE__LOAD_EXAMPLES": "false"}
    run_command(sys.executable, "-c", PARSE_DAGS, REPO_ROOT / "dags", env=environment)


def test_topics_names_the_extra_and_the_install_command(harness):
    assert harness.expect_error("topics").endswith("from the research extra: pip install 'caribcheck[research]'")
