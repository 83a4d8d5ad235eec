import json
import sys

import pytest
import yaml

from caribcheck import __version__
from caribcheck.core.pipeline_steps import read_steps
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.registry import load_builtin_sources
from caribcheck.reports.source_list import format_source_markdown
from tests.support.fake_site import FakeResponse, render_article
from tests.support.harness import REPO_ROOT, WorkspaceHarness, run_command

VERSION_LINE = f"caribcheck {__version__}\n"


@pytest.mark.parametrize(("option", "expected_text"), [("--help", "init"), ("--version", VERSION_LINE)])
def test_global_option_imports_nothing_heavy(option, expected_text, tmp_path):
    result = run_command(sys.executable, "-X", "importtime", "-m", "caribcheck", option, cwd=tmp_path)
    imported_modules = {line.rpartition("|")[2].strip().split(".")[0] for line in result.stderr.splitlines()}
    assert expected_text in result.stdout
    assert imported_modules.isdisjoint({"pandas", "torch", "dvc", "scrapy", "airflow", "pydantic", "numpy"})


def test_version_needs_no_workspace_or_command(tmp_path):
    assert WorkspaceHarness(tmp_path / "missing").run_cli("--version").stdout == VERSION_LINE


def test_init_preserves_existing_files(tmp_path):
    harness = WorkspaceHarness(tmp_path)
    assert "caribcheck init" in harness.expect_error("run")
    (tmp_path / ".gitignore").write_text("mine")
    (tmp_path / "params.yaml").write_text("mine")
    assert "already has params.yaml" in harness.expect_error("init")
    (tmp_path / "params.yaml").unlink()
    assert harness.run_cli("init").stdout.startswith("Made") and harness.run_cli("init").stdout.startswith("Kept")
    assert (tmp_path / ".gitignore").read_text().startswith("mine\n")
    assert harness.run_git("status", "-s") == "?? .gitignore"
    assert "already a real workspace" in harness.expect_error("init", "--sample")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file_name", "edit_text", "expected_error"),
    [
        ("params.yaml", lambda text: text.replace("  seed: 0", "  seed: 0\n  epocs: 2"), "train.epocs: unknown key"),
        ("params.yaml", lambda text: text + "sample: false\n", "duplicate key"),
        ("params.yaml", lambda text: text + "\t- x", "params.yaml, line"),
        ("params.yaml", lambda text: text.replace("[]", "[covid]"), "unknown data set 'covid'"),
        ("sources.yaml", lambda text: "a: {url: news.test}", "a.url: 'news.test' is not a URL"),
        ("sources.yaml", lambda text: "a: {discovery: [{rss: x}]}", "expected one of feed, sitemap"),
        ("sources.yaml", lambda text: "granma: {presume_real: true}", "presume_real requires kind 'outlet'"),
        ("sources.yaml", lambda text: "a: {territories: [US]}", "Caribbean territory"),
        ("sources.yaml", lambda text: "poynterr: {enabled: false}", "did you mean poynter?"),
        ("sources.yaml", lambda text: "gbn: {languages: English}", "not a language code"),
        ("sources.yaml", lambda text: "gbn: {discovery: {wayback: a, until: 2025-02-30}}", "day is out of range"),
        ("dvc.yaml", lambda text: "", "dvc.yaml does not define"),
    ],
)
def test_invalid_config_file_gives_one_line_error(harness, tmp_path, file_name, edit_text, expected_error):
    (harness.root / file_name).write_text(edit_text((harness.root / file_name).read_text()))
    environment = {"CARIBCHECK_DATASETS": "", "XDG_CACHE_HOME": str(tmp_path)}
    assert expected_error in harness.expect_error("run", "--no-crawl", env=environment)


@pytest.mark.parametrize(
    ("arguments", "expected_error"),
    [
        (["run"], "CARIBCHECK_OFFLINE is set"),
        (["run", "--until", "relase"], "the steps are crawl, fingerprint"),
        (["crawl", "loop"], "no source called 'loop'"),
        (["crawl", "mikey-live"], "needs its `url`"),
        (["extract", "absent.html"], "absent.html: No such file"),
    ],
)
def test_invalid_argument_gives_one_line_error(harness, arguments, expected_error):
    assert expected_error in harness.expect_error(*arguments)


def test_ambiguous_since_date_is_rejected(harness, site_factory):
    harness.set_sources(site=site_factory().build_source("feed"))
    assert "use the format" in harness.expect_error("crawl", "--since", "01/02/2024")


def test_mikey_live_requires_only_a_url(harness, site_factory):
    site = site_factory(
        article_count=2, faults={"/": FakeResponse('<html><link rel="https://api.w.org/" href="/api/"></html>')}
    )
    assert harness.set_sources(**{"mikey-live": {"url": site.url}}).run_crawl()["mikey-live"]["kept"] == 2


@pytest.mark.slow
def test_probe_proposes_a_declaration_that_works_and_stores_nothing(harness, site_factory):
    home_page = '<html><link rel="https://api.w.org/" href="/closed/">'
    home_page += '<link rel="alternate" type="application/rss+xml" href="/feed">'
    site = site_factory(article_count=9, faults={"/": FakeResponse(home_page)})
    site.faults[site.get_path(9)] = FakeResponse(render_article("A headline that clears \x1b[2J the screen"))
    output = harness.run_cli("sources", "probe", site.url).stdout
    assert site.get_title(8) in output and "\x1b" not in output and not harness.list_archived_urls()
    proposed_sources = yaml.safe_load(output.partition("# Add this to sources.yaml:")[2])
    ((name, declaration),) = proposed_sources.items()
    assert (declaration["languages"], declaration["discovery"]) == (["en"], [{"feed": f"{site.url}/feed"}])
    assert harness.set_sources(**proposed_sources).run_crawl()[name]["kept"] == 9
    (second_probe,) = harness.run_json("sources", "probe", name)
    assert len(second_probe["pages"]) == 3 and second_probe["declaration"] is None


def test_extract_needs_no_workspace(tmp_path):
    (tmp_path / "a.html").write_text(render_article("Garlic cures dengue", rating="Falso"))
    (tmp_path / "b.html").write_text("")
    result = run_command("caribcheck", "extract", "--json", "a.html", "b.html", cwd=tmp_path)
    article_result, empty_result = map(json.loads, result.stdout.splitlines())
    assert article_result["fact_checks"] == [{"claim": "Garlic cures dengue", "rating": "Falso", "verdict": "false"}]
    assert article_result["published"] == "2024-01-01T12:00:00+00:00" and "Residents" in article_result["body"]
    assert empty_result["problem"] == "empty page"


@pytest.mark.slow
def test_language_and_label_process_each_line_without_a_workspace(tmp_path):
    lines = ["It is false that garlic cures dengue", "", "Lekòl yo ap louvri lendi maten", "Ministry denies a curfew"]
    (tmp_path / "lines.txt").write_text("\n".join(lines))
    harness = WorkspaceHarness(tmp_path)
    languages, labels = (harness.run_json(name, "--file", tmp_path / "lines.txt") for name in ("language", "label"))
    assert [result["language"] for result in languages] == ["en", "und", "ht", "en"]
    assert languages[0]["confidence"] > 0.5
    assert labels[0] == {"claim": "Garlic cures dengue", "label": 1, "label_basis": "debunk", "needs_review": False}
    assert [(result["label"], result["needs_review"]) for result in labels[1:]] == [
        (None, False),
        (0, False),
        (None, True),
    ]


def test_the_registry_covers_the_region_and_the_docs_show_it():
    sources = load_builtin_sources().values()
    assert sum(bool(source.url or source.discovery) for source in sources) >= 35
    assert {"en", "es", "fr", "ht", "pap"} <= {code for source in sources for code in source.languages}
    assert format_source_markdown(sources) in (REPO_ROOT / "docs/source-table.md").read_text(), "run `make docs`"


def test_stages_are_in_dependency_order():
    stages = yaml.safe_load((REPO_ROOT / "dvc.yaml").read_text())["stages"]
    available_paths = ["data/raw", "data/reviews", "sources.yaml"]
    for name in read_steps(Workspace(REPO_ROOT)).list_names():
        stage = stages.get(name, {})
        assert all(
            any(dependency.startswith(path) for path in available_paths) for dependency in stage.get("deps", [])
        ), name
        for output in stage.get("outs", []):
            ((path, options),) = output.items()
            assert options["cache"] is False
            available_paths.append(path)


def test_network_guard_allows_only_loopback_and_the_model_hub(host_filter):
    assert all(map(host_filter, ("127.0.0.1", "::1", "localhost", "huggingface.co")))
    assert not any(map(host_filter, ("news.example", "huggingface.co.example", "192.0.2.1")))
    assert (
        "guard"
        in run_command(sys.executable, "-c", "import socket; print(socket.getaddrinfo.__code__.co_filename)").stdout
    )
