import pytest

from caribcheck.training.features import tagging


@pytest.mark.slow
def test_a_large_set_of_claims_is_tagged_once(monkeypatch):
    calls, tokenize = [], pytest.importorskip("spacy").blank("en")
    monkeypatch.setattr(tagging, "load_english_model", lambda: lambda text: calls.append(text) or tokenize(text))
    claims = [f"Ferry {index} sank" for index in range(5000)]
    assert list(map(tagging.tag_text, claims)) == list(map(tagging.tag_text, claims)) and calls == claims
