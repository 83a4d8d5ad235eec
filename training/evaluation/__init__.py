"""Metrics, holdout evaluation and the promotion criteria."""
