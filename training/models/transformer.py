"""A pretrained encoder, fine-tuned with a linear head on its mean-pooled token states."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModel, AutoTokenizer

from caribcheck.nlp.inference.hub_errors import load_hub_files, wrap_hub_errors
from caribcheck.nlp.inference.model_ids import resolve_model
from caribcheck.training.detector import ENCODER, Settings
from caribcheck.training.examples import Examples
from caribcheck.training.models.network import NetworkDetector, build_token_mask
from caribcheck.training.neural import loop

# The head is randomly initialized, so it needs a higher learning rate than the pretrained encoder.
_HEAD_RATE_FACTOR = 20
_SHORT_NAMES = {
    "bert": "google-bert/bert-base-uncased",
    "mbert": "google-bert/bert-base-multilingual-cased",
    "roberta": "FacebookAI/roberta-base",
    "minilm": ENCODER,
}


class _MeanPooled(torch.nn.Module):
    def __init__(self, encoder: Any, output_count: int) -> None:
        super().__init__()
        self.encoder, self.head = encoder, torch.nn.Linear(encoder.config.hidden_size, output_count)

    def forward(self, ids: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        mask = build_token_mask(ids, lengths)
        states = self.encoder(input_ids=ids, attention_mask=mask.long()).last_hidden_state
        with torch.autocast(ids.device.type, enabled=False):
            return self.head((states.float() * mask[..., None]).sum(1) / lengths[:, None])


class Transformer(NetworkDetector):
    """The model name is a key of _SHORT_NAMES, a model hub id or a directory."""

    defaults = Settings(epochs=2, batch_size=32, learning_rate=5e-5, max_tokens=96, balanced=True)
    schedule = loop.get_warmup_decay_factor
    is_large = True
    network: _MeanPooled

    def init_network(self, examples: Examples) -> None:
        model_id = _SHORT_NAMES.get(self.name, self.name)
        error_hint = "" if self.name in _SHORT_NAMES else ", and no built-in model has that name"
        error_prefix = f"could not load the model {model_id}{error_hint}"
        if Path(model_id).is_dir():
            self.metadata["encoder"] = model_id
            self._load_directory(Path(model_id), error_prefix)
            return
        name, revision = resolve_model(model_id, error_prefix)
        self.metadata |= {"encoder": name, "encoder_revision": revision}
        load_hub_files(name, revision, error_prefix, lambda: self._load_pretrained(name, revision=revision))

    def encode_texts(self, texts: Sequence[str]) -> list[list[int]]:
        return self._tokenizer(list(texts), truncation=True, max_length=self.settings.max_tokens).input_ids

    def optimizer(self) -> torch.optim.Optimizer:
        learning_rate = cast(float, self.settings.learning_rate)
        param_groups: list[dict[str, Any]] = [
            {"params": [weight for weight in self.network.encoder.parameters() if weight.requires_grad]},
            {"params": list(self.network.head.parameters()), "lr": learning_rate * _HEAD_RATE_FACTOR},
        ]
        return torch.optim.AdamW(param_groups, lr=learning_rate, fused=True)

    def write(self, directory: Path) -> None:
        """Saves the encoder in half precision, which halves its size in DVC. Evaluation uses the saved model."""
        weights = {name: tensor.half() for name, tensor in self.network.encoder.state_dict().items()}
        self.network.encoder.save_pretrained(directory, state_dict=weights)
        self._tokenizer.save_pretrained(directory)
        save_file(self.network.head.state_dict(), directory / "head.safetensors")

    def read(self, directory: Path) -> None:
        self._load_directory(directory, f"could not load the model {directory}")
        self.network.head.load_state_dict(load_file(directory / "head.safetensors"))

    def _load_directory(self, directory: Path, error_prefix: str) -> None:
        # A saved model may come from a DVC remote, so it must not contain a pickle.
        with wrap_hub_errors(error_prefix):
            self._load_pretrained(directory, use_safetensors=True)

    def _load_pretrained(self, source: str | Path, revision: str = "main", use_safetensors: bool | None = None) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(source, revision=revision)
        encoder = AutoModel.from_pretrained(
            source, revision=revision, dtype=torch.float32, use_safetensors=use_safetensors
        )
        # The embedding matrix is a large part of the weights, and a small corpus would update few of its rows.
        encoder.get_input_embeddings().requires_grad_(False)
        self.network = _MeanPooled(encoder, self.outputs)
