"""A release's data card and Croissant metadata, read with the libraries that consume them."""

import base64
import hashlib
import json
import shutil
import sys
from types import SimpleNamespace

import lxml.html
import pandas as pd
import pytest
from huggingface_hub import DatasetCard
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from caribcheck.core.records.schema import CORPUS_COLUMNS, LABEL_BASES, POOL_COLUMNS
from caribcheck.crawlers.datasets.claims import load_dataset_declarations
from caribcheck.nlp.territories import get_territory_codes
from caribcheck.rendering.glossary import load_glossary
from caribcheck.rendering.templating import render_card
from caribcheck.reports.cards.charts import CHART_TITLES
from caribcheck.reports.cards.data_card import build_card_files
from caribcheck.reports.run_report import write_report
from tests.support.candidates import release_rows, stage_candidate
from tests.support.harness import REPO_ROOT, WorkspaceHarness, run_command
from tests.support.synthetic_pool import PRESUMED_REAL, make_claim

MARKUP = "<b>A</b> | [b](c) *d* &amp;"
PUBLIC = [
    make_claim(
        1, "Salt water cures dengue in Jamaica", text_en="Salt water cures dengue in Jamaica", topics=["health"]
    ),
    make_claim(
        2,
        "Abre el nuevo puerto",
        **PRESUMED_REAL,
        language="es",
        territories=["DO", "HT"],
        published=None,
        split="test",
    ),
    make_claim(3, "Lekòl yo fèmen", rating="Hmm", verdict=None, label=None, label_basis=None, language="ht"),
    make_claim(4, "A ferry to Cuba sank", source=MARKUP, origin="import", import_id="private-file.csv"),
    make_claim(5, "Withheld words", source="poynter_ifcn", origin="dataset", redistribute=False),
]
PRIVATE = [
    make_claim(6, "A tip from the newsroom", source="tip-line", origin="import", redistribute=False, url=None),
    make_claim(7, "Nothing to do with the region", source="coaid", origin="dataset", territories=[]),
]
RELEASE_METADATA = {"tag": "corpus-v1", "sample": False}


def parse_markdown(markdown):
    body = markdown.split("\n---\n", 1)[1]
    return lxml.html.fromstring(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(body))


def parse_table_rows(markdown):
    return {
        row[0].text_content(): [cell.text_content() for cell in row[1:]] for row in parse_markdown(markdown).iter("tr")
    }


def extract_svg_texts(svg, selector):
    return [element.text for element in lxml.html.fromstring(svg).cssselect(selector)]


def extract_bars(svg, series_index=0):
    """Returns the name and the label of each bar of a series, from the top."""
    names, labels = extract_svg_texts(svg, ".axis.y text"), extract_svg_texts(svg, f".serie-{series_index} text")
    return list(zip(names, labels, strict=True))[::-1]


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    harness = WorkspaceHarness.create_workspace(tmp_path_factory.mktemp("card") / "workspace")
    harness.set_sources(
        **{"reef-checks": {"title": f"Reef {MARKUP}", "url": "https://me:secret@reef-checks.test/?key=secret"}}
    )
    changes = {"added": 1200, "removed": 2, "relabelled": 3}
    workspace = release_rows(harness.root, PUBLIC + PRIVATE, changes=changes, accepted_drift=f"One\n# {MARKUP}")
    corpus_dir = harness.root / "data/corpus"
    return SimpleNamespace(
        harness=harness, workspace=workspace, corpus_dir=corpus_dir, card=(corpus_dir / "README.md").read_text()
    )


def test_tag_contains_card_and_linked_files(release):
    tagged_files = release.harness.run_git("ls-tree", "-r", "--name-only", "corpus-v1:data/corpus").split()
    images = parse_markdown(release.card).xpath("//img/@src")
    assert len(images) == 6
    assert sorted(tagged_files) == sorted(
        ["README.md", "claims.parquet.dvc", "croissant.json", "release.json", *images]
    )
    assert release.harness.run_git("status", "--porcelain") == ""


def test_card_has_counts_and_credits(release):
    rows = parse_table_rows(release.card)
    assert rows["Labels"] == ["3 false, 1 real, 1 without a label"] and rows["Link and labels only"][0][:2] == "1:"
    assert rows["Since the last release"] == ["1,200 added, 2 removed, 3 relabelled"]
    assert rows["Drift accepted because"] == [f"One # {MARKUP}"]
    assert rows["reef-checks"] == [f"Reef {MARKUP}", "3", "1", "1", "0"] and rows[MARKUP] == ["1", "1", "0", "0"]
    poynter = load_dataset_declarations()["poynter_ifcn"]
    assert rows["poynter_ifcn"] == [f"{poynter.credit}. Licence: {poynter.licence}", "1", "1", "0", "1"]
    assert {*CORPUS_COLUMNS, *LABEL_BASES} <= set(rows)
    assert "https://reef-checks.test/" in parse_markdown(release.card).xpath("//a/@href")
    assert "fiction" not in release.card


def test_charts_show_row_counts(release):
    charts = {name: (release.corpus_dir / f"charts/{name}.svg").read_text() for name in CHART_TITLES}
    assert extract_bars(charts["label"]) == [("false", "3 (60%)"), ("none", "1 (20%)"), ("real", "1 (20%)")]
    assert extract_bars(charts["territories"])[:2] == [
        ("Jamaica (JM)", "4 (80%)"),
        ("Dominican Republic (DO)", "1 (20%)"),
    ]
    assert MARKUP in dict(extract_bars(charts["source"]))
    legend = extract_svg_texts(charts["length"], ".legend text")
    assert legend == ["false: 2, median 5.5", "real: 1, median 4", "none: 1, median 3"]
    for index, shares in enumerate([("50%", "50%"), ("100%", "0%"), ("100%", "0%")]):
        assert extract_bars(charts["length"], index) == [("1 to 5 words", shares[0]), ("6 to 10 words", shares[1])]


def test_card_is_independent_of_private_data_and_workspace_path(release, harness):
    shutil.copy(release.harness.root / "sources.yaml", harness.root)
    link_only_row = PUBLIC[-1] | {
        "text": "Other words " * 40,
        "text_en": "Others",
        "rating": "Fake",
        "import_id": "b.csv",
    }
    metadata = json.loads((release.corpus_dir / "release.json").read_text())
    files = build_card_files(
        stage_candidate(harness.root, [*PUBLIC[:-1], link_only_row]), metadata | {"pool_rows": 5, "digest": ""}
    )
    assert files == {path: (release.harness.root / path).read_text() for path in files}
    for private_text in ("secret", "private-file", "tip-line", "coaid", "Withheld", "Salt water"):
        assert private_text not in "".join(files.values())


@pytest.mark.slow
def test_hugging_face_loads_card_directory_and_file(release, tmp_path, monkeypatch):
    import datasets

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    metadata = DatasetCard.load(release.corpus_dir / "README.md").data
    assert (metadata.language, metadata.license, metadata.size_categories) == (["en", "es", "ht"], "other", ["n<1K"])
    file = release.corpus_dir / "claims.parquet"
    directory_dataset = datasets.load_dataset(str(release.corpus_dir), cache_dir=tmp_path)
    file_dataset = datasets.load_dataset("parquet", data_files=str(file), split="train", cache_dir=tmp_path)
    assert list(directory_dataset) == ["claims"] and directory_dataset["claims"].to_list() == file_dataset.to_list()
    assert file_dataset[1] == {column: PUBLIC[1].get(column) for column in CORPUS_COLUMNS}
    assert (file_dataset[4]["text"], file_dataset[4]["label"], file_dataset[2]["label"]) == (None, 1, None)
    table = pd.read_parquet(file)
    assert list(table) == list(CORPUS_COLUMNS) and list(table["id"]) == [row["id"] for row in PUBLIC]


@pytest.mark.slow
def test_mlcroissant_validates_and_loads_corpus(release):
    import mlcroissant

    dataset = mlcroissant.Dataset(release.corpus_dir / "croissant.json")
    assert not dataset.metadata.issues.errors and dataset.metadata.version == "1.0.0"
    (file,) = dataset.metadata.distribution
    assert file.sha256 == hashlib.sha256((release.corpus_dir / "claims.parquet").read_bytes()).hexdigest()
    records = list(dataset.records("claims"))
    assert [record["claims/id"].decode() for record in records] == [row["id"] for row in PUBLIC]
    assert list(records[0]) == [f"claims/{column}" for column in CORPUS_COLUMNS]
    assert (records[1]["claims/territories"], records[1]["claims/label"]) == ([b"DO", b"HT"], 0)
    assert records[0]["claims/published"] == PUBLIC[0]["published"] and pd.isna(records[2]["claims/label"])


def test_the_report_embeds_the_charts_of_the_card(release):
    write_report(release.workspace)
    images = lxml.html.parse(release.harness.root / "reports/index.html").xpath("//img/@src")
    embedded_charts = [base64.b64decode(image.partition(",")[2]) for image in images]
    assert embedded_charts == [(release.corpus_dir / f"charts/{name}.svg").read_bytes() for name in CHART_TITLES]


@pytest.mark.slow
def test_unchanged_release_does_not_import_card_module(release):
    script = (
        "import sys; from pathlib import Path; from caribcheck.pipeline.runner import Workspace, run_steps; "
        "from caribcheck.reports.run_report import write_report; "
        "workspace = Workspace(Path(sys.argv[1])); print(run_steps(workspace, ['release'])); "
        "write_report(workspace); print({'pandas', 'pygal', 'caribcheck.reports.cards.data_card'} & set(sys.modules))"
    )
    assert run_command(sys.executable, "-c", script, release.harness.root).stdout.split() == [
        "{'release':",
        "None}",
        "set()",
    ]


@pytest.mark.parametrize(("rows", "row_count"), [(PRIVATE, 0), (PUBLIC[-1:], 1)], ids=["empty", "no text"])
@pytest.mark.slow
def test_card_renders_for_corpus_without_text(harness, rows, row_count):
    import mlcroissant

    corpus_dir = release_rows(harness.root, rows) / "data/corpus"
    assert parse_table_rows((corpus_dir / "README.md").read_text())["Rows"][0].startswith(
        f"{row_count}, in {row_count} "
    )
    assert extract_svg_texts((corpus_dir / "charts/length.svg").read_text(), ".no_data") == ["No rows."]
    assert len(list(mlcroissant.Dataset(corpus_dir / "croissant.json").records("claims"))) == row_count


def test_sample_card_has_fiction_notice(harness):
    files = build_card_files(stage_candidate(harness.root, PUBLIC[:1]), RELEASE_METADATA | {"sample": True})
    card = files["data/corpus/README.md"]
    assert "Model-written fiction" in parse_markdown(card).find("blockquote").text_content()
    assert "fiction" in DatasetCard(card).data.pretty_name
    assert json.loads(files["data/corpus/croissant.json"])["description"].startswith("Model-written fiction")


def test_sources_beyond_limit_are_aggregated(harness):
    rows = [make_claim(index, "A claim", source=f"site-{index}", origin="import") for index in range(60)]
    files = build_card_files(stage_candidate(harness.root, rows), RELEASE_METADATA)
    assert extract_bars(files["data/corpus/charts/source.svg"])[-1] == ("25 more", "25 (42%)")
    assert "names 10 more" in files["data/corpus/README.md"]


@settings(max_examples=50)
@given(st.lists(st.sampled_from([*"\\`*_[]()<>&|~!#:\"' a", "&lt;", "http://a.test", "{{ 1 }}"])).map("".join))
def test_template_values_are_escaped(text):
    text = " ".join(f"a{text}".split())
    values = {"header": "a: 1\n", "summary": "", "charts": {}, "columns": {}, "bases": {}, "credits": {}}
    count_names = "rows clusters false real unlabelled link_only period presumed translated no_english needs_review"
    card = render_card(
        REPO_ROOT / "caribcheck/reports/cards/README.md.jinja",
        release=RELEASE_METADATA | {"accepted_drift": f"{text}\x00\u202e\n"},
        statistics=dict.fromkeys(count_names.split(), 0) | {"splits": {}},
        **values | {"credits": {"crawl": [], "dataset": [], "import": []}},
    )
    assert parse_table_rows(card)["Drift accepted because"] == [text]


def test_glossary_covers_columns_bases_and_territories():
    assert list(load_glossary()["columns"]) == list(CORPUS_COLUMNS) and tuple(load_glossary()["bases"]) == LABEL_BASES
    assert set(load_glossary()["names"]["territories"]) == get_territory_codes()
    reference_text = (REPO_ROOT / "docs/reference/corpus.md").read_text()
    assert [column for column in POOL_COLUMNS if f"`{column}`" not in reference_text] == []
