"""Checks for the libraries of the optional `research` extra, which only the papers' models and `topics` need."""

from importlib.util import find_spec

from caribcheck.core.errors import PermanentError


def require_research_extra(feature: str, *modules: str) -> None:
    """Raises PermanentError if one of the top-level `modules`, which `feature` needs, is not installed."""
    if missing_modules := ", ".join(module for module in modules if not find_spec(module)):
        raise PermanentError(
            f"{feature} needs {missing_modules} from the research extra: pip install 'caribcheck[research]'"
        )
