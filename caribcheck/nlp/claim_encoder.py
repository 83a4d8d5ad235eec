"""Encodes claims in any language, after stripping boilerplate and normalizing the text."""

from collections.abc import Sequence

from caribcheck.core.workspace import Workspace
from caribcheck.nlp.claims.preprocessing import normalize_for_encoder, strip_boilerplate
from caribcheck.nlp.creoles.encoder import WorkspaceEncoder
from caribcheck.nlp.inference.vectors import Vectors
from caribcheck.nlp.language_id.detector import detect_languages


class ClaimEncoder:
    def __init__(self, workspace: Workspace, name: str) -> None:
        self._encoder = WorkspaceEncoder(workspace, name)

    def encode(self, texts: Sequence[str], languages: Sequence[str] | None = None) -> Vectors:
        """Normalizes `texts` as `dedupe` does, so nearly all vectors of a pool are cache hits."""
        languages = languages or [detection.language for detection in detect_languages(texts)]
        claims = (strip_boilerplate(text, language) for text, language in zip(texts, languages, strict=True))
        return self._encoder.encode(list(map(normalize_for_encoder, claims)), languages)
