"""Saves and loads the weights that ship with the package, with the commits of the models that they were fitted on."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save_file

from caribcheck.core.errors import PermanentError
from caribcheck.nlp.inference.model_ids import resolve_model


def save_weights(arrays: Mapping[str, np.ndarray], path: Path, *model_ids: str) -> None:
    save_file(dict(arrays), path, {"models": " ".join(str(resolve_model(model_id)) for model_id in model_ids)})


def load_weights(path: Path, *model_ids: str) -> dict[str, np.ndarray]:
    """Raises unless the weights were fitted on the commits that `model_ids` resolve to."""
    with safe_open(path, "numpy") as file:
        fitted_models = (file.metadata() or {}).get("models", "no recorded model")
        for model in map(resolve_model, model_ids):
            if str(model) not in fitted_models.split():
                raise PermanentError(f"{path} was fitted on {fitted_models}, not on {model}: refit it with scripts/fit")
        return {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
