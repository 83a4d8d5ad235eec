"""The pair model's data and weights: splits by claim, the adapter's merge, and a floor on real posts."""

import random
from datetime import UTC, datetime

import numpy as np
import pytest

from caribcheck import Checker
from caribcheck.checking.feature_model import FeatureModel
from caribcheck.checking.pair_model import ADAPTER_PATH, ASSERTS, OTHER, REJECTS
from caribcheck.nlp.inference.cross_encoder import CrossEncoder
from caribcheck.nlp.inference.model_ids import PAIR_MODEL, resolve_model
from caribcheck.nlp.inference.shipped_weights import load_weights
from scripts.fit.datasets.posts import DEV, TEST, TRAIN, load_post_data, load_posts
from scripts.fit.datasets.written_pairs import sample_written_pair
from tests.support.candidates import release_rows
from tests.support.synthetic_pool import make_claim


def test_written_pairs_have_every_label_and_no_unfilled_slot():
    generator = random.Random(0)
    pairs = [sample_written_pair(split, generator) for split in (TRAIN, DEV) for _ in range(3000)]
    assert {pair.label for pair in pairs} == {ASSERTS, REJECTS, OTHER}
    assert not [pair for pair in pairs if set("{}") & set(pair.claim.text + pair.message.text)]
    assert all(pair.edited_text in pair.claim.text and pair.label == OTHER for pair in pairs if pair.edited_text)


@pytest.mark.slow
def test_feature_model_reproduces_a_fitted_rule_in_any_feature_order():
    from scripts.fit.feature_training import fit_feature_model

    rows = [{"b": 100 * b, "a": a} for a, b in np.random.default_rng(0).normal(3, 1, (300, 2))]
    labels = [int(row["b"] > 100 * row["a"]) for row in rows]
    logits = FeatureModel(fit_feature_model(rows, labels, [1.0] * len(rows), decay=1e-4)).compute_logits(rows)
    assert np.mean((logits[:, 0] > 0) == labels) > 0.97


@pytest.mark.slow
def test_merged_adapter_matches_the_trained_model():
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    from scripts.fit.adapter_training import UPDATE_SCALE, AdaptedModel, Schedule

    name, revision = resolve_model(PAIR_MODEL)
    base_model = AutoModelForSequenceClassification.from_pretrained(name, revision=revision)
    model = AdaptedModel(base_model, Schedule().first_layer)
    weights = {key: torch.tensor(array).float() for key, array in load_weights(ADAPTER_PATH, PAIR_MODEL).items()}
    for layer, (down, up) in model.factors.items():
        down.weight.data, up.weight.data = weights[f"{layer}.down"], weights[f"{layer}.up"] / UPDATE_SCALE
    for layer, module in (("dense", model.dense), ("out_proj", model.output)):
        module.load_state_dict({key: weights[f"classifier.{layer}.{key}"] for key in ("weight", "bias")})
    pairs = [("Rum cures flu", text) for text in ("El ron cura la gripe", "Rum cures flu? No", "Rum is cheap")]
    token_ids = AutoTokenizer.from_pretrained(name, revision=revision)(pairs, padding=True, return_tensors="pt")
    expected = model(token_ids["input_ids"])[0].detach().numpy()
    assert CrossEncoder(PAIR_MODEL, ADAPTER_PATH).compute_logits(pairs) == pytest.approx(expected, abs=0.6)


@pytest.mark.slow
def test_splits_share_no_claim_or_post_and_a_third_is_unchecked(real_data):
    messages, claims = load_post_data()
    assert (claims.groupby("group")[["split", "is_checked"]].nunique() == 1).all(axis=None)
    assert claims["is_checked"].mean() == pytest.approx(2 / 3, abs=0.02)
    test_posts = load_posts(TEST)
    assert set(test_posts["language"]) == {"en", "es", "fr", "pt"}
    assert not test_posts["message"].isin(messages.loc[messages["split"] != TEST, "message"]).any()


@pytest.mark.slow
def test_real_posts_get_their_check_and_real_debunks_no_verdict(real_data, harness):
    """A regression floor on the dev split. benchmarks.quality.posts scores the test split."""
    posts = load_posts(DEV).drop_duplicates("group").sample(80, random_state=0)
    debunks = load_post_data().messages.query("kind == 'debunk' and split == 'dev'").sample(60, random_state=0)
    claims = [*posts["claim"], *debunks["claim"]]
    languages = [*posts["language"], *debunks["language"]]
    rows = [
        make_claim(number, text, language=language, published=datetime.now(UTC))
        for number, (text, language) in enumerate(zip(claims, languages, strict=True))
    ]
    release_rows(harness.root, rows)
    answers = Checker(harness.root).look_up([*posts["message"], *debunks["message"]])
    found_count = sum(
        answer.matches[0].claim == claim and answer.matches[0].relation in ("same", "likely")
        for answer, claim in zip(answers, posts["claim"], strict=False)
        if answer.matches
    )
    assert found_count >= 48
    assert sum(answer.verdict != "unverified" for answer in answers[len(posts) :]) <= 3
