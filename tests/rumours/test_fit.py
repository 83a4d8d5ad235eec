"""Fitting the relevance and stance models."""

import numpy as np
import pandas as pd
from scipy import sparse

from caribcheck.rumours.training.fit import TrainingSet, fit_stance_model
from caribcheck.rumours.training.pairs import generate_templated_posts


def test_excluded_rumour_does_not_affect_fitted_engine():
    rows = generate_templated_posts().iloc[::6].reset_index(drop=True)
    features, excluded_rumour = np.random.default_rng(0).random((len(rows), 5)), rows["rumour"][0]
    perturbed_features = features + 9 * rows["rumour"].eq(excluded_rumour).to_numpy()[:, None]
    first_engine, second_engine = (
        fit_stance_model(TrainingSet(rows, matrix, sparse.csr_array(matrix)), [excluded_rumour])
        for matrix in (features, perturbed_features)
    )
    assert all(map(np.array_equal, first_engine, second_engine)) and pd.notna(first_engine.stance).all()
