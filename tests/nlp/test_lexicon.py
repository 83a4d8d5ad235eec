"""The shared lists of negations and of reported speech."""

from collections import Counter
from pathlib import Path

import pytest

from caribcheck.core.text.data_files import load_yaml
from caribcheck.core.text.phrase_matcher import normalize_phrase
from caribcheck.nlp import lexicon
from caribcheck.nlp.claims.conflicts import find_entity_conflict
from caribcheck.nlp.claims.parser import parse_statement
from caribcheck.nlp.lexicon.negation import get_negations
from caribcheck.nlp.lexicon.reported_speech import get_reported_speech_cues

LEXICON_DIR = Path(lexicon.__file__).parent


def test_each_negation_and_reported_speech_cue_is_listed_once():
    negation_groups = load_yaml(LEXICON_DIR / "negation.yaml").values()
    speech_groups = [group["phrases"] for group in load_yaml(LEXICON_DIR / "reported_speech.yaml")]
    for groups in (negation_groups, speech_groups):
        counts = Counter(normalize_phrase(word) for group in groups for word in " ".join(group.values()).split())
        assert [phrase for phrase, count in counts.items() if count > 1] == []


def test_words_are_selected_by_kind_and_language():
    assert get_negations("privative") == {"without", "sin", "sans", "zonder"}
    assert get_negations("adverb", "clitic", language="en") == {"not", "no", "never", "n't"}
    assert all("dem-seh" in get_reported_speech_cues(kind) for kind in ("article", "post", "lead_in"))
    assert "dem-seh" not in get_reported_speech_cues("hearsay")


@pytest.mark.parametrize("language", ["jam", "en", "und"])
@pytest.mark.parametrize("negation", ["nuh", "nah", "naa", "noh", "cyaan", "kyaan", "kyan"])
def test_patois_negation_conflicts_with_the_affirmative_claim(negation, language):
    negated_claim = parse_statement(f"Bush tea {negation} cure dengue", language)
    assert find_entity_conflict(negated_claim, parse_statement("Bush tea cures dengue", "en")) == "negation"


@pytest.mark.parametrize("text", ["Cyan ink causes cancer", "Vendors named “Nah” sold the masks of a Noh theatre"])
def test_colours_and_names_are_not_patois_negations(text):
    assert parse_statement(text, "en").stance == (0, False, False)
