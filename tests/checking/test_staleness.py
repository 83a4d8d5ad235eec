"""The shipped claim classifier, with the real encoder, on model-written claims that it was not fitted on."""

from datetime import date, timedelta

import pytest

from caribcheck.checking.answer import OUT_OF_DATE
from caribcheck.checking.claim_parser import ClaimParser
from caribcheck.checking.staleness import (
    EVENT_DAYS,
    MEDIA_CHECK,
    WARNING_DAYS,
    find_verdict_obstacles,
    has_expired_date,
)
from caribcheck.core.params import DuplicateParams, Params
from caribcheck.core.workspace import Workspace
from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.inference.model_ids import ENCODER

pytestmark = pytest.mark.slow
TODAY = date(2026, 10, 1)
REMEDY, ACCIDENT, CAPTION = "Garlic cures dengue", "The Kingston ferry has sunk", "A video shows a bus in the sea"


def create_parser(directory, encoder=ENCODER):
    return ClaimParser(Workspace(directory), Params.model_construct(duplicates=DuplicateParams(encoder=encoder)))


@pytest.fixture(scope="module")
def parser(tmp_path_factory):
    return create_parser(tmp_path_factory.mktemp("staleness"))


def find_obstacles(parser, text, language, ages_in_days, text_en=None):
    dates = [None if age is None else TODAY - timedelta(age) for age in ages_in_days]
    claims = [Claim.from_row(text, language, text_en)] * len(dates)
    return find_verdict_obstacles(parser, [text] * len(dates), claims, dates, TODAY)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (REMEDY, "en"),
        ("Sea water is unsafe to drink", "en"),
        ("Taping windows protects them in a hurricane", "en"),
        ("Leatherback turtles lay their eggs on Trinidad's beaches", "en"),
        ("Albert Einstein said that everybody is a genius", "en"),
        ("Share this link and a supermarket will send you a free voucher", "en"),
        ("El dióxido de cloro cura el COVID-19", "es"),
        ("La 5G propage le coronavirus", "fr"),
        ("Bananen verspreiden griep", "nl"),
    ],
)
def test_timeless_check_never_expires(parser, text, language):
    assert find_obstacles(parser, text, language, [None, 3000]) == [None, None]


@pytest.mark.parametrize(
    ("text", "language", "validity_days"),
    [
        (ACCIDENT, "en", EVENT_DAYS),
        ("Cuba has developed a vaccine against the coronavirus", "en", EVENT_DAYS),
        ("The singer Ann Leroux has died", "en", EVENT_DAYS),
        ("Tap water in Kingston is unsafe to drink", "en", EVENT_DAYS),
        ("Ebola has reached the Bahamas", "en", EVENT_DAYS),
        ("Inflation in Jamaica is 5%", "en", EVENT_DAYS),
        ("France has banned videos of police officers", "en", EVENT_DAYS),
        ("Descarriló un tren en Camagüey", "es", EVENT_DAYS),
        ("Les écoles sont fermées en Martinique", "fr", EVENT_DAYS),
        ("De gouverneur van de centrale bank is ontslagen", "nl", EVENT_DAYS),
        ("Hurricane Zeta is heading for Cuba", "en", WARNING_DAYS),
        ("The mountain is about to blow", "en", WARNING_DAYS),
        ("Banks give out cash on Friday", "en", WARNING_DAYS),
        ("Habrá un tsunami esta noche", "es", WARNING_DAYS),
    ],
)
def test_check_of_a_changeable_claim_expires(parser, text, language, validity_days):
    obstacles = find_obstacles(parser, text, language, [0, validity_days, validity_days + 1, None, -365])
    assert obstacles == [None, None, OUT_OF_DATE, OUT_OF_DATE, OUT_OF_DATE]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (CAPTION, "en"),
        ("Photo of a collapsed hotel in Jacmel", "en"),
        ("Esta foto muestra un apagón en La Habana", "es"),
        ("Cette image montre une manifestation à Cayenne", "fr"),
    ],
)
def test_check_of_a_picture_gives_no_verdict_at_any_age(parser, text, language):
    assert find_obstacles(parser, text, language, [0, None]) == [MEDIA_CHECK, MEDIA_CHECK]


def test_creole_claim_is_classified_by_its_translation(parser):
    assert find_obstacles(parser, "Fèy gwayav geri dyare", "ht", [None], "Guava leaves cure diarrhoea") == [None]
    for text_en in ("The dyke has broken", None):
        assert find_obstacles(parser, "Dig la kase", "ht", [None], text_en) == [OUT_OF_DATE]


def test_non_default_encoder_does_not_change_the_result(parser, tmp_path):
    # This revision does not exist, so using the configured encoder would raise.
    other_parser = create_parser(tmp_path, f"{ENCODER}@{'0' * 40}")
    texts = [REMEDY, ACCIDENT, CAPTION, REMEDY]
    claims = [Claim.from_row(text, "en", None) for text in texts]
    for claim_parser in (parser, other_parser):
        obstacles = find_verdict_obstacles(claim_parser, texts, claims, [None] * len(texts), TODAY)
        assert obstacles == [None, OUT_OF_DATE, MEDIA_CHECK, None]
        assert find_verdict_obstacles(claim_parser, [], [], [], TODAY) == []


@pytest.mark.parametrize(
    ("sentence", "age_in_days", "expected"),
    [
        ("Schools in Grenada are closed tomorrow", WARNING_DAYS + 1, True),
        ("Schools in Grenada are closed tomorrow", WARNING_DAYS, False),
        ("Schools in Grenada are closed", WARNING_DAYS + 1, False),
        ("Garlic cures dengue, start taking it today", 3000, False),
    ],
)
def test_relative_day_in_a_message_shortens_the_validity_period(parser, sentence, age_in_days, expected):
    assert has_expired_date(parser, Claim(sentence, "en", ""), TODAY - timedelta(age_in_days), TODAY) == expected
