"""Loads the current detector and predicts risk scores."""

from collections.abc import Sequence
from typing import Any

from caribcheck.checking.model_resources import WorkspaceResources
from caribcheck.core.atomic_io import read_json
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.text.normalize import clean_text
from caribcheck.core.workspace import CANDIDATE_MODEL, CURRENT_MODEL, PROMOTION, TRAINING_METADATA, Workspace
from caribcheck.training.detector import Detector
from caribcheck.training.registry import load_detector

_TRAINING_HINT = "`caribcheck run` trains one"


def load_current_detector(workspace: Workspace) -> Detector | None:
    """Returns the promoted detector, or None if no model has been promoted."""
    if (workspace / CURRENT_MODEL).exists():
        return load_detector(workspace / CURRENT_MODEL, WorkspaceResources(workspace))
    if (workspace / f"{CURRENT_MODEL}.dvc").exists():
        raise CaribcheckError(f"{CURRENT_MODEL} has not been pulled: run `dvc pull {CURRENT_MODEL}.dvc`")
    return None


def require_detector(workspace: Workspace, use_candidate: bool) -> Detector:
    """Returns the promoted detector or, if `use_candidate`, the last one trained, whether or not it was promoted."""
    if use_candidate:
        training_metadata = read_json(workspace / CANDIDATE_MODEL / TRAINING_METADATA)
        if not training_metadata or "skipped" in training_metadata:
            raise CaribcheckError(f"no model has been trained: {training_metadata.get('skipped', _TRAINING_HINT)}")
        return load_detector(workspace / CANDIDATE_MODEL, WorkspaceResources(workspace))
    if detector := load_current_detector(workspace):
        return detector
    if reason := read_json(workspace / PROMOTION).get("why_not"):
        raise CaribcheckError(f"no model has been promoted, because {reason}. --candidate uses the last one trained")
    raise CaribcheckError(f"no model has been promoted yet: {_TRAINING_HINT}")


def predict_risks(detector: Detector, texts: Sequence[str]) -> list[dict[str, Any]]:
    """Returns `risk` and `flagged` for each text. `risk` is None for a text without letters."""
    cleaned_texts = [clean_text(text) for text in texts]
    claims = [text for text in dict.fromkeys(cleaned_texts) if any(map(str.isalpha, text))]
    risks = dict(zip(claims, detector.predict_risks(claims).tolist(), strict=True))
    flagged_texts = {text for text, risk in risks.items() if risk >= detector.threshold}
    rounded_risks = {text: round(risk, 4) for text, risk in risks.items()}
    return [{"risk": rounded_risks.get(text), "flagged": text in flagged_texts} for text in cleaned_texts]
