"""Cues that attribute a statement to someone other than its author."""

from pathlib import Path

from caribcheck.core.text.data_files import load_yaml


def get_reported_speech_cues(kind: str) -> list[str]:
    """Returns the phrases of `kind` in all languages. reported_speech.yaml describes the kinds."""
    groups = load_yaml(Path(__file__).with_name("reported_speech.yaml"))
    phrase_lists = (phrases for group in groups if kind in group["kinds"] for phrases in group["phrases"].values())
    return " ".join(phrase_lists).split()
