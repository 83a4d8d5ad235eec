"""Tests the curation stages as functions from records to records. The claims are model-written."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caribcheck.core.records.schema import CORPUS_COLUMNS, SPLITS, compute_claim_id, items_to_frame
from caribcheck.core.records.visibility import build_public_corpus
from caribcheck.nlp.translation.quality_checks import find_defect
from caribcheck.transforms.dedupe.stage import dedupe_claims
from caribcheck.transforms.label.stage import label_items
from caribcheck.transforms.language import assign_languages
from caribcheck.transforms.translate.stage import translate_claims
from tests.support.synthetic_items import HOAX, NO_ASSIGNMENTS, OUTLET, SPLIT_PARAMS, make_claims, make_item, make_pool


@pytest.mark.parametrize(
    ("input_item", "expected"),
    [
        (
            make_item("Ferry service resumes on Monday", **OUTLET),
            ("Ferry service resumes on Monday", None, 0, "outlet", False),
        ),
        (make_item("Ferry service resumes on Monday"), ("Ferry service resumes on Monday", None, None, None, False)),
        (make_item(f"It is false that {HOAX}", **OUTLET), (HOAX, None, 1, "debunk", False)),
        (make_item(f"It is false that {HOAX}"), (f"It is false that {HOAX}", None, None, None, True)),
        (make_item(f"FAKE NEWS: {HOAX}", **OUTLET), (f"FAKE NEWS: {HOAX}", None, None, None, True)),
        (make_item("No, water does not turn blue", trusted=True), ("Water turns blue", None, 1, "debunk", False)),
        (make_item("No, cricket is not dead", **OUTLET), ("No, cricket is not dead", None, None, None, True)),
        (make_item(HOAX, kind="debunk"), (HOAX, None, 1, "debunk", False)),
        (make_item(HOAX, rating="False. The water is clear."), (HOAX, "false", 1, "fact_checker", False)),
        (make_item("No, the water is fine", **OUTLET), ("No, the water is fine", None, None, None, True)),
        (make_item(f"FALSE: {HOAX}", rating="Faux"), (HOAX, "false", 1, "fact_checker", False)),
        (make_item(f"It is false that t{HOAX[1:]}", rating="False"), (HOAX, "false", 1, "fact_checker", False)),
        (make_item("No, water is not blue", rating="False"), ("No, water is not blue", None, None, None, True)),
        (make_item(HOAX, rating="Misleading"), (HOAX, "partly_false", None, "fact_checker", False)),
        (make_item(HOAX, rating="Three coconuts"), (HOAX, None, None, None, True)),
        (make_item(HOAX, rating="true", url=None), (HOAX, "true", 0, "dataset", False)),
    ],
)
def test_item_gets_expected_label(input_item, expected):
    row = make_claims(input_item).iloc[0][["text", "verdict", "label", "label_basis", "needs_review"]]
    assert tuple(None if pd.isna(value) else value for value in row) == expected


def test_claim_without_territory_uses_source_territory():
    claims = make_claims(
        make_item(HOAX, home=("BB",)), make_item("Fares rise", home=("BB",)), make_item("Fares rise", places="Cuba")
    )
    assert claims["territories"].tolist() == [["JM"], ["BB"], ["CU"]]


def test_unsupported_language_gets_null_translation_and_is_counted():
    items, _ = assign_languages(
        items_to_frame([make_item(HOAX), make_item("Tout lekòl yo ap fèmen pandan sis mwa nan peyi a")])
    )
    claims, stats = translate_claims(label_items(items)[0], {}, None)
    assert claims["language"].tolist() == ["en", "ht"]
    assert claims["text_en"].isna().tolist() == [False, True] and sum(stats.notes.values()) == 1


@pytest.mark.parametrize(
    ("text", "translation", "fault"),
    [
        ("El puente costó 1.500 dólares", "The bridge cost 1,500 dollars", None),
        ("Muere Juan Pérez Soto en San Juan", "Juan Perez Soto dies in San Juan", None),
        ("El puente costó 1.500 dólares", "The bridge cost some dollars", "lost a number"),
        ("El puente se cae hoy", "El puente se cae hoy.", "was not English"),
        ("El puente se cae", "the bridge " * 6, "looped"),
        ("El puente se cae", "…", "was empty or truncated"),
    ],
)
def test_translation_faults_are_detected(text, translation, fault):
    assert find_defect(text, translation, "es") == fault


def test_only_equivalent_rows_share_a_cluster():
    texts = ["The bridge in Aruba has fallen", "Bridge in ARUBA has fallen!", "The bridge in Aruba has not fallen"]
    texts += ["The bridge in Bonaire has fallen", "2 bridges in Aruba fell", "3 bridges in Aruba fell", "Cae el puente"]
    claims = make_claims(*map(make_item, texts))
    claims.loc[6, ["language", "text_en"]] = "es", texts[0]
    clusters = dedupe_claims(claims, NO_ASSIGNMENTS, SPLIT_PARAMS)[0].set_index("text").loc[texts, "cluster"]
    assert pd.factorize(clusters)[0].tolist() == [0, 0, 1, 2, 3, 4, 0]


def test_repeated_id_prefers_publisher_page_and_sends_conflicts_to_review():
    dataset_fields = {"origin": "dataset", "rating": "False"}
    claims = make_claims(
        make_item(HOAX, **dataset_fields),
        make_item(HOAX, rating="True"),
        make_item(HOAX, "2", **dataset_fields),
        make_item(HOAX, "2", **dataset_fields | {"rating": "True"}),
    )
    pool, _, stats = dedupe_claims(claims, NO_ASSIGNMENTS, SPLIT_PARAMS)
    assert set(zip(pool["verdict"].fillna(""), pool["needs_review"], strict=True)) == {("true", False), ("", True)}
    assert stats.rejected == {"repeated": 2}


release_histories = st.lists(st.dictionaries(st.integers(0, 11), st.integers(0, 5), min_size=1), min_size=2, max_size=4)


@pytest.mark.slow
@settings(max_examples=25)
@given(release_histories)
def test_no_row_ever_moves_to_a_less_held_out_split(history):
    """Rows are added, removed and edited, so clusters grow, merge and split."""
    assignments, previous_ranks = NO_ASSIGNMENTS, {}
    for rows in history:
        claims = make_claims(*(make_item(f"Story number {variant}", str(page)) for page, variant in rows.items()))
        claims["id"] = [compute_claim_id(None, str(page)) for page in rows]
        pool, assignments, stats = dedupe_claims(claims, assignments, SPLIT_PARAMS)
        assert stats.items_in == len(claims) and (pool.groupby("cluster")["split"].nunique() == 1).all()
        assert dedupe_claims(claims, assignments, SPLIT_PARAMS)[0].equals(pool)
        current_ranks = dict(zip(pool["id"], pool["split"].map(SPLITS.index), strict=True))
        assert all(rank >= previous_ranks.get(row_id, 0) for row_id, rank in current_ranks.items())
        previous_ranks |= current_ranks


def test_public_corpus_omits_private_rows_and_text(tmp_path):
    private_fields = {"origin": "dataset", "redistribute": False, "rating": "False"}
    pool = make_pool(
        tmp_path,
        make_item(HOAX, "crawled"),
        make_item("Pavements in Norway are heated", "abroad"),
        make_item(HOAX, "copied", **private_fields),
        make_item(HOAX, url=None, **private_fields),
        make_item(HOAX, url="https://docs.google.com/document/d/1/edit", **private_fields),
        make_item(HOAX, url="https://files.test/1?access_token=2", **private_fields),
        make_item(HOAX, "a tip", origin="import", redistribute=False),
        make_item(HOAX, "a private check", **private_fields | {"origin": "import"}),
        make_item(HOAX, url="http://wiki.internal/note", **private_fields),
    )
    corpus = build_public_corpus(pool).set_index("url")
    assert sorted(corpus.index) == ["https://news.test/copied", "https://news.test/crawled"]
    assert corpus.loc["https://news.test/crawled", "text"] == HOAX and len(corpus.columns) == len(CORPUS_COLUMNS) - 1
    copied_row = corpus.loc["https://news.test/copied"]
    assert copied_row[["text", "text_en", "rating"]].isna().all() and copied_row["label"] == 1
