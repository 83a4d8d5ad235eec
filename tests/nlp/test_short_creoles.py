"""Tests of creole recognition by vocabulary. The messages are model-written."""

import pytest

from caribcheck.checking.claim_parser import ClaimParser
from caribcheck.core.params import load_params
from caribcheck.core.workspace import Workspace
from caribcheck.nlp.language_id.short_creoles import correct_language
from tests.support.harness import REPO_ROOT


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("Lay geri deng", "Garlic cures dengue"),
        ("Konofló ta kura dengue", "Garlic cures dengue"),
        ("Vaccine naa work", "Vaccine not work"),
        ("Govament a go close school", "Government will close school"),
    ],
)
def test_short_message_is_glossed_without_students(tmp_path, text, english):
    params = load_params(Workspace(REPO_ROOT))
    (claim,) = ClaimParser(Workspace(tmp_path), params).parse_claims([text])
    assert claim.english == claim.encoder_text == english


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Garlic cures dengue", "en"),
        ("Men lay a pipe in Port de Paix", "en"),
        ("Lady Di visited Jamaica", "en"),
        ("El ajo no cura el dengue", "es"),
        ("Le vaccin tue", "fr"),
        ("Il vaccino di Pfizer uccide", "it"),
        ("12 + 3", "und"),
    ],
)
def test_other_languages_are_unchanged(text, language):
    assert correct_language(text, language) == language
