"""The stance model, with its pretrained weights and the real encoder. The posts are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caribcheck.core.errors import CaribcheckError
from caribcheck.core.workspace import Workspace
from caribcheck.nlp.cleaning import strip_post_markup
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.rumours.posts.duplicates import get_duplicate_key
from caribcheck.rumours.stance import matching
from caribcheck.rumours.stance.clauses import split_clauses
from caribcheck.rumours.stance.matching import match_posts

SALT = "Salt water cures cholera"
FERRY = "The ferry to Tobago is not running"
CASES = {
    SALT: {
        "Salt water cures cholera!! Tell everyone": "believe",
        "El agua con sal cura el cólera, compartan": "believe",
        "This is not a hoax, salt water cures cholera": "believe",
        "The ministry denies it, but salt water cures cholera": "believe",
        "Salt water does not cure cholera": "deny",
        "The post saying that salt water cures cholera is fake": "deny",
        "Non, l'eau salée ne guérit pas le choléra": "deny",
        "Zout water geneest cholera niet": "deny",
        "Salt water cures cholera? No. That is a myth": "deny",
        "Does salt water cure cholera?": "question",
        "¿Es verdad que el agua salada cura el cólera?": "question",
        "Officials are looking into reports that salt water cures cholera": "neutral",
        "Ginger cures cholera": None,
        "The cricket starts at ten": None,
        "": None,
    },
    FERRY: {
        "The ferry to Tobago isn't running, I am stuck": "believe",
        "The ferry to Tobago is running": "deny",
        "It is false that the ferry to Tobago is not running": "deny",
        "Is it true that the Tobago ferry is not running?": "question",
        "The ferry to Montserrat is not running": None,
    },
    "Puerto Rico exigirá la vacunación obligatoria contra el COVID-19": {
        "La vacuna contra el covid va a ser obligatoria, compartan": "believe",
        "Puerto Rico will not require COVID-19 vaccination, governor says": "deny",
        "La vacuna contra el COVID-19 causa infertilidad": None,
        "Fact check: this old COVID-19 vaccine video is fake": None,
        "Un vaccin contre le Covid-19 est arrivé hier": None,
        "Francia exigirá la vacunación obligatoria contra el COVID-19": None,
    },
    "Drinking bush tea cures dengue": {
        "Bush tea cure mi dengue inna two days": "believe",
        "Le thé de brousse guérit la dengue": "believe",
        "Drinking coconut water cures dengue": None,
        "Drinking bush tea cures diabetes": None,
    },
    "Ivermectin cures COVID-19": {
        "La ivermectina cura el covid, los médicos lo ocultan": "believe",
        "Hydroxychloroquine can prevent COVID-19": None,
    },
    "Lekòl yo fèmen an Ayiti": {
        "Tout lekòl yo fèmen an Ayiti, pataje": "believe",
        "Lekòl yo pa fèmen an Ayiti": "deny",
        "Lekòl yo louvri an Ayiti": "deny",
        "Èske se vre lekòl yo fèmen an Ayiti?": "question",
        "Mwen renmen mango": None,
    },
    "Fake insulin is on sale in Jamaica": {
        "Warning: fake insulin on sale in Jamaica": "believe",
        "There is no fake insulin on sale in Jamaica": "deny",
        "Fake insulin is on sale in Barbados": None,
    },
}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    return Workspace(tmp_path_factory.mktemp("stance"))


def predict_stances(claim, texts, workspace):
    return [row.stance if row.about else None for row in match_posts(claim, texts, workspace).itertuples()]


@pytest.mark.parametrize("claim", CASES)
@pytest.mark.slow
def test_stance_is_relative_to_the_claim_and_none_for_other_claims(claim, workspace):
    assert dict(zip(CASES[claim], predict_stances(claim, list(CASES[claim]), workspace), strict=True)) == CASES[claim]


@pytest.mark.slow
def test_post_result_is_independent_of_order_and_batch_size(workspace, monkeypatch):
    texts = list(CASES[SALT])
    expected = match_posts(SALT, texts, workspace)
    monkeypatch.setattr(matching, "_CHARACTERS_PER_BATCH", 200)
    assert match_posts(SALT, texts[::-1], workspace)[::-1].reset_index(drop=True).equals(expected)
    empty_result = match_posts(SALT, [], workspace)
    assert empty_result.empty and empty_result.dtypes.equals(expected.dtypes)


@pytest.mark.slow
def test_duplicates_are_encoded_once_and_unrelated_posts_never(workspace, monkeypatch):
    encoded_texts, original_encode = [], SentenceEncoder.encode
    monkeypatch.setattr(
        SentenceEncoder, "encode", lambda self, texts: encoded_texts.extend(texts) or original_encode(self, texts)
    )
    duplicates = [f"RT @user{index}: Salt water does not cure cholera https://t.example/{index}" for index in range(50)]
    duplicates.append("[name] Salt water does not cure cholera [link]")
    assert predict_stances(SALT, [*duplicates, "The cricket starts at ten"], workspace) == ["deny"] * 51 + [None]
    assert [text for text in encoded_texts if " " in text] == [SALT, "Salt water does not cure cholera"]


@pytest.mark.slow
def test_long_message_is_classified_by_its_relevant_passage(workspace):
    chat = "Good morning family. The choir meets on Sunday, and we need two more voices. " * 20
    texts = [
        f"{chat} Salt water does not cure cholera. {chat}",
        "salt water cures cholera \ud83d",
        "% ?",
        "no " * 10**5,
    ]
    assert predict_stances(SALT, texts, workspace) == ["deny", "believe", None, None]


@pytest.mark.parametrize(("claim", "cause"), [("is it not?", "no word"), ("", "no word"), ("flu " * 600, "characters")])
@pytest.mark.slow
def test_empty_or_oversized_claim_is_rejected(claim, cause, workspace):
    with pytest.raises(CaribcheckError, match=cause):
        match_posts(claim, ["a post"], workspace)


@pytest.mark.parametrize(
    ("text", "cues"),
    [
        ("That is a hoax", ["debunk"]),
        ("That isn't a hoax", ["affirm"]),
        ("no it's a hoax", ["debunk"]),
        ("Ce n'est pas une intox", ["affirm"]),
        ("Please do not spread this", ["debunk"]),
        ("Mosquitoes do not spread this", []),
    ],
)
def test_a_cue_depends_on_the_words_before_it(text, cues):
    assert [cue for clause in split_clauses(text, "und") for cue in clause.cues] == cues


@given(st.lists(st.sampled_from(["not", "fake", "but", "and", "%", "?", ",", "½", "St.", "flu"]) | st.text(max_size=5)))
def test_clauses_are_substrings_and_retweets_share_the_duplicate_key(tokens):
    text = strip_post_markup(" ".join(tokens))
    assert all(clause.text and clause.text in text for clause in split_clauses(text, "und"))
    assert get_duplicate_key(f"RT @someone: flu {text} https://t.example/a") == get_duplicate_key(f"flu {text}")
