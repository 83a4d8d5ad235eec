"""Tests of the meaning filter with the real encoder. The wrong translations are flan-t5's, or model-written."""

import pandas as pd
import pytest

from caribcheck.cache.row_cache import RowCache
from caribcheck.checking.retrieval.stored_translations import filter_translations
from caribcheck.core.workspace import Workspace
from caribcheck.nlp.translation import meaning
from caribcheck.nlp.translation.model import TranslationModel
from caribcheck.transforms.translate.stage import _open_cache, translate_claims

pytestmark = pytest.mark.slow

MODEL = TranslationModel("phrasebook", "1")
CORRECT = [
    ("es", "Las vacunas causan autismo.", "Vaccines cause autism."),
    ("es", "El huracán llegará a Puerto Rico el martes", "The hurricane will arrive in Puerto Rico on Tuesday"),
    ("fr", "Les masques ne protègent pas contre le virus", "Masks do not protect against the virus"),
    ("nl", "De scholen blijven morgen dicht", "The schools stay closed tomorrow"),
    (
        "es",
        "La policía no sabe quién prendió fuego al mercado de la capital",
        "Police have no idea who torched the capital's market",
    ),
    ("ht", "Tout lekòl yo ap fèmen pandan sis mwa", "All schools will close for six months"),
    ("pap", "Awa di kranchi no ta sigur pa bebe", "Tap water is not safe to drink"),
]
WRONG = [
    ("es", "El ajo cura el dengue.", "The apple cures dengue."),
    ("es", "El gobierno decreta un toque de queda", "The government decrees a ceasefire"),
    ("es", "El ministerio confirmó tres nuevos casos de cólera", "The ministry confirmed three new cases of cancer"),
    ("fr", "Ces photos montrent que les loups arrivent", "These photos show that the clouds arrive"),
    ("fr", "Le vaccin rend les femmes stériles", "The vaccine makes women sick"),
    ("nl", "De regering sluit alle ziekenhuizen", "The government closes all beaches"),
]
MIXED = ("es", f"{CORRECT[0][1]} {WRONG[0][1]}", f"{CORRECT[0][2]} {WRONG[0][2]}")
ROWS = [*CORRECT, *WRONG, MIXED]
EXPECTED = [translation for _, _, translation in CORRECT] + [None] * (len(WRONG) + 1)


def test_cached_translations_are_filtered_and_their_scores_cached(tmp_path, monkeypatch):
    workspace, cache_file = Workspace(tmp_path), tmp_path / "translations.sqlite"
    for language, text, translation in CORRECT + WRONG:
        _open_cache(MODEL, language, cache_file).get_or_compute([text], lambda _, entry=(text, translation): [entry])
    claims = pd.DataFrame(ROWS, columns=["language", "text", "output"])
    for _ in range(2):
        rows, stats = translate_claims(
            claims, dict.fromkeys(claims["language"], MODEL), cache_file, RowCache(workspace)
        )
        assert rows["text_en"].to_numpy(na_value=None).tolist() == EXPECTED
        assert rows["translator"].isna().equals(rows["text_en"].isna())
        assert stats.notes["not translated: the output may have changed the meaning"] == len(WRONG) + 1
        monkeypatch.setattr(meaning, "get_engine", lambda _: pytest.fail("the encoder was loaded"))


def test_check_withholds_the_wrong_translations_of_an_older_release(tmp_path):
    rows = [(text, language, english_text) for language, text, english_text in ROWS]
    assert filter_translations(rows, tmp_path / "translations.sqlite") == EXPECTED
