"""Tests file imports, from the command line to the extract stage's items. The claims are model-written."""

import json
from datetime import UTC, date, datetime

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.cache.item_cache import ItemCache
from caribcheck.cache.row_cache import RowCache
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.schema import compute_claim_id
from caribcheck.core.workspace import Workspace
from caribcheck.crawlers.archive import Archive
from caribcheck.crawlers.registry import load_builtin_sources
from caribcheck.nlp.dates import AmbiguousDateError, parse_date_column
from caribcheck.pipeline.sources.imports import import_files
from caribcheck.tables.writer import write_spreadsheet
from caribcheck.transforms.extract.imports.claim_files import ImportOptions, read_claim_file
from caribcheck.transforms.extract.stage import extract_items
from caribcheck.transforms.label.stage import label_items
from tests.support.table_files import build_workbook, format_delimited, serialize_workbook
from tests.support.warc_records import RECORDS, build_record

GARLIC, PORT, CURFEW = "Garlic cures dengue in Jamaica", "El puerto de Ponce cerró ayer", "The curfew ends on Monday"
LINK = "https://checks.test/garlic"
SOURCES = load_builtin_sources()


class ImportHarness:
    """Imports files into an archive and extracts their items in-process."""

    def __init__(self, root):
        self.root, self.archive = root, Archive(Workspace(root))

    def import_file(self, content, name="claims.csv", sample=False, redistribute=False, **options):
        content = format_delimited(content) if isinstance(content, list) else content
        (self.root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return import_files(self.archive, [self.root / name], ImportOptions(**options), sample, redistribute)[0]

    def get_items(self, excluded_ids=(), sample=False):
        inputs = self.archive.iter_captures(excluded_ids), self.archive.list_claim_files(excluded_ids)
        row_cache = RowCache(Workspace(self.root))
        items, _, self.stats = extract_items(*inputs, SOURCES, sample, ItemCache(self.root / "cache", ""), row_cache)
        return items

    def get_labels(self, excluded_ids=()):
        claims = label_items(self.get_items(excluded_ids).assign(language="en"))[0]
        rows = zip(claims["text"], claims["label"], claims["label_basis"], strict=True)
        return {text: (value, basis) for text, value, basis in rows}


@pytest.fixture
def importer(tmp_path):
    return ImportHarness(tmp_path)


@pytest.mark.slow
def test_import_command_reads_spanish_csv_and_reports_invalid_rows(harness, tmp_path):
    rows = [
        ["Chequeos de marzo"],
        [],
        ["Afirmación", "Veredicto", "Enlace", "Fecha", "País", "Idioma", "Notas"],
        [GARLIC, "Falso", LINK, "03/04/2021", "Jamaica", "Inglés"],
        [PORT, "VERDADERO", "", "25/03/21", "PR", "es-PR"],
        ["", "Falso"],
        [CURFEW, "Dudosísimo", "pendiente", "ayer"],
    ]
    (file := tmp_path / "marzo.csv").write_bytes(format_delimited(rows, ";").encode("cp1252"))
    (report,) = harness.run_json("import", file)
    assert report["verdicts"] == {"false": 1, "true": 1, "none": 1} and report["unknown_ratings"] == {"Dudosísimo": 1}
    assert [(row["place"], row["reason"]) for row in report["bad_rows"]] == [("line 6", "no claim")]
    assert [row["value"] for row in report["warnings"]] == ["pendiente", "ayer"]
    output = harness.run_cli("import", file).stdout
    assert f"already in the archive as {report['import_id']}" in output and "no claim: line 6" in output
    assert next(harness.root.glob("data/raw/imports/*.csv")).read_bytes() == file.read_bytes()
    assert "ROLE is one of" in harness.expect_error("import", file, "--column", "Notas")

    importer = ImportHarness(harness.root)
    garlic_item, port_item, _ = importer.get_items().itertuples()
    assert (garlic_item.id, garlic_item.published) == (compute_claim_id(LINK, GARLIC), datetime(2021, 4, 3, tzinfo=UTC))
    assert (garlic_item.source, garlic_item.expected_language, garlic_item.places) == ("checks.test", "en", "Jamaica")
    assert (port_item.home, port_item.expected_language, port_item.redistribute) == (("PR",), "es", False)
    assert port_item.import_id == report["import_id"] and importer.stats.examples == {"no claim": ["marzo.csv, line 6"]}
    assert importer.get_labels() == {GARLIC: (1, "fact_checker"), PORT: (0, "dataset"), CURFEW: (None, None)}


@pytest.mark.parametrize(
    ("header", "positive_code", "negative_code"),
    [("label", "1", "0"), ("verdict", "1.0", "0.0"), ("rating", "Sí", "no"), ("is_fake", "TRUE", "FALSE")],
)
def test_coded_ratings_require_verdict_mapping(importer, header, positive_code, negative_code):
    rows = [["text", header], [GARLIC, positive_code], [PORT, negative_code]]
    for verdicts in ({}, {positive_code: "false"}):
        with pytest.raises(CaribcheckError, match="--verdict"):
            importer.import_file(rows, verdicts=verdicts)
    assert not importer.archive.list_imports()
    importer.import_file(rows, verdicts={positive_code: "false", negative_code: "true"})
    assert importer.get_labels() == {GARLIC: (1, "dataset"), PORT: (0, "dataset")}
    assert importer.import_file(rows, verdicts={positive_code: "true", negative_code: "partly_false"})["changed"]
    assert importer.get_labels() == {GARLIC: (0, "dataset"), PORT: (None, "dataset")}


def test_boolean_ratings_depend_on_header_and_format(importer):
    with pytest.raises(CaribcheckError, match="--verdict"):
        importer.import_file(json.dumps({"text": GARLIC, "label": True}))
    with pytest.raises(CaribcheckError, match="--verdict"):
        importer.import_file([["text", "hoax?"], [GARLIC, "VERDADERO"]], columns={"rating": "hoax"})
    assert "read as a true claim" in importer.import_file([["text", "label"], [CURFEW, "true"]])["remarks"][0]
    importer.import_file(
        serialize_workbook(build_workbook(A=[["claim", "rating", "verdict"], [GARLIC, 1, False], [PORT, 5, True]]))
    )
    assert importer.get_labels() == {GARLIC: (1, "dataset"), PORT: (0, "dataset"), CURFEW: (0, "dataset")}


def test_rated_rows_without_url_are_reported(importer):
    rows = [["Afirmación verificada", "Calificación", "La nota"], [GARLIC, "Falso", LINK], [PORT, "en proceso", ""]]
    remark = importer.import_file(rows)["remarks"][-1]
    assert remark.startswith("1 rated without a link") and "--column url=HEADER" in remark
    assert importer.import_file(rows, columns={"url": "La nota"})["remarks"] == []
    (remark,) = importer.import_file([*rows, [CURFEW, "Falso", ""]], columns={"url": "La nota"})["remarks"]
    assert remark.startswith("1 rated without a link") and "--column" not in remark


def test_column_options_and_unrated_files_are_supported(importer):
    rows = [["Lo dicho", "Fallo", "title"], [GARLIC, "falso", "No, garlic cures nothing"]]
    importer.import_file(rows, columns={"claim": "lo dicho", "rating": "FALLO"})
    importer.import_file([["title", "text", "label"], [CURFEW, "An article. " * 100, "real"]])
    report = importer.import_file([["headline", "url", "Fallo"], [PORT, "https://www.elnuevodia.com/a", "falso"]])
    assert "unlabelled" in report["remarks"][0] and "'Fallo'" in report["remarks"][1]
    assert importer.get_labels() == {GARLIC: (1, "dataset"), CURFEW: (0, "dataset"), PORT: (None, None)}


@pytest.mark.parametrize("name", ["export.csv", "export.xlsx"])
def test_reimported_export_never_gains_label_basis(importer, name):
    outlet = next(source.url for source in SOURCES.values() if source.presume_real and source.url)
    rows = [
        ["=" + GARLIC, "Pants on Fire", "false", 1, "fact_checker", LINK],
        [PORT, None, None, 0, "outlet", f"{outlet}/port"],
        [CURFEW, None, None, 0, "outlet", "https://undeclared.test/curfew"],
        ["Masks cause asthma", None, None, 1, "debunk", f"{outlet}/masks"],
        ["The dam has cracked", "False", "true", 0, "reviewer", "https://checks.test/dam"],
    ]
    table = pd.DataFrame(rows, columns=["text", "rating", "verdict", "label", "label_basis", "url"])
    write_spreadsheet(table.assign(id=(ids := [f"{index:016x}" for index in range(5)])), importer.root / name)
    importer.import_file((importer.root / name).read_bytes(), name)
    assert list(importer.get_labels().values()) == [(1, "fact_checker"), (0, "outlet"), *[(None, None)] * 3]
    assert importer.get_items()["id"].tolist() == ids and importer.get_items()["text"][0] == "=" + GARLIC


REVIEW = {
    "@type": "ClaimReview",
    "claimReviewed": GARLIC,
    "url": LINK,
    "datePublished": "2021-04-03",
    "reviewRating": {"ratingValue": 5, "alternateName": "False"},
}
GOOGLE = {
    "text": GARLIC,
    "claimReview": [{"url": LINK, "reviewDate": "2021-04-03T00:00:00Z", "textualRating": "False"}],
}


@pytest.mark.parametrize(
    "value",
    [REVIEW, [REVIEW], {"@graph": [REVIEW]}, {"dataFeedElement": [{"item": [REVIEW]}]}, {"claims": [GOOGLE]}],
)
def test_claim_review_json_is_imported(importer, value):
    importer.import_file(json.dumps(value, indent=1).encode("utf-16"), "reviews.json")
    (item,) = importer.get_items().itertuples()
    assert (item.id, item.rating, item.published.date()) == (compute_claim_id(LINK, GARLIC), "False", date(2021, 4, 3))


def test_review_without_rating_or_claim_is_reported(importer):
    lines = [REVIEW | {"reviewRating": {"ratingValue": 5}}, REVIEW | {"claimReviewed": ""}, REVIEW | {"url": ""}]
    report = importer.import_file("\n".join(map(json.dumps, lines)) + '\n{"cut', "reviews.jsonl")
    assert report["verdicts"] == {"none": 1, "false": 1}
    assert {row["place"] for row in report["bad_rows"]} == {"line 2", "line 4"}


def test_imports_are_idempotent_correctable_and_excludable(importer):
    first_report = importer.import_file([["claim", "verdict", "date"], [GARLIC, "true", "2021-04-03"], [PORT, "true"]])
    stored_files, initial_items = (
        {file: file.read_bytes() for file in importer.root.glob("data/raw/*/*")},
        importer.get_items(),
    )
    workbook_bytes = serialize_workbook(
        build_workbook(
            A=[
                ["Verdict", "Claim", "Date"],
                [True, PORT.replace(" cerró", "\xa0cerro\u0301")],
                [True, GARLIC, date(2021, 4, 3)],
            ]
        )
    )
    assert importer.import_file(workbook_bytes, "copy.xlsx")["import_id"] == first_report["import_id"]
    assert stored_files == {file: file.read_bytes() for file in importer.root.glob("data/raw/*/*")}

    second_report = importer.import_file([["claim", "verdict"], [GARLIC, "false"], [PORT, "correct"]], "fixed.csv")
    importer.import_file([["claim"], [GARLIC]], "bare.csv")
    warc_report = importer.import_file(RECORDS[0], "pages.warc.gz")
    assert [entry.name for entry in importer.archive.list_imports()] == [
        "claims.csv",
        "fixed.csv",
        "bare.csv",
        "pages.warc.gz",
    ]
    assert importer.get_items()["import_id"].tolist() == [
        entry["import_id"] for entry in (warc_report, second_report, first_report)
    ]
    assert importer.stats.rejected == {"corrected by a later import": 1, "imported before": 2}
    assert importer.get_labels()[GARLIC] == (1, "dataset")
    assert importer.get_items(excluded_ids={second_report["import_id"], warc_report["import_id"]}).equals(initial_items)


def test_later_explanation_does_not_cost_a_row_its_date(importer):
    importer.import_file([["claim", "verdict", "date"], [GARLIC, "False", "2021-04-03"], [PORT, "True", ""]], "a.csv")
    rows = [[GARLIC, "False", "No study shows it"], [PORT, "True", "Ships were diverted"]]
    importer.import_file([["claim", "verdict", "explanation"], *rows], "b.csv")
    items = importer.get_items().set_index("text")
    assert items["published"][GARLIC].year == 2021 and items["explanation"][PORT] == "Ships were diverted"


def get_visibility(importer):
    return {item.text: (item.rating, item.redistribute) for item in importer.get_items().itertuples()}


RATED_ROWS = [["claim", "verdict", "url"], [GARLIC, "False", LINK], [PORT, "True", f"{LINK}2"]]


@pytest.mark.parametrize(
    "private_file",
    [
        [*RATED_ROWS[:2], [CURFEW, "False"]],
        RATED_ROWS[:2],
        [["claim", "url"], [GARLIC, LINK]],
        [["claim"], [GARLIC]],
        json.dumps(REVIEW),
        json.dumps(REVIEW | {"claimReviewed": GARLIC.replace(" ", "  ")}),
        [RATED_ROWS[0], [f"{GARLIC.lower()}.", "False", LINK]],
    ],
    ids=["superset", "subset", "unrated", "no link", "other format", "other id", "other case and punctuation"],
)
def test_later_import_decides_visibility(importer, private_file):
    def get_public_rows():
        items = importer.get_items()
        return items.loc[items["redistribute"].astype(bool), ["text", "rating"]].values.tolist()

    assert importer.import_file(RATED_ROWS, redistribute=True)["redistribute"]
    assert not importer.import_file(private_file, "later")["redistribute"]
    assert get_public_rows() == [[PORT, "True"]]
    importer.import_file(RATED_ROWS, redistribute=True)
    assert sorted(get_public_rows()) == [[PORT, "True"], [GARLIC, "False"]]
    assert importer.import_file(RATED_ROWS)["changed"] and get_public_rows() == []


def test_public_import_publishes_no_value_of_a_private_one(importer):
    importer.import_file([[*RATED_ROWS[0], "date"], *([*row, "2021-04-03"] for row in RATED_ROWS[1:])])
    report = importer.import_file([*RATED_ROWS[:2], [PORT, "", f"{LINK}2"]], "public.csv", redistribute=True)
    assert get_visibility(importer) == {GARLIC: ("False", True), PORT: ("True", False)}
    assert importer.get_items()["published"][0] is None and "stays private" in report["remarks"][-1]


def test_interrupted_import_leaves_no_options_and_clock_changes_keep_the_order(importer):
    first_id = importer.import_file(RATED_ROWS, redistribute=True)["import_id"]
    next(importer.root.glob("data/raw/imports/*.csv")).unlink()
    assert importer.import_file(RATED_ROWS)["added"] and get_visibility(importer)[GARLIC] == ("False", False)
    metadata_path = importer.root / f"data/raw/imports/{first_id}.json"
    future_fields = {"redistribute": True, "imported": "2999-01-01T00:00:00.000+00:00"}
    metadata_path.write_text(json.dumps(json.loads(metadata_path.read_text()) | future_fields))
    importer.import_file(RATED_ROWS[:2], "subset.csv")
    assert get_visibility(importer) == {GARLIC: ("False", False), PORT: ("True", True)}


def test_later_import_decides_visibility_of_pages_and_never_replaces_a_crawl(importer):
    def build_page(rating):
        markup = json.dumps(REVIEW | {"reviewRating": {"alternateName": rating}})
        return build_record(
            LINK, f'<title>Checked</title><script type="application/ld+json">{markup}</script>'.encode()
        )

    importer.import_file(build_page("False"), "public.warc.gz", redistribute=True)
    importer.import_file([RATED_ROWS[0], [GARLIC, "True", LINK]])
    assert get_visibility(importer) == {GARLIC: ("False", False)}
    public_page = build_page("Falso")
    importer.import_file(public_page, "public.warc.gz", redistribute=True)
    (importer.root / "crawl").write_bytes(build_page("Faux"))
    importer.import_file(build_page("True"), "private.warc.gz")
    assert get_visibility(importer) == {GARLIC: ("True", False)}
    importer.import_file(public_page, "public.warc.gz", redistribute=True)
    assert get_visibility(importer) == {GARLIC: ("Falso", True)}
    importer.import_file(build_page("Vrai"), "private.warc.gz")
    importer.archive.add_crawled_file("checks", importer.root / "crawl")
    items = importer.get_items()
    assert items.loc[items["redistribute"].astype(bool), ["origin", "rating"]].values.tolist() == [["crawl", "Faux"]]


def test_repaired_links_keep_the_ids_of_0_4_0(importer):
    rows = [RATED_ROWS[0], [GARLIC, "False", f"(see {LINK})."], [PORT, "True", f'=HYPERLINK("{LINK}2","Read")']]
    import_id = importer.import_file(serialize_workbook(build_workbook(A=rows)), "a.xlsx")["import_id"]
    current_rows = [[compute_claim_id(LINK, GARLIC), LINK], [compute_claim_id(f"{LINK}2", PORT), f"{LINK}2"]]
    assert importer.get_items()[["id", "url"]].values.tolist() == current_rows
    metadata_path = importer.root / f"data/raw/imports/{import_id}.json"
    metadata = json.loads(metadata_path.read_text())
    del metadata["id_version"]
    metadata_path.write_text(json.dumps(metadata | {"rows": "0"}))
    earlier_rows = [[compute_claim_id(f"{LINK}).", GARLIC), LINK], [compute_claim_id(None, PORT), f"{LINK}2"]]
    assert importer.get_items()[["id", "url"]].values.tolist() == earlier_rows
    assert importer.import_file(RATED_ROWS)["added"]
    assert importer.get_items()[["id", "url"]].values.tolist() == earlier_rows


CORRECTION = "Garlic does not cure dengue in Jamaica"


@pytest.mark.parametrize(
    ("content", "options", "text", "kind"),
    [
        *(
            ([[header, "verdict"], [CORRECTION, "False"]], {}, CORRECTION, "rated_headline")
            for header in ("title", "Titulares", "Titre (FR)")
        ),
        (
            [["claim", "title", "verdict"], [CORRECTION, f"{CORRECTION} | Site", "False"]],
            {},
            CORRECTION,
            "rated_headline",
        ),
        ([["title", "claim checked", "verdict"], [CORRECTION, GARLIC, "False"]], {}, GARLIC, "rated"),
        ([["title", "verdict"], [GARLIC, "False"]], {"columns": {"claim": "title"}}, GARLIC, "rated"),
        (f'{{"title": "{CORRECTION}", "verdict": "False"}}\n{{"claim": ""}}', {}, CORRECTION, "rated_headline"),
        (json.dumps(REVIEW | {"claimReviewed": CORRECTION, "name": CORRECTION}), {}, CORRECTION, "rated_headline"),
        (json.dumps(REVIEW | {"name": CORRECTION}), {}, GARLIC, "rated"),
    ],
    ids=range(9),
)
def test_text_that_may_be_a_headline_is_marked(importer, content, options, text, kind):
    importer.import_file(content, **options)
    assert importer.get_items()[["text", "kind"]].values.tolist() == [[text, kind]]


@pytest.mark.parametrize(
    ("last_rows", "footnote_count"),
    [
        ([[], ["Compiled by the newsroom"], ["Ratings may change"]], 2),
        ([[CURFEW], ["* Ratings may change"], ["Fuente: Ministerio de Salud", " 2021"]], 2),
        ([[CURFEW]], 0),
        ([[], [CURFEW, "pending"]], 0),
        ([["Source: the dam has cracked", "False"]], 0),
    ],
)
def test_footnotes_are_reported_and_skipped(importer, last_rows, footnote_count):
    report = importer.import_file([*RATED_ROWS, *last_rows])
    assert [row["reason"] for row in report["bad_rows"]] == ["footnote"] * footnote_count
    assert report["claims"] + footnote_count == 2 + sum(map(bool, last_rows))


def test_exported_id_that_became_a_number_is_restored(importer):
    url = next(url for index in range(10**5) if compute_claim_id(url := f"{LINK}{index}", "").isdigit())
    rounded_id = f"{int(compute_claim_id(url, '')):.5E}"
    importer.import_file([["id", "text", "label_basis", "url"], [rounded_id, CURFEW, "outlet", url]])
    assert importer.get_items()["id"].tolist() == [compute_claim_id(url, "")]


def test_rows_digest_matches_the_digest_stored_by_0_4_0():
    claim = 'El puerto cerró, dijo d\'Arcy: "sí" 😀'
    rows = [
        ["claim", "rating", "url", "date", "source", "country", "language", "label_basis"],
        [claim, "FALSO", "https://checks.test/puerto", "2021-04-03 10:30", "Chequeo", "PR", "Español"],
        [GARLIC],
        [CURFEW, "", "https://news.test/curfew", "2021-04-04", "", "", "", "outlet"],
    ]
    claim_file = read_claim_file(format_delimited(rows).encode(), "a.csv", ImportOptions(), datetime.now(UTC))
    assert claim_file.compute_digest() == "4cb4e1654be278445f3d69b7f7f437f2"


def test_header_hint_is_omitted_only_for_an_empty_file(importer):
    with pytest.raises(CaribcheckError, match=r"is empty$"):
        importer.import_file("")
    with pytest.raises(CaribcheckError, match="--column claim=HEADER"):
        importer.import_file([["what", "is empty"], [GARLIC, "no"]])


def test_conflicting_verdicts_in_file_give_no_label(importer):
    rows = [[GARLIC, "false", ""], [GARLIC, "true", ""], [GARLIC, "false", ""], [PORT, "true", "false"]]
    report = importer.import_file([["claim", "rating", "verdict"], *rows])
    assert [row["reason"] for row in report["bad_rows"]] == [
        "repeated with another verdict",
        "repeated",
        "rating and verdict disagree",
    ]
    assert importer.get_labels() == {GARLIC: (None, None)}


def test_sample_and_real_rows_never_mix(importer):
    sample_rows = [["claim", "url"], [GARLIC, "https://checks.example/garlic"]]
    for rows, sample in ((sample_rows, False), ([["claim"], [GARLIC]], True)):
        with pytest.raises(CaribcheckError, match=r"line 2: .*sample"):
            importer.import_file(rows, sample=sample)
    importer.import_file(sample_rows, sample=True)
    assert len(importer.get_items(sample=True)) == 1
    assert importer.get_items().empty and importer.stats.rejected == {"sample row": 1}


def test_ambiguous_date_order_requires_option(importer):
    rows = [["claim", "date"], [GARLIC, "03/04/2021"], [PORT, "2999-01-01"]]
    with pytest.raises(CaribcheckError, match=r"line 2: '03/04/2021'.*--day-first or --month-first"):
        importer.import_file(rows)
    importer.import_file(rows, day_first=False)
    assert importer.get_items()["published"].tolist() == [datetime(2021, 3, 4, tzinfo=UTC), None]
    with pytest.raises(AmbiguousDateError):
        parse_date_column(["13/04/2021", "04/13/2021", "03/04/2021"])


@given(
    st.lists(st.dates(date(1990, 1, 1), date(2060, 1, 1))),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%y", "%d.%m.%y %H:%M", "%m-%d-%Y", "%d-%b-%y", "%b %d, %y", "%Y%m%d"]),
)
def test_date_column_round_trips(days, pattern):
    cells = {day.strftime(pattern): day for day in [*days, date(2021, 3, 25)]}
    assert {cell: timestamp.date() for cell, timestamp in parse_date_column(cells).items()} == cells


def test_numeric_dates_are_parsed():
    assert set(parse_date_column(["44289", "44289,0", "1617408000", "1617408000000"]).values()) == {
        datetime(2021, 4, 3, tzinfo=UTC)
    }
    assert set(parse_date_column(["2021", "12", "", "March 2021"]).values()) == {None}
