"""The model hub backend: OPUS-MT and other Marian models, and flan-t5."""

import re
import unicodedata
from pathlib import Path
from typing import Any

import sentencepiece
import tokenizers

from caribcheck.core.atomic_io import read_json
from caribcheck.core.errors import CaribcheckError, PermanentError
from caribcheck.nlp.inference.hub import get_or_convert_model
from caribcheck.nlp.inference.hub_errors import load_hub_files
from caribcheck.nlp.inference.model_ids import resolve_model
from caribcheck.nlp.translation.model import (
    ModelComponents,
    TranslationModel,
    TranslatorRejectedError,
    TranslatorUnavailableError,
)

_T5_LANGUAGES = {"es": "Spanish", "fr": "French"}
_T5_REPLACEMENTS = str.maketrans({"œ": "oe", "Œ": "Oe", "æ": "ae", "¿": "", "¡": ""})


def get_revision(model_id: str, language: str) -> str:
    from huggingface_hub import hf_hub_download  # Slow to import, and a pinned model does not need it.

    def read_config() -> dict[str, Any]:
        return read_json(Path(hf_hub_download(name, "config.json", revision=commit)))

    error_prefix = f"could not query the model hub for {model_id}"
    try:
        name, commit = resolve_model(model_id, error_prefix)
        model_type = load_hub_files(name, commit, error_prefix, read_config).get("model_type")
    except CaribcheckError as error:
        raise _classify_error(str(error), error) from error
    if model_type != "marian" and not (model_type == "t5" and language in _T5_LANGUAGES):
        raise PermanentError(
            f"params.yaml: translators.{language}: {name} is a {model_type} model: "
            f"list argos, a Marian model such as OPUS-MT, or for {' and '.join(_T5_LANGUAGES)} flan-t5"
        )
    return commit


def load_model(model: TranslationModel, language: str) -> ModelComponents:
    try:
        directory = get_or_convert_model(model.name, model.revision)
    except CaribcheckError as error:
        raise _classify_error(str(error), error) from error
    # The tokenizers are read without transformers, which takes seconds to import.
    is_marian = (directory / "tokenizer/source.spm").exists()
    return _load_marian_model(directory) if is_marian else _load_t5_model(directory, _T5_LANGUAGES[language])


def _classify_error(message: str, error: BaseException | None) -> TranslatorUnavailableError:
    """Returns `TranslatorRejectedError` only for HTTP 401, 403 and 404; any other failure is transient."""
    while error:
        if (status := getattr(getattr(error, "response", None), "status_code", None)) in (401, 403, 404):
            return TranslatorRejectedError(f"the model is not on the model hub, or access is denied (HTTP {status})")
        error = error.__cause__
    return TranslatorUnavailableError(message)


def _load_marian_model(directory: Path) -> ModelComponents:
    source_tokenizer = sentencepiece.SentencePieceProcessor(str(directory / "tokenizer/source.spm"))
    target_tokenizer = sentencepiece.SentencePieceProcessor(str(directory / "tokenizer/target.spm"))
    return ModelComponents(
        directory,
        "int8",
        # A converted model does not append the end token, and generates spurious text without it.
        encode=lambda text: [*source_tokenizer.encode(text, out_type=str), "</s>"],
        decode=lambda tokens: target_tokenizer.decode_pieces(tokens).replace("▁", " "),
    )


def _load_t5_model(directory: Path, language_name: str) -> ModelComponents:
    tokenizer = tokenizers.Tokenizer.from_file(str(directory / "tokenizer/tokenizer.json"))
    tokenizer.encode_special_tokens = True  # A literal "</s>" in a claim is ordinary text.

    def replace_letter(letter: re.Match[str]) -> str:
        """Strips the accent if the vocabulary lacks the letter. Otherwise Díaz would become Daz."""
        return letter[0] if tokenizer.token_to_id(letter[0]) else unicodedata.normalize("NFD", letter[0])[0]

    def encode_text(text: str) -> list[str]:
        text = re.sub("[À-ž]", replace_letter, text.translate(_T5_REPLACEMENTS))
        return tokenizer.encode(f"translate {language_name} to English: {text}").tokens

    def decode_tokens(tokens: list[str]) -> str:
        # The model has a few more outputs than the tokenizer has tokens. These are decoded as padding.
        return tokenizer.decode([tokenizer.token_to_id(token) or 0 for token in tokens])

    return ModelComponents(directory, "int8", encode_text, decode_tokens)
