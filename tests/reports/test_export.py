"""Reading a release and exporting it in each format."""

import json
import shutil
from datetime import datetime

import pandas as pd
import pytest
from typer.testing import CliRunner

from caribcheck.cli.app import app
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.reviews import Reviews
from caribcheck.core.records.schema import CORPUS_COLUMNS, POOL_COLUMNS
from caribcheck.core.workspace import Workspace
from caribcheck.storage import withdrawn_rows
from caribcheck.storage.releases import read_release
from caribcheck.transforms.extract.page import read_page
from tests.support.candidates import release_rows
from tests.support.harness import WorkspaceHarness, run_command
from tests.support.synthetic_pool import PRESUMED_REAL, make_claim

FACT_CHECKS = [
    make_claim(1, "=2+2 is what Haïti’s budget says", territories=["DO", "HT"]),
    make_claim(2, "El agua </script> de Cuba", rating="Engañoso", verdict="partly_false", label=None, language="es"),
    make_claim(
        3, "A dam fell", source="poynter_ifcn", url="https://www.other.test/a?b=1", published=None, language="und"
    ),
]
OTHER_ROWS = [
    make_claim(4, "The port reopens", **PRESUMED_REAL),
    make_claim(5, "Schools will close", rating=None, verdict=None, label_basis="debunk"),
    make_claim(6, "A reviewer disagreed", verdict="true", label=0, label_basis="reviewer"),
    make_claim(7, "A set says so", label_basis="dataset", url=None),
    make_claim(8, "Withheld words", origin="dataset", redistribute=False),
]
PRIVATE = [make_claim(9, "Withheld tip", label_basis="dataset", url=None, redistribute=False, import_id="tips.csv")]


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    harness = WorkspaceHarness.create_workspace(tmp_path_factory.mktemp("export") / "workspace")
    harness.set_sources(**{"reef-checks": {"title": "Reef Checks", "url": "https://reef-checks.test/"}})
    release_rows(harness.root, FACT_CHECKS[:1])
    return release_rows(harness.root, FACT_CHECKS + OTHER_ROWS + PRIVATE)


def read_excel(path):
    return pd.read_excel(path, engine="openpyxl")


def run_export(workspace, path, *options):
    arguments = ["-C", str(workspace.root), "export", str(path), *options]
    output = CliRunner().invoke(app, arguments, catch_exceptions=False).stdout
    return json.loads(output) if "--json" in options else output


@pytest.mark.parametrize(
    ("file_name", "read_table", "first_text"),
    [
        ("a.csv", pd.read_csv, "'" + FACT_CHECKS[0]["text"]),
        ("a.xlsx", read_excel, FACT_CHECKS[0]["text"]),
        ("a.jsonl", lambda path: pd.read_json(path, lines=True), FACT_CHECKS[0]["text"]),
    ],
)
def test_export_defaults_to_public_corpus(workspace, tmp_path, file_name, read_table, first_text):
    result = run_export(workspace, tmp_path / file_name, "--json")
    assert (result["format"], result["version"], result["rows"], result["left_out"]) == (
        file_name[2:],
        "corpus-v2",
        8,
        0,
    )
    table = read_table(tmp_path / file_name)
    assert list(table) == list(CORPUS_COLUMNS) and list(table["id"]) == [row["id"] for row in FACT_CHECKS + OTHER_ROWS]
    assert table["text"][0] == first_text and "Withheld" not in table.to_string()


def test_pool_export_preserves_types(workspace, tmp_path):
    assert "9 rows of the private pool" in run_export(workspace, tmp_path / "a.txt", "--pool", "--format", "jsonl")
    rows = [json.loads(line) for line in (tmp_path / "a.txt").read_text().splitlines()]
    for row in rows:
        row["published"] = row["published"] and datetime.fromisoformat(row["published"])
    assert rows == [{column: row.get(column) for column in POOL_COLUMNS} for row in FACT_CHECKS + OTHER_ROWS + PRIVATE]


def test_withdrawal_hides_the_explanations_of_its_page_from_the_pool(workspace, monkeypatch):
    rows = [
        make_claim(number, "A claim", url=f"https://checks.test/{page}", explanation="A finding")
        for number, page in enumerate(("week", "week", "other"))
    ]
    reviews = Reviews(tombstones={f"row {rows[0]['id']}": "asked"})
    monkeypatch.setattr(withdrawn_rows, "read_release", lambda *_: pd.DataFrame(rows).assign(import_id=None))
    monkeypatch.setattr(withdrawn_rows, "load_current_reviews", lambda _: reviews)
    pool, is_withdrawn = withdrawn_rows.read_release_with_mask(workspace, None, use_pool=True)
    assert pool["explanation"][~is_withdrawn].notna().tolist() == [False, True]


def test_claimreview_has_only_fact_checks_and_round_trips(workspace, tmp_path):
    output = run_export(workspace, tmp_path / "a.json")
    assert "3 rows" in output and "4 with no fact-checker's verdict; 1 with link and labels only" in output
    content = (tmp_path / "a.json").read_bytes()
    reviews = json.loads(content)
    assert [review["author"]["name"] for review in reviews] == ["Reef Checks", "Reef Checks", "other.test"]
    assert [review["itemReviewed"].get("inLanguage") for review in reviews] == ["en", "es", None]
    assert b"null" not in content
    page = b'<html><script type="application/ld+json">' + content + b"</script></html>"
    expected = [(row["text"], row["rating"], row["url"], row["published"]) for row in FACT_CHECKS]
    for body, content_type in ((content, "application/ld+json"), (page, "text/html; charset=utf-8")):
        checks = read_page(body, None, content_type).fact_checks
        dates = [check.published and datetime.fromisoformat(check.published) for check in checks]
        assert [
            (check.key, check.rating, check.url, date) for check, date in zip(checks, dates, strict=True)
        ] == expected
    assert run_export(workspace, tmp_path / "a.json", "--pool", "--json")["rows"] == 4


@pytest.mark.slow
def test_empty_corpus_exports_in_every_format(harness, tmp_path):
    workspace = release_rows(harness.root, PRIVATE)
    for file_name in ("a.csv", "a.xlsx", "a.jsonl", "a.json"):
        assert run_export(workspace, tmp_path / file_name, "--json")["rows"] == 0
    assert json.loads((tmp_path / "a.json").read_text()) == [] and (tmp_path / "a.jsonl").read_text() == ""
    assert list(read_excel(tmp_path / "a.xlsx")) == list(pd.read_csv(tmp_path / "a.csv")) == list(CORPUS_COLUMNS)


@pytest.mark.parametrize("version", ["1", "v1", "corpus-v1"])
def test_version_option_exports_earlier_release(workspace, tmp_path, monkeypatch, version):
    monkeypatch.chdir(tmp_path)
    assert run_export(workspace, "new/a.csv", "--version", version, "--json")["version"] == "corpus-v1"
    assert list(pd.read_csv(tmp_path / "new/a.csv")["id"]) == [FACT_CHECKS[0]["id"]]


@pytest.mark.parametrize(
    ("file_name", "options", "expected_message"),
    [
        ("a.txt", [], "give --format"),
        ("reports.csv", ["--version", "3"], "no release called '3': the latest is corpus-v2"),
        ("data", ["--format", "csv"], "is not a file"),
        ("data/corpus/release.json", [], "data/corpus is managed by caribcheck"),
        ("data/raw/a.csv", ["--pool"], "data/raw is managed by caribcheck"),
    ],
)
def test_invalid_arguments_write_nothing(workspace, file_name, options, expected_message):
    with pytest.raises(CaribcheckError, match=expected_message):
        run_export(workspace, workspace / file_name, *options)
    assert WorkspaceHarness(workspace.root).run_git("status", "--porcelain") == "" and not any(
        workspace.root.glob("data/raw/*.csv")
    )


def test_export_fails_before_first_release(harness, tmp_path):
    assert "there is no release yet" in harness.expect_error("export", tmp_path / "a.csv")


@pytest.mark.slow
def test_clone_reads_releases_from_remotes(workspace, tmp_path):
    run_command("git", "clone", workspace.root, tmp_path / "clone")
    clone = Workspace(tmp_path / "clone")
    with pytest.raises(CaribcheckError, match=r"of corpus-v2 is neither .* `dvc remote list"):
        read_release(clone, None, use_pool=False)
    shutil.copytree(workspace / "storage/public", clone / "storage/public")
    assert [len(read_release(clone, tag, use_pool=False)) for tag in ("1", None)] == [1, 8]
    with pytest.raises(CaribcheckError, match="data/pool of corpus-v1"):
        read_release(clone, "1", use_pool=True)
    shutil.copytree(workspace / "storage/private", clone / "storage/private")
    assert [len(read_release(clone, tag, use_pool=True)) for tag in ("1", None)] == [1, 9]
