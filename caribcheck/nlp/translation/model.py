"""Types and errors shared by the translation backends."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from caribcheck.core.errors import CaribcheckError


class TranslationModel(NamedTuple):
    name: str
    revision: str
    # The hash of an Argos package's content. Its version, unlike a commit, does not identify that.
    sha256: str | None = None

    def __str__(self) -> str:
        return f"{self.name}@{self.revision[:7]}"


class ModelComponents(NamedTuple):
    """The local directory, compute type and tokenizer that CTranslate2 needs to run a model."""

    directory: Path
    compute_type: str
    encode: Callable[[str], list[str]]
    decode: Callable[[list[str]], str]
    # The tokens that every output must begin with. They are stripped from the translation.
    prefix: tuple[str, ...] = ()
    # The value of `TranslationModel.sha256` for the loaded files.
    sha256: str | None = None


class TranslatorUnavailableError(CaribcheckError):
    """The model is temporarily unavailable. This must neither select a fallback model nor fail a run."""


class TranslatorRejectedError(TranslatorUnavailableError):
    """This machine has no access to the model, or the model does not work on it."""
