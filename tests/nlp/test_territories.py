"""Tests territory detection. The sentences are model-written."""

from pathlib import Path

import pytest
import yaml
from babel import Locale
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.nlp import territories
from caribcheck.nlp.territories import find_territories, get_territory_codes

TABLE = yaml.safe_load(Path(territories.__file__).with_name("territories.yaml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("Jamaica's minister visits St. Lucia and Barbados", "BB JM LC"),
        ("Le président d’Haïti arrive en Guyane", "GF HT"),
        ("Gobièrnu di Kòrsou", "CW"),
        ("Dominica reopens its airport", "DM"),
        ("Dominican Republic reopens its airport", "DO"),
        ("Dominican farmers meet in Roseau", "DM"),
        ("Flights link Dominica and the Dominican Republic", "DM DO"),
        ("Storm nears the British Virgin Islands", "VG"),
        ("Trinidad and Tobago beat Bolivia", "TT"),
        ("Granada y otras islas del Caribe", "GD"),
        ("Curfew in Kingston", "JM"),
        ("Antigua lifts its curfew", "AG"),
        ("Cumbre de Granada, Barbados y San Vicente", "BB GD VC"),
        ("Tranblemanntè frape Okap ak Lagonav", "HT"),
        ("Apagón en Matanzas", "CU"),
        ("Georgetown, Guyana", "GY"),
        ("Las inmensas matanzas siguen", ""),
        ("Habla el general Cienfuegos", ""),
        ("María Trinidad gana el premio", ""),
        ("A Georgetown professor speaks", ""),
        ("Cuba firma un acuerdo con la universidad andaluza de Granada", "CU"),
        ("Floods hit Trinidad, Bolivia", ""),
        ("Terremoto en Granada, España", ""),
        ("Fire in Jamaica, Queens", ""),
        ("Snow closes schools in Kingston, Ontario", ""),
        ("Martin and Lucia marry", ""),
        ("Una foto antigua circula otra vez", ""),
        ("Bajan los precios", ""),
        ("Mark Cuban takes up scuba", ""),
        ("Police find a grenade", ""),
    ],
)
def test_territories_are_detected(text, codes):
    assert find_territories(text) == codes.split()


def test_codes_include_mainland_members_and_exclude_neighbours():
    assert {"BZ", "GY", "SR", "GF", "BM"} <= get_territory_codes()
    assert get_territory_codes().isdisjoint({"US", "VE", "MX"})


def test_context_rules_belong_to_listed_names():
    groups = [*TABLE["names"].values(), *TABLE["parts"].values()]
    names = {name for group in groups for entry in group for name in ([entry] if isinstance(entry, str) else entry)}
    assert {*TABLE["unless"], *TABLE["only_with"], *TABLE["capitalised"], *TABLE["people"]["names"]} <= names
    assert set(TABLE["parts"]) <= get_territory_codes()


@pytest.mark.parametrize("language", ["en", "es", "fr", "nl", "pap"])
def test_cldr_territory_names_are_recognized(language):
    names = {code: name for code, name in Locale(language).territories.items() if code in get_territory_codes()}
    assert {name: find_territories(f"Caribbean: {name}") for name in names.values()} == {
        name: [code] for code, name in names.items()
    }


@given(st.lists(st.text(max_size=8) | st.sampled_from(["Cuba", "Saint", "Martin", "Trinidad", "Bolivia"])))
def test_any_text_gives_sorted_known_codes(fragments):
    codes = find_territories(" ".join(fragments))
    assert codes == sorted(set(codes) & get_territory_codes())
