"""Runs pretrained encoders and cross-encoders."""
