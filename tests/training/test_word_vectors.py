import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from caribcheck.core.errors import CaribcheckError
from caribcheck.training.features.word_vectors import read_vectors

WORDS = st.text(st.characters(codec="utf-8", exclude_characters=" \n\ufeff"), min_size=1, max_size=6)
VECTORS = st.lists(st.floats(-9, 9, width=32), min_size=3, max_size=3)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.dictionaries(WORDS, VECTORS, min_size=1, max_size=6), st.sampled_from(["\n", "\r\n", " \n\n"]), st.booleans())
def test_vectors_round_trip(tmp_path, vectors, line_ending, has_header):
    lines = [f"{len(vectors)} 3"] * has_header + [f"{word} {' '.join(map(str, row))}" for word, row in vectors.items()]
    (tmp_path / "v.txt").write_bytes(line_ending.join(lines).encode())
    assert {word: row.tolist() for word, row in read_vectors(tmp_path / "v.txt", vectors, 0).items()} == vectors


def test_common_and_requested_words_are_kept(tmp_path):
    (tmp_path / "v.txt").write_text('the 1 2\n. . . 5 6\n" 3 4\nrare 5 6\nferry 7 8\nthee 1 2\n')
    assert list(read_vectors(tmp_path / "v.txt", {"ferry"}, 2)) == ["the", '"', "ferry", "thee"]


@pytest.mark.parametrize(("content", "cause"), [("a 1 2\nb 1\n", "line 2"), ("a 1 x\n", "line 1"), ("", "no word vec")])
def test_invalid_file_error_names_cause(tmp_path, content, cause):
    (tmp_path / "v.txt").write_text(content)
    with pytest.raises(CaribcheckError, match=cause):
        read_vectors(tmp_path / "v.txt", (), 10)
