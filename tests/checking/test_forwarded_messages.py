"""`check` on messages as people forward them, with the real models. All texts are model-written."""

from datetime import UTC, datetime, timedelta

import pytest

from caribcheck import Checker
from caribcheck.checking.answer import OUT_OF_DATE
from caribcheck.checking.staleness import MEDIA_CHECK
from caribcheck.checking.verdict import NOTHING_CLOSE
from tests.support.candidates import release_rows
from tests.support.harness import WorkspaceHarness
from tests.support.synthetic_pool import make_claim

pytestmark = pytest.mark.slow
YESTERDAY = datetime.now(UTC) - timedelta(1)
GARLIC, GARLIC_ES = "Garlic cures dengue in two days", "El ajo cura el dengue en dos días"
TURTLES = "Las tortugas tinglar anidan cada año en playas de Puerto Rico"
CHLORINE = "El dióxido de cloro cura el COVID-19"
VACCINE = "Vaksen kont kolera a fè fanm vin esteril"
PAPAYA = "Te fèy papay geri kolera nan yon sèl jou"
CUBA = "Cuba desarrolló una vacuna contra el coronavirus"
FERRY = "The Kingston ferry has sunk"
SHARKS = "A video shows sharks swimming through the streets of Nassau"
RICE = "Rice sold in Georgetown markets is made from melted plastic"
MANGO = "Boiled mango leaves cure diabetes in a week"
ONIONS = "Sleeping with sliced onions in your socks removes chikungunya overnight"
BEETROOT = "Beetroot juice lowers blood pressure"
INFLATION, BRIDGE = "Inflation in Jamaica is 5%", "The new bridge cost $1.5 million"
ROWS = [
    make_claim(number, text, **overrides)
    for number, (text, overrides) in enumerate(
        [
            (GARLIC, {}),
            (GARLIC_ES, {"language": "es"}),
            (TURTLES, {"language": "es", "verdict": "true", "published": YESTERDAY}),
            (CHLORINE, {"language": "es"}),
            (VACCINE, {"language": "ht"}),
            (PAPAYA, {"language": "ht"}),
            (CUBA, {"language": "es", "published": None, "year": 2020}),
            (FERRY, {}),
            (SHARKS, {"published": YESTERDAY}),
            (RICE, {"published": YESTERDAY}),
            (MANGO, {}),
            (ONIONS, {}),
            (INFLATION, {"published": YESTERDAY}),
            (BRIDGE, {"published": YESTERDAY}),
            *[(BEETROOT, {})] * 120,
            ("Blood pressure is lowered by beetroot juice", {"verdict": "true"}),
        ]
    )
]


@pytest.fixture(scope="module")
def checker(tmp_path_factory):
    harness = WorkspaceHarness.create_workspace(tmp_path_factory.mktemp("forwards") / "workspace")
    release_rows(harness.root, ROWS)
    return Checker(harness.root)


@pytest.mark.parametrize(
    ("message", "claim"),
    [
        (f"{GARLIC}. No need for a doctor. Please share", GARLIC),
        (f"{GARLIC}. Do not buy it!", GARLIC),
        (f"{RICE}. Do not buy it!", RICE),
        (f"Never eat it!! {RICE}, and the government says nothing", RICE),
        (f"Pa pran vaksen an!! {VACCINE}", VACCINE),
        (f"{CHLORINE}, pero las farmacéuticas no quieren que tú lo sepas", CHLORINE),
        (f"{CHLORINE} 😱 compártelo con tu familia antes de que lo borren", CHLORINE),
        (f"{GARLIC} 🙏 my neighbour tried it last week", GARLIC),
        ("Le dioxyde de chlore guérit le Covid-19", CHLORINE),
        ("Lay geri deng nan de jou", GARLIC),
        ("Di rice weh dem a sell inna Georgetown market mek outa melted plastic", RICE),
    ],
)
def test_a_claim_among_other_text_gets_its_verdict(checker, message, claim):
    answer = checker.check(message)
    assert answer.verdict == "false" and claim in [match.claim for match in answer.matches if match.cited]


@pytest.mark.parametrize(
    "message",
    [
        "Ginger cures dengue in two days",
        "El jengibre cura el dengue en dos días",
        "L'oignon guérit la dengue en deux jours",
        "Garlic cures malaria in two days",
        "Chlorine dioxide causes COVID-19",
        "Hawksbill turtles nest every year on Puerto Rico's beaches",
        "Te fèy gwayav geri kolera nan yon sèl jou",
        f"{GARLIC}? That is a myth",
        f"Dicen que {GARLIC_ES.lower()}. Es mentira, no lo crean",
        "Garlic nuh cure dengue inna two days",
    ],
)
def test_a_swap_or_a_rejection_gets_no_verdict(checker, message):
    assert checker.check(message).verdict == "unverified"


@pytest.mark.parametrize(
    ("message", "claim"), [("Inflation in Jamaica is -5%", INFLATION), ("The new bridge cost $1-5 million", BRIDGE)]
)
def test_a_sign_or_a_range_is_another_number(checker, message, claim):
    match = checker.check(message).matches[0]
    assert (match.claim, match.relation, match.why) == (claim, "related", "number")


@pytest.mark.parametrize(
    ("message", "claim", "why", "date_text"),
    [
        (
            "Cuba desarrolló su propia vacuna contra el coronavirus. Se llama Abdala y la aprobaron en julio de 2021",
            CUBA,
            OUT_OF_DATE,
            "in 2020",
        ),
        (FERRY, FERRY, OUT_OF_DATE, "on 4 March 2021"),
        ("Sharks are swimming through the streets of Nassau!", SHARKS, MEDIA_CHECK, str(YESTERDAY.year)),
    ],
)
def test_an_old_check_or_a_check_of_a_video_is_a_likely_match_with_its_date(checker, message, claim, why, date_text):
    answer = checker.check(message)
    match = answer.matches[0]
    assert (answer.verdict, match.claim, match.relation, match.why) == ("unverified", claim, "likely", why)
    assert answer.reason.startswith("This looks like a claim that") and date_text in answer.reason


@pytest.mark.parametrize(
    ("message", "claim"),
    [
        ("Garlic cures dengue", GARLIC),
        ("Garlic tea cures dengue", GARLIC),
        ("Si w bwè te fèy papay, l ap geri kolera nan yon sèl jou", PAPAYA),
    ],
)
def test_a_shorter_or_looser_wording_has_the_check_on_top(checker, message, claim):
    match = checker.check(message).matches[0]
    assert match.claim == claim and match.relation in ("same", "likely")


def test_one_true_check_among_many_is_a_dispute(checker):
    answer = checker.check(BEETROOT)
    assert answer.verdict == "disputed" and {match.verdict for match in answer.matches if match.cited} == {
        "true",
        "false",
    }


def test_each_hoax_of_a_message_gets_its_check(checker):
    answer = checker.check(f"Health tips from my aunt. {MANGO}. {ONIONS}. {GARLIC}. {RICE}.")
    assert {MANGO, ONIONS, GARLIC, RICE} <= {match.claim for match in answer.matches if match.cited}


def test_an_unrelated_message_has_nothing_close(checker):
    assert checker.check("The cricket final was moved to a smaller stadium").reason == NOTHING_CLOSE
