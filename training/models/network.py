"""The base class of torch models: batching, loss, training and prediction."""

import hashlib
from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np
import torch
from torch.nn import functional

from caribcheck.cache.code_hash import hash_module_code
from caribcheck.core.progress import track_progress
from caribcheck.nlp.inference.batching import batch_by_length
from caribcheck.training.detector import Detector
from caribcheck.training.examples import Examples
from caribcheck.training.neural import loop
from caribcheck.training.neural.checkpoint import Checkpoint
from caribcheck.training.neural.device import describe_device, select_device, select_dtype, translate_oom_error

_TOKENS_PER_SCORING_BATCH = 4096


class NetworkDetector(Detector):
    """`network` takes token ids, right-padded with 0, and each text's length. It returns `outputs` logits."""

    network: torch.nn.Module
    schedule: ClassVar[loop.Schedule] = loop.get_constant_factor
    # Half precision is faster only for large matrix products.
    is_large: ClassVar[bool] = False

    @abstractmethod
    def encode_texts(self, texts: Sequence[str]) -> list[list[int]]:
        """Returns the token ids of each text, at least one per text."""

    @abstractmethod
    def init_network(self, examples: Examples) -> None:
        """Sets `network` to an untrained network."""

    @abstractmethod
    def optimizer(self) -> torch.optim.Optimizer: ...

    def on_epoch_end(self, scores: list[float]) -> float:
        """Returns a multiplier for the learning rate; 0 stops training. `scores` is saved in the checkpoint."""
        return 1.0

    @property
    def outputs(self) -> int:
        """The number of logits. Binary classification uses one, with a sigmoid."""
        return 1 if len(self.classes) == 2 else len(self.classes)

    @cached_property
    def device(self) -> torch.device:
        return select_device()

    @cached_property
    def precision(self) -> torch.dtype:
        return select_dtype(self.device) if self.is_large else torch.float32

    @translate_oom_error()
    def _fit(self, examples: Examples) -> list[float]:
        settings = self.settings
        assert settings.epochs and settings.batch_size
        torch.manual_seed(settings.seed)
        self.init_network(examples)
        self.network.to(self.device).train()
        self.metadata["device"] = describe_device(self.device, self.precision)
        token_ids = self.encode_texts(examples.texts)
        labels = torch.tensor(examples.labels, device=self.device)
        row_weights = examples.compute_weights(bool(settings.balanced))
        weights = torch.tensor(row_weights, dtype=torch.float32, device=self.device)

        def compute_loss(indices: list[int]) -> torch.Tensor:
            if not self.network.training:
                self.network.train()
            logits = self._compute_logits([token_ids[index] for index in indices])
            return (functional.cross_entropy(logits, labels[indices], reduction="none") * weights[indices]).mean()

        rng, lengths = np.random.default_rng(settings.seed), np.array([len(ids) for ids in token_ids])
        epochs = [loop.build_epoch_batches(lengths, settings.batch_size, rng) for _ in range(settings.epochs)]
        scaler = torch.GradScaler(self.device.type, enabled=self.precision == torch.float16)
        optimizer, schedule = self.optimizer(), type(self).schedule
        checkpoint = None
        if self.checkpoint_path:
            key = self._compute_checkpoint_key(token_ids, labels.tolist(), weights.tolist())
            checkpoint = Checkpoint(self.checkpoint_path, key, self.network, optimizer, scaler)
        description = f"training {self.name}"
        return loop.train_network(
            compute_loss, epochs, optimizer, schedule, scaler, self.on_epoch_end, checkpoint, description
        )

    def _compute_checkpoint_key(self, *dataset: object) -> str:
        """Returns a hash of the training inputs. Sampled initial weights identify the encoder or the word vectors."""
        weight_sample = [weight.flatten()[:: weight.numel() // 64 + 1].tolist() for weight in self.network.parameters()]
        inputs = (
            self.name,
            self.settings,
            self.metadata,
            hash_module_code(type(self).__module__),
            weight_sample,
            dataset,
        )
        return hashlib.sha256(repr(inputs).encode()).hexdigest()

    @translate_oom_error()
    @torch.no_grad()
    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        self.network.to(self.device).eval()
        token_ids = self.encode_texts(texts)
        batches = batch_by_length(map(len, token_ids), _TOKENS_PER_SCORING_BATCH)
        probabilities = np.empty((len(texts), len(self.classes)))
        # Within one autocast block, the weights are cast to half precision only once.
        with self._enable_autocast():
            for indices in track_progress(batches, "scoring"):
                probabilities[indices] = (
                    self._compute_logits([token_ids[index] for index in indices]).softmax(1).cpu().numpy()
                )
        return probabilities

    def _enable_autocast(self) -> torch.autocast:
        return torch.autocast(self.device.type, self.precision, enabled=self.precision != torch.float32)

    def _compute_logits(self, token_ids: list[list[int]]) -> torch.Tensor:
        lengths = [len(ids) for ids in token_ids]
        max_length = max(lengths)
        ids = torch.tensor([ids + [0] * (max_length - len(ids)) for ids in token_ids], device=self.device)
        with self._enable_autocast():
            logits = self.network(ids, torch.tensor(lengths, device=self.device)).float()
        # The softmax of (0, x) is the sigmoid of x.
        return functional.pad(logits, (1, 0)) if self.outputs == 1 else logits


def build_token_mask(ids: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
    """Returns a boolean mask of the positions in `ids` that are not padding."""
    return torch.arange(ids.shape[1], device=ids.device) < lengths[:, None]
