"""Fits the weights of a `FeatureModel`: an ensemble of small perceptrons, stored as one."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import torch
from torch.nn import functional

from caribcheck.checking.feature_model import Features

_MEMBER_COUNT, _HIDDEN_COUNT, _STEP_COUNT, _BATCH_SIZE = 6, 24, 1200, 512


def fit_feature_model(
    rows: Sequence[Features], labels: Sequence[int], weights: Sequence[float], decay: float
) -> dict[str, np.ndarray]:
    """Minimizes the weighted log loss plus `decay` times the squared weights. Two classes get one logit."""
    table = pd.DataFrame(rows).astype(np.float32)
    mean, scale = table.mean().to_numpy(), table.std().clip(lower=0.1).to_numpy()
    inputs, targets = torch.tensor((table.to_numpy() - mean) / scale), torch.tensor(labels)
    output_count = 1 if max(labels) == 1 else max(labels) + 1
    torch.manual_seed(0)
    shapes = [(len(mean), _HIDDEN_COUNT), (1, _HIDDEN_COUNT), (_HIDDEN_COUNT, output_count), (1, output_count)]
    parameters = [(0.1 * torch.randn(_MEMBER_COUNT, *shape)).requires_grad_() for shape in shapes]
    hidden, hidden_bias, output, output_bias = parameters
    optimizer = torch.optim.Adam(parameters, 0.02)
    scheduler = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.01, _STEP_COUNT)
    for batch in torch.multinomial(torch.tensor(weights), _STEP_COUNT * _BATCH_SIZE, True).split(_BATCH_SIZE):
        logits = (inputs[batch] @ hidden + hidden_bias).relu() @ output + output_bias
        logits = functional.pad(logits, (1, 0)) if output_count == 1 else logits
        loss = functional.cross_entropy(logits.flatten(0, 1), targets[batch].repeat(_MEMBER_COUNT))
        optimizer.zero_grad()
        (loss + decay * (hidden.square().sum() + output.square().sum()) / _MEMBER_COUNT).backward()
        optimizer.step()
        scheduler.step()
    first_layer, first_bias = (np.hstack(tensor.detach().numpy()) for tensor in (hidden, hidden_bias))
    first_layer = first_layer / scale[:, None]
    return {
        **{f"feature.{name}": np.ascontiguousarray(row) for name, row in zip(table, first_layer, strict=True)},
        "hidden_bias": first_bias[0] - mean @ first_layer,
        "output": np.vstack(output.detach().numpy()) / _MEMBER_COUNT,
        "output_bias": output_bias.detach().numpy().mean(axis=(0, 1)),
    }
