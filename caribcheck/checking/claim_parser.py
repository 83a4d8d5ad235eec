"""Converts texts to claims and vectors, identically for indexing and for queries."""

from collections.abc import Sequence

from caribcheck.core.params import Params
from caribcheck.core.workspace import Workspace
from caribcheck.nlp.claims.claim import Claim
from caribcheck.nlp.claims.preprocessing import normalize_for_encoder
from caribcheck.nlp.creoles.encoder import WorkspaceEncoder
from caribcheck.nlp.inference.model_ids import ENCODER
from caribcheck.nlp.inference.sentence_encoder import SentenceEncoder
from caribcheck.nlp.inference.vectors import Vectors
from caribcheck.nlp.language_id.detector import detect_languages
from caribcheck.nlp.language_id.short_creoles import correct_language


class ClaimParser:
    def __init__(self, workspace: Workspace, params: Params) -> None:
        self._workspace_encoder = WorkspaceEncoder(workspace, params.duplicates.encoder)
        self.encoder = self._workspace_encoder.teacher
        # Shipped weights fit only the default encoder's vectors, whatever `duplicates.encoder` is.
        self.default_encoder = SentenceEncoder(ENCODER, workspace.get_cache_path("vectors"))

    def parse_claims(self, texts: Sequence[str], expected_languages: Sequence[str | None] | None = None) -> list[Claim]:
        detections = detect_languages(texts, expected_languages)
        return [
            self.parse_claim(text, correct_language(text, detection.language))
            for text, detection in zip(texts, detections, strict=True)
        ]

    def parse_claim(self, text: str, language: str, text_en: str | None = None) -> Claim:
        """For a creole with no `text_en`, the English text is a word-by-word gloss, which must not be displayed."""
        return Claim.from_row(text, language, text_en or self._workspace_encoder.gloss(text, language))

    def encode_claims(self, claims: Sequence[Claim]) -> Vectors:
        """Returns a vector per claim. The dedupe stage has already cached those of the pool's rows."""
        texts = list(map(self._get_encoder_text, claims))
        return self._workspace_encoder.encode(texts, [claim.language for claim in claims])

    def _get_encoder_text(self, claim: Claim) -> str:
        has_student = self._workspace_encoder.has_student(claim.language)
        return normalize_for_encoder(claim.text) if has_student else claim.encoder_text

    def get_cache_key(self) -> str:
        """Returns a key that changes whenever the encoders' output would."""
        return f"{self.encoder.encode(['A claim']).tobytes().hex()} {self._workspace_encoder.student_version}"
