"""Pins each language's translator, so that translations do not depend on the state of the network or the hub."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from caribcheck.core.atomic_io import read_json, write_json
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import log
from caribcheck.nlp.inference.model_ids import split_model_id
from caribcheck.nlp.translation.engine import ARGOS, Translator, get_backend
from caribcheck.nlp.translation.model import TranslationModel, TranslatorRejectedError, TranslatorUnavailableError


def pin_translators(candidates: Mapping[str, Sequence[str]], pins_file: Path) -> dict[str, TranslationModel | None]:
    """A pin is valid while params.yaml lists its model. None means no model is available; the next call retries."""
    pins = _read_pins(pins_file)
    selected_models: dict[str, TranslationModel | None] = dict.fromkeys(candidates)
    for language, model_ids in candidates.items():
        pin = pins.get(language)
        is_valid = pin and any(_matches_model_id(pin, model_id) for model_id in model_ids)
        model = _add_missing_hash(pin, language) if pin and is_valid else _select_model(language, model_ids)
        selected_models[language] = model
        if model and model != pin:
            pins[language] = model
            write_json(pins_file, {code: _serialize_pin(pins[code]) for code in sorted(pins)})
    return selected_models


def _matches_model_id(pin: TranslationModel, model_id: str) -> bool:
    name, revision = split_model_id(model_id)
    return name == pin.name and revision in (None, pin.revision)


def _add_missing_hash(pin: TranslationModel, language: str) -> TranslationModel:
    """Completes an Argos pin that 0.4.0 wrote, once its package is installed."""
    if pin.name != ARGOS or pin.sha256:
        return pin
    return pin._replace(sha256=get_backend(ARGOS).hash_installed_package(language, pin.revision))


def _serialize_pin(pin: TranslationModel) -> dict[str, str]:
    return {key: value for key, value in pin._asdict().items() if value}


def _read_pins(pins_file: Path) -> dict[str, TranslationModel]:
    try:
        return {
            code: TranslationModel(str(pin["name"]), str(pin["revision"]), pin.get("sha256"))
            for code, pin in read_json(pins_file).items()
        }
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        message = f"{pins_file.name} must give each language a name and a revision: restore it from Git, or delete it"
        raise CaribcheckError(message) from error


def _select_model(language: str, model_ids: Sequence[str]) -> TranslationModel | None:
    for model_id in model_ids:
        try:
            revision = get_backend(model_id).get_revision(model_id, language)
            model = TranslationModel(split_model_id(model_id)[0], revision)
            translator = Translator(model, language)
        except TranslatorUnavailableError as error:
            log.info("  not translating %s with %s: %s", language, model_id, error)
            # A transient failure must not select the fallback model.
            if not isinstance(error, TranslatorRejectedError):
                break
        else:
            return model._replace(sha256=translator.components.sha256)
    return None
