"""Builds a versioned corpus of Caribbean claims and trains detectors on it. `Checker` is the Python API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from caribcheck.api import CaribcheckError, Checker

__version__ = "0.7.0"
__all__ = ["CaribcheckError", "Checker"]


def __getattr__(name: str) -> Any:
    # Imported lazily: every command imports this package, and few need the models.
    if name in __all__:
        return getattr(import_module("caribcheck.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
