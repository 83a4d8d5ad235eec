"""Converts models from the model hub to the CTranslate2 format, once per machine."""

import hashlib
from functools import partial
from pathlib import Path
from typing import Any

from caribcheck.cache.artifact_cache import get_model_artifact_dir, get_or_build_artifact
from caribcheck.core.progress import log
from caribcheck.nlp.inference.hub_errors import load_hub_files

# Increment when the converted files change. Change ENCODER_VERSION and TRANSLATION_VERSION with it.
CONVERSION_VERSION = 1


def get_converted_dir(name: str, revision: str, adapter_path: Path | None = None) -> Path:
    suffix = f"-{hashlib.sha256(adapter_path.read_bytes()).hexdigest()[:16]}" if adapter_path else ""
    return get_model_artifact_dir(name, revision, f"ctranslate2{suffix}", CONVERSION_VERSION)


def get_or_convert_model(name: str, revision: str, adapter_path: Path | None = None) -> Path:
    """Returns a directory with the int8 weights and `tokenizer/`. Converts the model if it is missing or corrupt.

    The low-rank updates in `adapter_path` are added to the weights first.
    """

    def convert_model(output_dir: Path) -> None:
        from ctranslate2.converters import TransformersConverter  # These take seconds to import.
        from transformers import AutoTokenizer

        class Converter(TransformersConverter):
            def load_model(self, *args: Any, **kwargs: Any) -> Any:
                model = super().load_model(*args, **kwargs)
                if adapter_path:
                    _merge_adapter(model, adapter_path)
                return model

        Converter(name, revision=revision).convert(str(output_dir), quantization="int8", force=True)
        AutoTokenizer.from_pretrained(name, revision=revision).save_pretrained(output_dir / "tokenizer")

    def build_artifact(output_dir: Path) -> None:
        log.info("  downloading and converting %s (once per machine)", name)
        error_prefix = f"could not download and convert {name} from the model hub"
        load_hub_files(name, revision, error_prefix, partial(convert_model, output_dir))

    return get_or_build_artifact(get_converted_dir(name, revision, adapter_path), build_artifact, trust_timestamps=True)


def _merge_adapter(model: Any, adapter_path: Path) -> None:
    """Adds `NAME.up @ NAME.down` to the weight of each layer NAME that the adapter has."""
    from safetensors.torch import load_file

    tensors = load_file(adapter_path)
    for name in (key.removesuffix(".up") for key in tensors if key.endswith(".up")):
        model.get_submodule(name).weight.data += tensors[f"{name}.up"].float() @ tensors[f"{name}.down"].float()
