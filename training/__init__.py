"""Detectors, metrics and promotion criteria. Requires only torch, transformers, scikit-learn and pandas."""
