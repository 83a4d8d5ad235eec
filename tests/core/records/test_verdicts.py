import re
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.core.records import verdicts
from caribcheck.core.records.verdicts import VERDICTS, get_exact_verdict, get_verdict
from caribcheck.core.text.phrase_matcher import flatten_groups, normalize_phrase

TABLE = yaml.safe_load(Path(verdicts.__file__).with_name("verdicts.yaml").read_text(encoding="utf-8"))
EXPECTED = {
    "true": ["TRUE", "mostly-true", "Verdadero", "Vrai", "Waar", "Se vre", "Bèrdat"],
    "partly_false": ["Half true", "Misleading", "Mixture", "ENGANOSO", "não_é_bem_assim", "Verdadeiro, mas..."],
    "false": ["Mostly false", "Incorrect \r", "really_false", "Falso.", "C’est faux", "Niet waar", "No ta bèrdat"],
    "other": ["Unproven", "Satire", "Infondé", "No evidence"],
    None: ["", "1", "-", "True?", "True or false", "Not false", "Non"],
}


@pytest.mark.parametrize(("verdict", "rating"), [(key, rating) for key in EXPECTED for rating in EXPECTED[key]])
def test_rating_maps_to_verdict(verdict, rating):
    assert get_verdict(rating) == verdict


@pytest.mark.parametrize(
    ("rating", "verdict"),
    [
        ("FALSO: la autoridad portuaria no ha emitido esa orden", "false"),
        ("False. The ferry is running.", "false"),
        ("False - the real photo is from 2017, and there is no evidence of a flood", "false"),
        ("This is not true. The photo is five years old.", "false"),
        ("Faux, cette photo est un montage", "false"),
        ("False\nThe ministry said that it is not true", "false"),
        ("Missing context – the figure is for one parish", "partly_false"),
        ("Verdadero, pero: la cifra es de 2019", "partly_false"),
        ("Correct. The fare rises on 1 May.", "true"),
        ("Unproven: nobody has counted them", "other"),
        ("True, but only in Tobago", None),
        ("True. The port closed, but only for a day.", None),
        ("True. The second figure is wrong, the ministry said.", None),
        ("False. The claim is true.", None),
        ("False. The photo is real but old.", None),
        ("False: half true at best, misleading", None),
        ("False. However, the port did close.", None),
        ("False (in part)", None),
        ("False, for most of the islands", None),
        ("False: true", None),
        ("True. Or is it?", None),
        ("False-positive results are rare", None),
        ("False claims abound. The port is open.", None),
        ("Attention, cette vidéo ne montre pas Cayenne", None),
    ],
)
def test_explanation_keeps_verdict_unless_it_qualifies_or_contradicts(rating, verdict):
    assert get_verdict(rating) == verdict
    assert get_exact_verdict(rating) is None


@given(st.sampled_from(["False", "True", ""]), st.text(".,(: -\nab"))
def test_suffix_never_changes_verdict_to_another(rating, suffix):
    assert get_verdict(rating + suffix) in (None, get_verdict(rating))


def test_no_rating_has_two_verdicts():
    counts = Counter(
        key for verdict in VERDICTS for key in {normalize_phrase(rating) for rating in flatten_groups(TABLE[verdict])}
    )
    assert [key for key, count in counts.items() if count > 1] == []


@given(st.sampled_from([rating for verdict in VERDICTS for rating in flatten_groups(TABLE[verdict])]))
def test_case_and_padding_are_ignored_but_extra_words_are_not(rating):
    assert get_verdict(f" {rating.upper()}.\n") == get_verdict(rating) is not None
    assert get_verdict(f"{rating}, according to the mayor") is None


@pytest.mark.parametrize(
    ("file", "column"),
    [
        ("poynter_ifcn/data.csv", "Final rating"),
        ("politifact/politifact_to2024.csv", "true_or_false"),
        ("snopes/snopes_to2019.csv", "Rating"),
    ],
)
def test_real_ratings_are_mapped(real_data, file, column):
    ratings = pd.read_csv(real_data / file, usecols=[column], dtype=str)[column].dropna()
    assert ratings.map(get_verdict).notna().mean() >= 0.99


def test_short_ratings_of_saved_pages_are_mapped(real_pages):
    pages = [page for site in ("afp", "claimreview", "efe_verifica") for page in (real_pages / site).glob("*.html")]
    pattern = re.compile(r'"alternateName" ?: ?"([^"\\]{1,30})["\\]')
    ratings = {rating for page in pages for rating in pattern.findall(page.read_text("utf-8", errors="replace"))}
    assert ratings
    assert [rating for rating in ratings if get_verdict(rating) is None] == []
