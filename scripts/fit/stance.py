"""Fits the stance model for unseen rumours, and writes it to caribcheck/rumours/stance/engine.safetensors.

CARIBCHECK_DATASETS=DIR python -m scripts.fit.stance
"""

from caribcheck.rumours.stance.model import WEIGHTS_PATH
from caribcheck.rumours.training.fit import build_training_set, fit_stance_model
from scripts.fit.datasets.common import create_cached_encoder


def main() -> None:
    encoder = create_cached_encoder()
    training_set = build_training_set(lambda texts, _: encoder.encode(texts))
    fit_stance_model(training_set).save(WEIGHTS_PATH)
    print(training_set.rows.groupby("source").size().to_string(), f"\nwrote {WEIGHTS_PATH}")


if __name__ == "__main__":
    main()
