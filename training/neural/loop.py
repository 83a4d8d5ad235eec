"""The training loop shared by all torch models."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import add

import numpy as np
import torch

from caribcheck.core.progress import log, track_progress
from caribcheck.training.neural.checkpoint import Checkpoint, TrainingState

_BATCHES_PER_BUCKET = 16

Schedule = Callable[[int, int], float]
# Maps row indices to their mean loss.
LossFunction = Callable[[list[int]], torch.Tensor]


def get_constant_factor(step: int, step_count: int) -> float:
    return 1.0


def get_warmup_decay_factor(step: int, step_count: int) -> float:
    warmup_steps = step_count // 10
    return step / warmup_steps if step < warmup_steps else (step_count - step) / (step_count - warmup_steps)


def train_network(
    compute_loss: LossFunction,
    epochs: Sequence[Sequence[list[int]]],
    optimizer: torch.optim.Optimizer,
    schedule: Schedule,
    scaler: torch.GradScaler,
    on_epoch_end: Callable[[list[float]], float],
    checkpoint: Checkpoint | None,
    description: str,
) -> list[float]:
    """Takes one optimizer step per batch and returns the losses.

    `on_epoch_end` returns a multiplier for the learning rate; 0 stops training. It may append scores to the list
    that it receives, which is saved in the checkpoint.
    """
    weights = [weight for group in optimizer.param_groups for weight in group["params"]]
    learning_rates = [group["lr"] for group in optimizer.param_groups]
    batches = [(indices, indices is batches[-1]) for batches in epochs for indices in batches]
    state = checkpoint.restore_state() if checkpoint else TrainingState()
    micro_batch_size = max(len(indices) for indices, _ in batches)
    # Losses stay on the GPU, because reading one forces a synchronization.
    losses: list[torch.Tensor] = []
    for step in track_progress(range(len(state.losses), len(batches)), description):
        indices, is_epoch_end = batches[step]
        for group, rate in zip(optimizer.param_groups, learning_rates, strict=True):
            group["lr"] = rate * state.factor * schedule(step, len(batches))
        loss, micro_batch_size = _accumulate_gradients(compute_loss, indices, micro_batch_size, optimizer, scaler)
        scaler.unscale_(optimizer)
        torch.nn.utils.clip_grad_norm_(weights, 1.0, foreach=True)
        scaler.step(optimizer)
        scaler.update()
        losses.append(loss)
        if is_epoch_end:
            state.factor *= on_epoch_end(state.scores)
        if not state.factor:
            break
        if checkpoint and checkpoint.is_due():
            state.losses, losses = state.losses + [loss.item() for loss in losses], []
            checkpoint.save_state(state)
    return state.losses + [loss.item() for loss in losses]


def _accumulate_gradients(
    compute_loss: LossFunction,
    indices: list[int],
    micro_batch_size: int,
    optimizer: torch.optim.Optimizer,
    scaler: torch.GradScaler,
) -> tuple[torch.Tensor, int]:
    """Accumulates gradients over micro-batches. Returns the batch loss and the micro-batch size that fits in memory."""

    def backpropagate_micro_batch(micro_batch: list[int]) -> torch.Tensor:
        loss = compute_loss(micro_batch) * (len(micro_batch) / len(indices))
        scaler.scale(loss).backward()
        return loss.detach()

    while True:
        optimizer.zero_grad()
        micro_batches = [
            indices[start : start + micro_batch_size] for start in range(0, len(indices), micro_batch_size)
        ]
        try:
            return reduce(add, map(backpropagate_micro_batch, micro_batches)), micro_batch_size
        except torch.OutOfMemoryError:
            if micro_batch_size == 1:
                raise
        # Retry outside the except block: until it exits, the exception references the tensors that filled the memory.
        micro_batch_size = (micro_batch_size + 1) // 2
        log.warning("  the GPU ran out of memory: continuing with %d texts per micro-batch", micro_batch_size)


def build_epoch_batches(lengths: np.ndarray, batch_size: int, rng: np.random.Generator) -> list[list[int]]:
    """Returns one epoch's shuffled batches of row indices, bucketed by `lengths` to minimize padding."""
    order = rng.permutation(len(lengths))
    buckets = np.split(order, range(batch_size * _BATCHES_PER_BUCKET, len(order), batch_size * _BATCHES_PER_BUCKET))
    order = np.concatenate([bucket[np.argsort(lengths[bucket], kind="stable")] for bucket in buckets])
    return [order[start : start + batch_size].tolist() for start in rng.permutation(range(0, len(order), batch_size))]
