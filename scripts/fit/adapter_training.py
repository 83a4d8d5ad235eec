"""Trains a low-rank adapter and a three-class head on a frozen cross-encoder. It needs only torch and transformers."""

import random
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

_RANK, UPDATE_SCALE = 16, 2.0
_BATCHES_PER_STEP, _EXAMPLES_PER_SORT = 4, 2048
_STEPS_PER_CHECKPOINT = 50
_IGNORED = -100


class Example(NamedTuple):
    token_ids: list[int]
    label: int
    # Per token: 1 if it is an edited part of the claim, 0 if it is another part of the claim, and -100 if unknown.
    edit_labels: list[int]


class Schedule(NamedTuple):
    first_layer: int = 4
    batch_size: int = 6
    learning_rate: float = 1.2e-3


class AdaptedModel(nn.Module):
    def __init__(self, base_model: Any, first_layer: int) -> None:
        super().__init__()
        self.encoder, self.dense = base_model.base_model.requires_grad_(False), base_model.classifier.dense
        relevance = base_model.classifier.out_proj
        self.output, self.edit_output = nn.Linear(relevance.in_features, 3), nn.Linear(relevance.in_features, 2)
        # A message is relevant to a claim that it asserts or rejects, so the reranker's score initializes both.
        self.output.weight.data = relevance.weight.data * torch.tensor([[0.2], [0.2], [-0.2]])
        self.factors: dict[str, tuple[nn.Linear, nn.Linear]] = {}
        self.adapters = nn.ModuleList()
        for name, module in self.encoder.encoder.layer.named_modules():
            if isinstance(module, nn.Linear) and int(name.split(".")[0]) >= first_layer:
                down, up = nn.Linear(module.in_features, _RANK, False), nn.Linear(_RANK, module.out_features, False)
                nn.init.zeros_(up.weight)
                module.register_forward_hook(partial(_add_update, down, up))
                self.factors[f"{base_model.base_model_prefix}.encoder.layer.{name}"] = down, up
                self.adapters.extend([down, up])
        # Dropout stays off: a run sees few examples twice.
        self.eval()

    def forward(self, token_ids: Tensor) -> tuple[Tensor, Tensor]:
        states = self.encoder(token_ids, token_ids != self.encoder.config.pad_token_id).last_hidden_state
        return self.output(self.dense(states[:, 0]).tanh()), self.edit_output(states)

    def compute_loss(self, batch: Sequence[Example]) -> Tensor:
        """Adds the loss of locating the edit, which teaches more per example than the label alone."""
        device = self.output.weight.device
        id_lists, labels, edit_lists = zip(*batch, strict=True)
        logits, edit_logits = self(pad_lists(id_lists, self.encoder.config.pad_token_id).to(device))
        edit_losses = functional.cross_entropy(
            edit_logits.mT, pad_lists(edit_lists, _IGNORED).to(device), reduction="sum"
        )
        loss = functional.cross_entropy(logits, torch.tensor(labels, device=device), label_smoothing=0.02)
        return loss + 0.2 * edit_losses / len(batch)

    def export_weights(self) -> dict[str, Tensor]:
        """Returns the head under the base model's names, and each update as `NAME.up @ NAME.down`."""
        tensors = {f"classifier.dense.{key}": value for key, value in self.dense.state_dict().items()}
        tensors |= {f"classifier.out_proj.{key}": value for key, value in self.output.state_dict().items()}
        for name, (down, up) in self.factors.items():
            tensors |= {f"{name}.down": down.weight, f"{name}.up": UPDATE_SCALE * up.weight}
        return {name: tensor.detach().half().cpu() for name, tensor in tensors.items()}


def pad_lists(lists: Sequence[list[int]], value: int) -> Tensor:
    length = max(map(len, lists))
    return torch.tensor([items + [value] * (length - len(items)) for items in lists])


def _add_update(down: nn.Linear, up: nn.Linear, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
    return output + up(UPDATE_SCALE * down(inputs[0]))


def train_adapter(
    model: AdaptedModel, examples: Sequence[Example], schedule: Schedule, checkpoint_path: Path
) -> Iterator[tuple[float, float]]:
    """Makes one pass, resuming from `checkpoint_path`. Yields the progress and the mean loss at each checkpoint."""
    batches, generator = [], random.Random(0)
    for start in range(0, len(examples), _EXAMPLES_PER_SORT):
        chunk = sorted(examples[start : start + _EXAMPLES_PER_SORT], key=lambda example: len(example.token_ids))
        groups = [chunk[index : index + schedule.batch_size] for index in range(0, len(chunk), schedule.batch_size)]
        batches += generator.sample(groups, len(groups))
    step_count = len(batches) // _BATCHES_PER_STEP
    named_parameters = {name: value for name, value in model.named_parameters() if value.requires_grad}
    parameters = list(named_parameters.values())
    adapter_parameters = [*model.adapters.parameters(), *model.edit_output.parameters()]
    head_parameters = [*model.dense.parameters(), *model.output.parameters()]
    optimizer = torch.optim.AdamW([{"params": adapter_parameters}, {"params": head_parameters}], betas=(0.9, 0.98))
    first_step, losses = 0, []
    if checkpoint_path.exists():
        first_step, model_state, optimizer_state = torch.load(checkpoint_path)
        model.load_state_dict(model_state, strict=False)
        optimizer.load_state_dict(optimizer_state)

    def compute_gradients(batch: list[Example]) -> tuple[float, tuple[Tensor, ...]]:
        loss = model.compute_loss(batch)
        return loss.item(), torch.autograd.grad(loss, parameters)

    # The matrices are too small for intra-op parallelism, so each core takes its own batch.
    with ThreadPoolExecutor(torch.get_num_threads(), initializer=torch.set_num_threads, initargs=(1,)) as executor:
        for step in range(first_step, step_count):
            step_batches = batches[step * _BATCHES_PER_STEP : (step + 1) * _BATCHES_PER_STEP]
            step_batches.sort(key=lambda batch: -len(batch[0].token_ids))
            step_losses, gradients = zip(*executor.map(compute_gradients, step_batches), strict=True)
            for parameter, *parts in zip(parameters, *gradients, strict=True):
                parameter.grad = torch.stack(parts).mean(dim=0)
            nn.utils.clip_grad_norm_(parameters, 1.0)
            rate = schedule.learning_rate * min((step + 1) / 40, 1, 1.5 * (1 - step / step_count))
            optimizer.param_groups[0]["lr"], optimizer.param_groups[1]["lr"] = rate, rate / 4
            optimizer.step()
            losses += step_losses
            if (step + 1) % _STEPS_PER_CHECKPOINT == 0 or step + 1 == step_count:
                torch.save((step + 1, named_parameters, optimizer.state_dict()), checkpoint_path)
                yield (step + 1) / step_count, sum(losses) / len(losses)
                losses.clear()
