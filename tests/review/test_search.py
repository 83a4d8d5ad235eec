"""Search by text and by column filters. The rows are model-written."""

from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.records.reviews import add_review_batch
from caribcheck.core.text.phrase_matcher import split_words
from caribcheck.core.workspace import POOL, Workspace
from caribcheck.review.rows import RequestError
from caribcheck.review.search import count_filter_values, search_claims
from tests.support.pools import write_pool
from tests.support.synthetic_pool import PRESUMED_REAL, make_claim

ROWS = [
    make_claim(
        0, "Garlic cures dengue in JAMAICA", topics=["health"], published=datetime(2024, 5, 2, 23, 59, tzinfo=UTC)
    ),
    make_claim(
        1, "L’eau d'Haïti est contaminée", language="fr", territories=["HT"], text_en="Haiti's water is tainted"
    ),
    make_claim(
        2, "Curaçao and Jamaica raise fares", territories=["CW", "JM"], source="daily", published=None, **PRESUMED_REAL
    ),
    make_claim(
        3, "Dengue cures nothing in Norway", territories=[], verdict="true", published=datetime(1960, 1, 1, tzinfo=UTC)
    ),
]


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    return write_pool(tmp_path_factory.mktemp("search"), ROWS)


def get_row_indices(results):
    return [int(row.cluster[1:]) for row in results.claims]


@pytest.mark.parametrize(
    ("parameters", "expected"),
    [
        ({}, [0, 1, 2]),
        ({"pool": True}, [0, 1, 3, 2]),
        ({"q": "jamaica"}, [0, 2]),
        ({"q": "CURACAO"}, [2]),
        ({"q": "haiti contamine\u0301e l'eau"}, [1]),
        ({"q": "water"}, [1]),
        ({"q": "deng gar"}, [0]),
        ({"q": "engue"}, []),
        ({"q": "“dengue cures”", "pool": True}, [3]),
        ({"q": '"cure"'}, []),
        ({"q": '"contaminée haiti"'}, []),
        ({"q": ".*"}, []),
        ({"q": f" {ROWS[1]['id']} "}, [1]),
        ({"territory": "jm"}, [0, 2]),
        ({"territory": "JM", "verdict": "none", "basis": "outlet", "source": "daily", "language": ""}, [2]),
        ({"language": "fr"}, [1]),
        ({"topic": "health"}, [0]),
        ({"source": "nobody"}, []),
        ({"since": "2024-05-02", "until": date(2024, 5, 2)}, [0]),
        ({"since": "0001-01-01", "until": "2024-05-01", "pool": True}, [1, 3]),
        ({"per_page": 2, "page": 2}, [2]),
        ({"page": 9}, []),
    ],
)
def test_search_applies_text_filters_and_pagination(workspace, parameters, expected):
    assert get_row_indices(search_claims(workspace, **parameters)) == expected


def test_result_and_filter_counts(workspace):
    results = search_claims(workspace, per_page=2)
    assert (results.total, results.page, results.pages) == (3, 1, 2)
    assert count_filter_values(workspace)["territory"] == {"CW": 1, "HT": 1, "JM": 2}
    assert count_filter_values(workspace, use_pool=True)["verdict"] == {"false": 2, "none": 1, "true": 1}


@pytest.mark.parametrize(
    ("parameters", "expected_message"),
    [
        ({"verdict": "fake"}, "verdict: .*'partly_false'"),
        ({"territory": "Jamaica"}, "territory: expected one of AG"),
        ({"since": "2024-02-30"}, "since: "),
        ({"since": "2024-02-02", "until": "2024-02-01"}, "is after the last"),
        ({"page": 0}, "page: "),
        ({"per_page": 501}, "per_page: .*500"),
        ({"workspace": "x"}, "workspace: "),
    ],
)
def test_error_names_invalid_parameter(workspace, parameters, expected_message):
    with pytest.raises(RequestError, match=expected_message):
        search_claims(workspace, **parameters)


@given(st.text("aeijmcdnuïÉ' .*\\(|\x00", min_size=1, max_size=8).filter(split_words))
def test_row_matches_iff_every_term_is_a_word_prefix(workspace, query):
    def matches_query(row):
        row_words = split_words(f"{row['text']} {row.get('text_en', '')}")
        return all(any(row_word.startswith(word) for row_word in row_words) for word in split_words(query))

    assert sorted(get_row_indices(search_claims(workspace, query, pool=True))) == [
        index for index, row in enumerate(ROWS) if matches_query(row)
    ]


def test_search_reloads_new_release_and_reports_missing_release(tmp_path):
    with pytest.raises(CaribcheckError, match="no release yet"):
        search_claims(Workspace(tmp_path))
    (tmp_path / POOL).parent.mkdir(parents=True)
    (tmp_path / f"{POOL}.dvc").touch()
    with pytest.raises(CaribcheckError, match="dvc pull"):
        search_claims(Workspace(tmp_path))
    assert [search_claims(write_pool(tmp_path, ROWS[:row_count])).total for row_count in (1, 2)] == [1, 2]


def test_withdrawal_applies_to_a_loaded_index_at_once(tmp_path):
    workspace = write_pool(tmp_path, ROWS)
    assert search_claims(workspace, "garlic").total == count_filter_values(workspace)["topic"]["health"] == 1
    add_review_batch(workspace, tombstones={f"row {ROWS[0]['id']}": "asked"})
    assert search_claims(workspace, "garlic").total == search_claims(workspace, ROWS[0]["id"]).total == 0
    assert "health" not in count_filter_values(workspace)["topic"]
