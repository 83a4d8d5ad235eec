"""Saves training state to disk, so that interrupted training can resume."""

import json
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from caribcheck.core.atomic_io import write_atomically
from caribcheck.core.errors import CaribcheckError
from caribcheck.core.progress import log

_MIN_INTERVAL_SECONDS = 60.0
# Saving takes at most this fraction of the training time, so a large model on a slow disk is saved less often.
_MAX_TIME_FRACTION = 0.02


@dataclass
class TrainingState:
    # One per completed step.
    losses: list[float] = field(default_factory=list)
    # The cumulative learning-rate multiplier, and the per-epoch scores that determined it.
    factor: float = 1.0
    scores: list[float] = field(default_factory=list)


class Checkpoint:
    """`key` is a hash of all training inputs. A checkpoint file with a different key is ignored."""

    def __init__(
        self, path: Path, key: str, network: torch.nn.Module, optimizer: torch.optim.Optimizer, scaler: torch.GradScaler
    ) -> None:
        self._path, self._key, self._optimizer, self._scaler = path, key, optimizer, scaler
        frozen_names = {name for name, weight in network.named_parameters() if not weight.requires_grad}
        self._weights = {name: tensor for name, tensor in network.state_dict().items() if name not in frozen_names}
        # The random number generator that dropout uses.
        self._rng = torch.cuda if next(network.parameters()).is_cuda else torch
        self._next_save_time = time.monotonic() + _MIN_INTERVAL_SECONDS

    def is_due(self) -> bool:
        return time.monotonic() >= self._next_save_time

    def save_state(self, state: TrainingState) -> None:
        start_time = time.monotonic()
        tensors = {f"weight/{name}": tensor for name, tensor in self._weights.items()}
        for index, moments in self._optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{index}/{name}": tensor for name, tensor in moments.items()}
        tensors["random"] = self._rng.get_rng_state()
        metadata = json.dumps({"progress": asdict(state), "scaler": self._scaler.state_dict()})
        # On a GPU a recurrent layer's weights share one memory block, which safetensors rejects, so they are copied.
        cpu_tensors = {name: tensor.to("cpu", copy=True).contiguous() for name, tensor in tensors.items()}
        try:
            with write_atomically(self._path) as temporary_path:
                save_file(cpu_tensors, temporary_path, {"key": self._key, "state": metadata})
        except SafetensorError as error:
            raise CaribcheckError(f"could not write the checkpoint {self._path}: {error}") from error
        end_time = time.monotonic()
        self._next_save_time = end_time + max(_MIN_INTERVAL_SECONDS, (end_time - start_time) / _MAX_TIME_FRACTION)

    def restore_state(self) -> TrainingState:
        """Restores the saved state. Returns the initial state if the file is missing, corrupt or has another key."""
        if not self._path.exists():
            return TrainingState()
        try:
            with safe_open(self._path, "pt") as file:
                if file.metadata()["key"] != self._key:
                    return TrainingState()
                metadata, tensors = json.loads(file.metadata()["state"]), load_file(self._path)
        except SafetensorError as error:
            log.warning("  the checkpoint %s is corrupt (%s); restarting training", self._path, error)
            return TrainingState()
        for name, tensor in self._weights.items():
            tensor.copy_(tensors[f"weight/{name}"])
        moments: dict[int, dict[str, torch.Tensor]] = {}
        for name, tensor in tensors.items():
            if name.startswith("optimizer/"):
                _, index, moment_name = name.split("/")
                moments.setdefault(int(index), {})[moment_name] = tensor.clone()
        self._optimizer.load_state_dict(self._optimizer.state_dict() | {"state": moments})
        self._scaler.load_state_dict(metadata["scaler"])
        self._rng.set_rng_state(tensors["random"])
        state = TrainingState(**metadata["progress"])
        log.info("  resuming from the checkpoint after step %d", len(state.losses))
        return state
