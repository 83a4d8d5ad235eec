"""A claim without its boilerplate, with its language and its English translation."""

from typing import NamedTuple

from caribcheck.nlp.claims.parser import Statement, parse_statement
from caribcheck.nlp.claims.preprocessing import normalize_for_encoder, strip_boilerplate
from caribcheck.nlp.languages import UNSUPPORTED_LANGUAGES


class Claim(NamedTuple):
    text: str
    language: str
    # Empty unless the claim was translated.
    english: str

    @classmethod
    def from_row(cls, text: str, language: str, text_en: str | None) -> "Claim":
        english_text = strip_boilerplate(text_en, "en") if text_en and text_en != text else ""
        return cls(strip_boilerplate(text, language), language, english_text)

    def parse_statements(self) -> tuple[Statement, ...]:
        """Returns the parsed original text, followed by the parsed English translation if there is one."""
        statement = parse_statement(self.text, self.language)
        return (statement, parse_statement(self.english, "en")) if self.english else (statement,)

    @property
    def encoder_text(self) -> str:
        needs_translation = self.english and self.language in UNSUPPORTED_LANGUAGES
        return normalize_for_encoder(self.english if needs_translation else self.text)

    @property
    def is_supported(self) -> bool:
        return bool(self.english) or self.language not in UNSUPPORTED_LANGUAGES
