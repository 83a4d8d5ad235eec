"""The Tweet Latent Vector and the SVMs on it."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, sparse

from caribcheck.training.detector import Settings
from caribcheck.training.examples import Examples
from caribcheck.training.features import latent
from caribcheck.training.features.latent import (
    L2_PENALTY,
    MISSING_WEIGHT,
    compute_objective,
    factorize_matrix,
    solve_vectors,
)
from caribcheck.training.models.svm import LatentVectors
from caribcheck.training.registry import build_detector, load_detector, save_detector
from tests.support.stance_posts import WORDS_BY_STANCE, generate_posts


def generate_matrix(seed, text_count, word_count, density):
    rng = np.random.default_rng(seed)
    return rng.uniform(10, 40, (text_count, word_count)) * (rng.random((text_count, word_count)) < density)


def compute_reference_loss(matrix, text_vectors, word_vectors):
    weights = np.where(matrix > 0, 1, MISSING_WEIGHT)
    return (weights * (text_vectors @ word_vectors.T - matrix) ** 2).sum() + L2_PENALTY * (
        (text_vectors**2).sum() + (word_vectors**2).sum()
    )


@settings(max_examples=30)
@given(st.integers(0, 1000), st.integers(1, 8), st.floats(0, 1))
def test_solve_vectors_matches_weighted_least_squares(seed, dimensions, density):
    matrix, word_vectors = (
        generate_matrix(seed, 9, 12, density),
        np.random.default_rng(seed).normal(0, 3, (12, dimensions)),
    )
    text_vectors = solve_vectors(sparse.csr_array(matrix), word_vectors)
    for row, actual in zip(matrix, text_vectors, strict=True):
        sqrt_weights = np.sqrt(np.where(row > 0, 1, MISSING_WEIGHT))
        system = np.vstack([sqrt_weights[:, None] * word_vectors, np.sqrt(L2_PENALTY) * np.eye(dimensions)])
        assert actual == pytest.approx(
            np.linalg.lstsq(system, np.r_[sqrt_weights * row, np.zeros(dimensions)])[0], abs=1e-8
        )
    assert compute_objective(sparse.csr_array(matrix), text_vectors, word_vectors) == pytest.approx(
        compute_reference_loss(matrix, text_vectors, word_vectors)
    )


def test_factorization_matches_general_optimizer(monkeypatch):
    monkeypatch.setattr(latent, "ITERATION_COUNT", 150)
    matrix = generate_matrix(0, 8, 6, 0.5)
    _, losses = factorize_matrix(sparse.csr_array(matrix), dimensions=2)
    initial_points = np.random.default_rng(0).normal(size=(3, 28))
    reference_loss = min(
        optimize.minimize(lambda x: compute_reference_loss(matrix, *np.split(x.reshape(14, 2), [8])), initial_point).fun
        for initial_point in initial_points
    )
    assert (np.diff(losses) <= 1e-6).all() and losses[-1] == pytest.approx(reference_loss, rel=1e-4)


def test_cooccurring_words_have_similar_vectors():
    vectors = LatentVectors().fit(generate_posts(300)[0]).transform(["tragedy", "drowned", "cricket", "unheard of"])
    assert vectors.shape == (4, 100) and not vectors[3].any()
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2]


@pytest.mark.parametrize("name", ["tlv", "content-features"])
def test_svm_learns_and_round_trips(name, tmp_path):
    texts, stances = generate_posts(120)
    rows = pd.DataFrame({"text": texts, "label": map(list(WORDS_BY_STANCE).index, stances), "split": "train"})
    rows.loc[100:, "split"] = "validation"
    detector = build_detector(name, Settings(), None)
    detector.fit(Examples.from_rows(rows, tuple(WORDS_BY_STANCE)))
    save_detector(detector, tmp_path)
    new_texts, expected = generate_posts(40, seed=1)
    actual = load_detector(tmp_path, None).probabilities(new_texts)
    assert (actual == detector.probabilities(new_texts)).all()
    assert [list(WORDS_BY_STANCE)[index] for index in actual.argmax(axis=1)] == expected
