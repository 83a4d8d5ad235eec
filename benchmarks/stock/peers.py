"""The stock tools, with their documented defaults. Each imports its library lazily, so that only its step loads it."""

from collections.abc import Sequence
from typing import Any

from caribcheck.nlp.translation.model import TranslationModel

TRANSLATOR = "google/flan-t5-base"


def extract_article(page: bytes) -> tuple[str, str]:
    """Returns the headline and the body."""
    import trafilatura

    document = trafilatura.bare_extraction(page, with_metadata=True)
    return getattr(document, "title", None) or "", getattr(document, "text", None) or ""


def detect_languages(texts: Sequence[str]) -> list[str]:
    import langdetect

    langdetect.DetectorFactory.seed = 0
    codes = []
    for text in texts:
        try:
            codes.append(langdetect.detect(text))
        except langdetect.LangDetectException:
            codes.append("und")
    return codes


def get_translator_model(language: str) -> TranslationModel:
    from caribcheck.nlp.translation import hub

    return TranslationModel(TRANSLATOR, hub.get_revision(TRANSLATOR, language))


def translate_texts(texts: Sequence[str], language: str) -> list[str]:
    """Translates one text at a time with beam size 4 and default threads, like Argos, on caribcheck's int8 weights."""
    import ctranslate2

    from caribcheck.nlp.translation import hub as translator_hub

    model = translator_hub.load_model(get_translator_model(language), language)
    engine = ctranslate2.Translator(str(model.directory), compute_type="auto")
    return [model.decode(engine.translate_batch([model.encode(text)], beam_size=4)[0].hypotheses[0]) for text in texts]


def load_encoder(name: str) -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(name, device="cpu")
