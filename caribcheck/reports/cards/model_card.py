"""Renders the model card, which has counts and scores but no claim text."""

from pathlib import Path
from typing import Any

from caribcheck.rendering.templating import render_card

_EXCLUDED_SETTINGS = ("corpus_digest", "threshold_rule", "skipped")
_Json = dict[str, Any]


def render_model_card(details: _Json, decision: _Json, training_metadata: _Json, metrics: _Json, release: _Json) -> str:
    settings = {name: value for name, value in training_metadata.items() if name not in _EXCLUDED_SETTINGS}
    return render_card(
        Path(__file__).with_name("model.md.jinja"),
        details=details,
        decision=decision,
        metrics=metrics,
        sample=release.get("sample"),
        settings={name: value for name, value in settings.items() if value is not None},
        threshold_rule=training_metadata.get("threshold_rule"),
        format_number=lambda value: "–" if value is None else f"{value:.3f}",
        format_percent=lambda value: "–" if value is None else f"{value:.1%}",
    )
