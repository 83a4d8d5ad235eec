"""Loads spaCy's English model. It is not on PyPI, so users who need it install it separately."""

from functools import cache
from typing import Any

from caribcheck.core.errors import CaribcheckError
from caribcheck.nlp.research_extra import require_research_extra


@cache
def load_english_model() -> Any:
    """Returns the pipeline with word vectors and the part-of-speech tagger."""
    require_research_extra("en_core_web_md", "spacy")
    import spacy

    try:
        return spacy.load("en_core_web_md", exclude=["parser", "ner", "senter"])
    except OSError as error:
        message = "spaCy's English model is missing: run `python -m spacy download en_core_web_md`"
        raise CaribcheckError(message) from error
